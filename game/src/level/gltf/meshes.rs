//! Meshes. The engine needs one to a node, in the nodes' order, with normals, wound for how each is placed.

use super::{
    accessors::Column,
    container::{floats, whole, Document},
};
use crate::math::{direction, Quat, Vec3, LEFT, UP, ZERO};
use fyrox::core::algebra::{Matrix4, Quaternion};
use serde_json::{json, Map, Value};
use std::collections::{BTreeMap, HashMap};

/// The deepest nesting of nodes. The engine walks them by recursion.
const DEEPEST: usize = 500;
const ATTRIBUTES: [(&str, usize); 6] =
    [("POSITION", 3), ("NORMAL", 3), ("TANGENT", 4), ("TEXCOORD_0", 2), ("JOINTS_0", 4), ("WEIGHTS_0", 4)];

pub(super) fn mend(document: &mut Document) -> Result<(), String> {
    let (handedness, old_meshes) = (handedness(document)?, document.take("meshes"));
    let mut done: HashMap<(usize, bool), Value> = HashMap::new();
    for (index, mut node) in document.take("nodes").into_iter().enumerate() {
        let old = node.as_object_mut().and_then(|node| node.remove("mesh"));
        if let Some(old) = old.filter(|_| handedness[index] != 0.0) {
            let old = whole(&old)
                .filter(|&old| old < old_meshes.len())
                .ok_or(format!("`nodes[{index}]` names a mesh that is not there. Export it again."))?;
            let is_mirrored = handedness[index] < 0.0 && node["skin"].is_null();
            let mesh = match done.get(&(old, is_mirrored)) {
                Some(mesh) => mesh.clone(),
                None => mend_mesh(document, &old_meshes[old], is_mirrored)
                    .map_err(|cause| format!("in `meshes[{old}]`, {cause}"))?,
            };
            if mesh["primitives"].get(0).is_some() {
                node["mesh"] = json!(document.push("meshes", mesh.clone()));
            }
            done.insert((old, is_mirrored), mesh);
        }
        if node.get("matrix").is_some() && local_determinant(&node) == 0.0 {
            node.as_object_mut().map(|node| node.remove("matrix"));
        }
        document.push("nodes", node);
    }
    Ok(())
}

fn local_determinant(node: &Value) -> f32 {
    let identity: [f32; 16] = std::array::from_fn(|index| f32::from(index % 5 == 0));
    let is_turned_properly =
        Quat::try_new(Quaternion::from(floats(&node["rotation"], [0.0, 0.0, 0.0, 1.0])), 1e-6).is_some();
    let scale: f32 = floats(&node["scale"], [1.0; 3]).iter().product();
    Matrix4::from_column_slice(&floats(&node["matrix"], identity)).determinant() * scale * f32::from(is_turned_properly)
}

/// For each node: 1 if it is drawn, -1 if it is drawn mirrored, 0 if it is flat or in another scene.
fn handedness(document: &Document) -> Result<Vec<f32>, String> {
    let nodes = document.list("nodes");
    let indices = |list: &Value| {
        list.as_array().into_iter().flatten().map(|index| whole(index).unwrap_or(usize::MAX)).collect::<Vec<usize>>()
    };
    let mut parents = vec![0; nodes.len()];
    for (index, child) in nodes
        .iter()
        .enumerate()
        .flat_map(|(index, node)| indices(&node["children"]).into_iter().map(move |child| (index, child)))
    {
        *parents
            .get_mut(child)
            .ok_or(format!("`nodes[{index}]` names a child that is not there. Export it again."))? += 1;
    }
    let scene =
        document.list("scenes").get(whole(&document.json["scene"]).unwrap_or(0)).map(|scene| indices(&scene["nodes"]));
    let roots = (0..nodes.len()).filter(|&node| parents[node] == 0);
    let mut waiting: Vec<(usize, f32, usize)> =
        roots.map(|root| (root, f32::from(scene.as_ref().is_none_or(|shown| shown.contains(&root))), 0)).collect();
    let mut signs = vec![None; nodes.len()];
    while let Some((node, outer, depth)) = waiting.pop() {
        let own = local_determinant(&nodes[node]);
        let sign = if own == 0.0 || !own.is_finite() { 0.0 } else { outer * own.signum() };
        if signs[node].replace(sign).is_some() || depth > DEEPEST {
            return Err(format!("`nodes[{node}]` has two parents, or is over {DEEPEST} deep. Export it again."));
        }
        waiting.extend(indices(&nodes[node]["children"]).into_iter().map(|child| (child, sign, depth + 1)));
    }
    let signs = signs.into_iter().enumerate();
    signs.map(|(node, sign)| sign.ok_or(format!("`nodes[{node}]` is its own ancestor. Export it again."))).collect()
}

