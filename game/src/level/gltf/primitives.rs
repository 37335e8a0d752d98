//! Reading one primitive's triangles and attributes.

use super::{
    accessors::Column,
    draco::Draco,
    file::File,
    geometry::{Attribute, Columns, Geometry},
    materials::Look,
};
use crate::math::Vec2;
use fyrox::material::shader::ShaderDefinition;
use gltf::{mesh::Mode, Primitive, Semantic};
use serde_json::Value;

/// The engine's renderer panics on more.
pub(super) const MOST_TARGETS: usize = ShaderDefinition::MAX_BLEND_SHAPE_WEIGHT_GROUPS * 4;

pub(super) struct Reader<'a> {
    pub file: &'a File,
    pub primitive: &'a Primitive<'a>,
    pub json: &'a Value,
    /// Its mesh, for messages.
    pub label: &'a str,
}

impl Reader<'_> {
    /// `None` if there is nothing that can be drawn.
    pub fn read(&self, look: &Look, is_skinned: bool) -> Result<Option<Geometry>, String> {
        if !matches!(self.primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            self.note("has points or lines, which are left out. Make them of faces, or remove them.");
            return Ok(None);
        }
        let draco = Draco::of(self.file, self.json)?;
        let Some(attributes) = self.attributes(draco.as_ref(), look, is_skinned)? else {
            self.note("has a part with no positions, which is left out. Export it again.");
            return Ok(None);
        };
        let count = attributes[&Attribute::Position].len();
        let triangles = self.triangles(draco.as_ref(), count)?;
        let targets = self.targets()?;
        let is_ragged = targets.iter().chain([&attributes]).flat_map(Columns::values).any(|all| all.len() != count);
        if is_ragged || triangles.iter().flatten().any(|&corner| corner as usize >= count) {
            return Err("its indices and attributes do not match its vertices. Export it again.".to_owned());
        }
        if triangles.is_empty() {
            self.note("has a part with no triangles, which is left out. Export it again.");
            return Ok(None);
        }
        Ok(Some(Geometry { attributes, targets, triangles }))
    }

    fn note(&self, complaint: &str) {
        self.file.notes.add(format!("{} {complaint}", self.label));
    }

    fn column(&self, draco: Option<&Draco>, semantic: Semantic, width: usize) -> Result<Option<Column>, String> {
        let Some(accessor) = self.primitive.get(&semantic) else { return Ok(None) };
        let name = semantic.to_string();
        let column = match draco {
            Some(draco) => draco.column(self.file, &name, &accessor)?,
            None => self.file.column(&accessor)?,
        };
        if column.width != width && (semantic, column.width) != (Semantic::Colors(0), 3) {
            return Err(format!("{name} has the wrong type. Export it again."));
        }
        Ok(Some(column))
    }

    fn attributes(&self, draco: Option<&Draco>, look: &Look, is_skinned: bool) -> Result<Option<Columns>, String> {
        let Some(positions) = self.column(draco, Semantic::Positions, 3)? else { return Ok(None) };
        let count = positions.len();
        let mut columns = Columns::from([(Attribute::Position, positions)]);
        for (attribute, semantic, width) in [
            (Attribute::Normal, Semantic::Normals, 3),
            (Attribute::Tangent, Semantic::Tangents, 4),
            (Attribute::Color, Semantic::Colors(0), 4),
        ] {
            columns.extend(self.column(draco, semantic, width)?.map(|column| (attribute, column)));
        }
        for (attribute, mapping) in [Attribute::Uv, Attribute::SecondUv].into_iter().zip(&look.mappings) {
            let given = self.column(draco, Semantic::TexCoords(mapping.set), 2)?;
            let mut uvs = given.unwrap_or_else(|| Column::filled(&[0.0; 2], count));
            for uv in uvs.rows_mut() {
                uv.copy_from_slice(mapping.apply(Vec2::from_column_slice(uv)).as_slice());
            }
            columns.insert(attribute, uvs);
        }
        if is_skinned {
            columns.extend(self.influences(draco)?);
        }
        Ok(Some(columns))
    }

    fn influences(&self, draco: Option<&Draco>) -> Result<Columns, String> {
        let joints = self.column(draco, Semantic::Joints(0), 4)?;
        let weights = self.column(draco, Semantic::Weights(0), 4)?;
        let Some((joints, mut weights)) = joints.zip(weights) else { return Ok(Columns::new()) };
        if self.primitive.get(&Semantic::Joints(1)).is_some() {
            self.note("has over 4 bones to a vertex, and the rest are left out. Export it with 4 influences.");
        }
        for row in weights.rows_mut() {
            let sum: f32 = row.iter().sum();
            if sum > f32::EPSILON {
                row.iter_mut().for_each(|weight| *weight /= sum);
            } else {
                row.copy_from_slice(&[1.0, 0.0, 0.0, 0.0]);
            }
        }
        Ok(Columns::from([(Attribute::Joints, joints), (Attribute::Weights, weights)]))
    }

    fn triangles(&self, draco: Option<&Draco>, vertices: usize) -> Result<Vec<[u32; 3]>, String> {
        let (corners, mode) = match (draco, self.primitive.indices()) {
            (Some(draco), _) => (draco.corners(), Mode::Triangles),
            (None, Some(indices)) => (self.file.indices(&indices)?, self.primitive.mode()),
            (None, None) => ((0..vertices as u32).collect(), self.primitive.mode()),
        };
        Ok(match mode {
            Mode::TriangleStrip => {
                corners.windows(3).enumerate().map(|(at, three)| [three[at % 2], three[1 - at % 2], three[2]]).collect()
            }
            Mode::TriangleFan => corners.windows(2).skip(1).map(|two| [corners[0], two[0], two[1]]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        })
    }

    fn targets(&self) -> Result<Vec<Columns>, String> {
        if self.primitive.morph_targets().len() > MOST_TARGETS {
            self.note(&format!("has over {MOST_TARGETS} morph targets, and the rest are left out. Remove some."));
        }
        let mut targets = Vec::new();
        for target in self.primitive.morph_targets().take(MOST_TARGETS) {
            let mut columns = Columns::new();
            for (attribute, accessor) in [
                (Attribute::Position, target.positions()),
                (Attribute::Normal, target.normals()),
                (Attribute::Tangent, target.tangents()),
            ] {
                columns.extend(accessor.map(|offsets| self.file.column(&offsets)).transpose()?.map(|c| (attribute, c)));
            }
            if columns.values().any(|column| column.width != 3) {
                return Err("a morph target has the wrong type. Export it again.".to_owned());
            }
            targets.push(columns);
        }
        Ok(targets)
    }
}
