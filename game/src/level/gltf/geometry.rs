//! Triangles with their attributes, and what must be done to them before the engine can draw them.

use super::accessors::Column;
use crate::math::{direction, Vec3, LEFT, UP, ZERO};
use fyrox::core::algebra::{Matrix3, Matrix4};
use std::collections::BTreeMap;

/// In the order of the engine's own vertices.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Attribute {
    Position,
    Uv,
    Normal,
    Tangent,
    Weights,
    Joints,
    Color,
    SecondUv,
}

pub(super) type Columns = BTreeMap<Attribute, Column>;

/// Every column has a row for each vertex, and there are always positions.
#[derive(Clone)]
pub(super) struct Geometry {
    pub attributes: Columns,
    /// What each morph target adds to them.
    pub targets: Vec<Columns>,
    pub triangles: Vec<[u32; 3]>,
}

impl Geometry {
    pub fn vertex_count(&self) -> usize {
        self.attributes[&Attribute::Position].len()
    }

    pub fn has(&self, attribute: Attribute) -> bool {
        self.attributes.contains_key(&attribute)
    }

    fn columns_mut(&mut self) -> impl Iterator<Item = (&Attribute, &mut Column)> {
        self.targets.iter_mut().chain([&mut self.attributes]).flatten()
    }

    /// Gives each face vertices of its own.
    pub fn add_flat_normals(&mut self) {
        let corners = self.triangles.concat();
        self.columns_mut().for_each(|(_, column)| *column = column.picked(&corners));
        self.triangles = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        let positions = &self.attributes[&Attribute::Position];
        let normals = self.triangles.iter().flat_map(|triangle| {
            let [a, b, c] = triangle.map(|corner| positions.vector(corner as usize));
            [<[f32; 3]>::from(direction(b - a).cross(&direction(c - a)).try_normalize(0.0).unwrap_or(UP)); 3]
        });
        let normals = Column { width: 3, numbers: normals.flatten().collect() };
        self.attributes.insert(Attribute::Normal, normals);
    }

    /// Without a normal map any will do, but the engine's shaders turn black without them.
    pub fn add_any_tangents(&mut self) {
        let normals = &self.attributes[&Attribute::Normal];
        let tangents = (0..normals.len()).flat_map(|vertex| {
            let across = Some(direction(normals.vector(vertex).cross(&UP))).filter(|across| *across != ZERO);
            <[f32; 4]>::from(across.unwrap_or(LEFT).push(1.0))
        });
        let tangents = Column { width: 4, numbers: tangents.collect() };
        self.attributes.insert(Attribute::Tangent, tangents);
    }

    pub fn reverse_winding(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    pub fn add_back_faces(&mut self) {
        let mut back = self.clone();
        back.reverse_winding();
        for (_, column) in back.columns_mut().filter(|(name, _)| matches!(name, Attribute::Normal | Attribute::Tangent))
        {
            column.numbers.iter_mut().for_each(|number| *number = -*number);
        }
        self.append(back);
    }

    /// One copy at each place, as one mesh, since the engine would draw each instance by itself.
    pub fn repeated(&self, places: &[Matrix4<f32>]) -> Option<Self> {
        places.iter().map(|place| self.moved(place)).reduce(|mut all, copy| {
            all.append(copy);
            all
        })
    }

    fn append(&mut self, mut other: Self) {
        let first = self.vertex_count() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|corner| corner + first)));
        for ((_, own), (_, added)) in self.columns_mut().zip(other.columns_mut()) {
            own.numbers.append(&mut added.numbers);
        }
    }

    fn moved(&self, place: &Matrix4<f32>) -> Self {
        let basis: Matrix3<f32> = place.fixed_view::<3, 3>(0, 0).into();
        let handedness = if basis.determinant() < 0.0 { -1.0 } else { 1.0 };
        let for_normals = cofactors(&basis) * handedness;
        let mut copy = self.clone();
        for (attribute, column) in copy.columns_mut() {
            match attribute {
                Attribute::Position | Attribute::Tangent => change_vectors(column, |vector| basis * vector),
                Attribute::Normal => change_vectors(column, |normal| for_normals * normal),
                _ => {}
            }
        }
        for (attribute, column) in &mut copy.attributes {
            match attribute {
                Attribute::Position => change_vectors(column, |position| position + place.column(3).xyz()),
                Attribute::Tangent => column.rows_mut().for_each(|tangent| tangent[3] *= handedness),
                _ => {}
            }
        }
        if handedness < 0.0 {
            copy.reverse_winding();
        }
        copy
    }
}

fn change_vectors(column: &mut Column, change: impl Fn(Vec3) -> Vec3) {
    for row in column.rows_mut() {
        let changed = change(Vec3::from_column_slice(&row[..3]));
        row[..3].copy_from_slice(changed.as_slice());
    }
}

/// Turns normals as the inverse transpose does, but exists for a flattened basis too. Its largest entry is 1.
fn cofactors(basis: &Matrix3<f32>) -> Matrix3<f32> {
    let column = |axis: usize| basis.column((axis + 1) % 3).cross(&basis.column((axis + 2) % 3));
    let cofactors = Matrix3::from_columns(&[0, 1, 2].map(column));
    cofactors / cofactors.amax().max(f32::MIN_POSITIVE)
}