fn mend_mesh(document: &mut Document, mesh: &Value, is_mirrored: bool) -> Result<Value, String> {
    let mut primitives = Vec::new();
    for primitive in mesh["primitives"].as_array().into_iter().flatten() {
        let plain = document.list("materials").len() - 1;
        let index = whole(&primitive["material"]).map_or(plain, |index| index.min(plain));
        let material = document.list("materials")[index].clone();
        if let Some(mut surface) = Surface::read(document, primitive, &material)? {
            surface.add_flat_normals();
            if is_mirrored {
                surface.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
            if material["doubleSided"] == true {
                surface.add_back_faces();
            }
            surface.add_tangents(material.get("normalTexture").is_some());
            primitives.push(surface.write(document, index));
        }
    }
    let mut mesh = mesh.clone();
    mesh["primitives"] = Value::Array(primitives);
    Ok(mesh)
}

type Columns = BTreeMap<&'static str, Column>;

struct Surface {
    /// The attributes, then those of each morph target.
    sets: Vec<Columns>,
    triangles: Vec<[usize; 3]>,
}

impl Surface {
    /// `None` for points and lines, which the engine cannot draw.
    fn read(document: &Document, primitive: &Value, material: &Value) -> Result<Option<Self>, String> {
        let texture = &material["pbrMetallicRoughness"]["baseColorTexture"];
        let transform = &texture["extensions"]["KHR_texture_transform"];
        let uv_set = format!("TEXCOORD_{}", whole(&transform["texCoord"]).or(whole(&texture["texCoord"])).unwrap_or(0));
        let mut sets = Vec::new();
        for source in
            [&primitive["attributes"]].into_iter().chain(primitive["targets"].as_array().into_iter().flatten())
        {
            let mut columns = Columns::new();
            for (name, width) in ATTRIBUTES {
                if let Some(index) = source.get(if name == "TEXCOORD_0" { &uv_set } else { name }) {
                    let column = document.column(index)?;
                    if column.width != if sets.is_empty() { width } else { width.min(3) } {
                        return Err(format!("{name} has the wrong type. Export it again."));
                    }
                    columns.insert(name, column);
                }
            }
            sets.push(columns);
        }
        let Some(count) = sets[0].get("POSITION").map(Column::len) else { return Ok(None) };
        let corners: Vec<usize> = match primitive.get("indices") {
            Some(indices) => document.column(indices)?.numbers.into_iter().map(|index| index as usize).collect(),
            None => (0..count).collect(),
        };
        if corners.iter().any(|&corner| corner >= count)
            || sets.iter().flat_map(Columns::values).any(|column| column.len() != count)
        {
            return Err("its indices and attributes do not match its vertices. Export it again.".to_owned());
        }
        let triangles: Vec<[usize; 3]> = match whole(&primitive["mode"]).unwrap_or(4) {
            4 => corners.chunks_exact(3).map(|three| [three[0], three[1], three[2]]).collect(),
            5 => {
                corners.windows(3).enumerate().map(|(at, three)| [three[at % 2], three[1 - at % 2], three[2]]).collect()
            }
            6 => corners.windows(2).skip(1).map(|two| [corners[0], two[0], two[1]]).collect(),
            _ => Vec::new(),
        };
        let uvs = sets[0].entry("TEXCOORD_0").or_insert(Column { width: 2, numbers: vec![0.0; count * 2] });
        let ([left, top], [wide, high]) = (
            floats(&transform["offset"], [0.0; 2]).map(f64::from),
            floats(&transform["scale"], [1.0; 2]).map(f64::from),
        );
        let (sine, cosine) = transform["rotation"].as_f64().unwrap_or(0.0).sin_cos();
        for uv in uvs.numbers.chunks_exact_mut(2) {
            let (u, v) = (uv[0] * wide, uv[1] * high);
            uv.copy_from_slice(&[left + cosine * u + sine * v, top - sine * u + cosine * v]);
        }
        Ok((!triangles.is_empty()).then_some(Self { sets, triangles }))
    }

    fn vector(&self, name: &str, vertex: usize) -> Vec3 {
        Vec3::from_fn(|axis, _| self.sets[0][name].row(vertex)[axis] as f32)
    }

    fn pick(&mut self, vertices: &[usize]) {
        self.sets.iter_mut().flat_map(Columns::values_mut).for_each(|column| *column = column.picked(vertices));
    }

    fn add_flat_normals(&mut self) {
        if self.sets[0].contains_key("NORMAL") {
            return;
        }
        let normal = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|corner| self.vector("POSITION", corner));
            [(b - a).cross(&(c - a)).try_normalize(0.0).unwrap_or(UP); 3]
        };
        let numbers =
            self.triangles.iter().flat_map(normal).flat_map(|normal| <[f32; 3]>::from(normal).map(f64::from)).collect();
        self.pick(&self.triangles.concat());
        self.sets[0].insert("NORMAL", Column { width: 3, numbers });
        self.triangles = (0..self.triangles.len()).map(|face| [0, 1, 2].map(|corner| face * 3 + corner)).collect();
    }

    fn add_back_faces(&mut self) {
        let count = self.sets[0]["POSITION"].len();
        self.pick(&(0..count).chain(0..count).collect::<Vec<usize>>());
        for normals in self.sets.iter_mut().filter_map(|set| set.get_mut("NORMAL")) {
            normals.numbers[count * 3..].iter_mut().for_each(|number| *number = -*number);
        }
        let backs: Vec<[usize; 3]> =
            self.triangles.iter().map(|&[a, b, c]| [a + count, c + count, b + count]).collect();
        self.triangles.extend(backs);
    }

    /// The engine works tangents out from the texture's layout, which gives NaN, and so black, where
    /// that is flat. Without a normal map any will do.
    fn add_tangents(&mut self, has_normal_map: bool) {
        if !has_normal_map {
            let numbers = (0..self.sets[0]["NORMAL"].len()).flat_map(|vertex| {
                let across = Some(direction(self.vector("NORMAL", vertex).cross(&UP)))
                    .filter(|across| *across != ZERO)
                    .unwrap_or(LEFT);
                [across.x, across.y, across.z, 1.0].map(f64::from)
            });
            let tangents = Column { width: 4, numbers: numbers.collect() };
            self.sets[0].insert("TANGENT", tangents);
        }
    }

    fn write(&self, document: &mut Document, material: usize) -> Value {
        let mut write_set = |set: &Columns| {
            set.iter().map(|(name, column)| (name.to_string(), json!(document.add_column(name, column)))).collect()
        };
        let sets: Vec<Map<String, Value>> = self.sets.iter().map(&mut write_set).collect();
        let indices =
            Column { width: 1, numbers: self.triangles.iter().flatten().map(|&corner| corner as f64).collect() };
        let mut primitive =
            json!({"attributes": sets[0], "indices": document.add_column("", &indices), "material": material});
        if sets.len() > 1 {
            primitive["targets"] = json!(sets[1..]);
        }
        primitive
    }
}
