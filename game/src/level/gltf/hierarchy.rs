//! Where each node is, and under which.

use super::{file::File, json::label};
use crate::{
    level::limits::{DEEPEST, LARGEST},
    math::{direction, Quat, Vec3, ZERO},
};
use fyrox::{
    core::algebra::{Matrix4, Quaternion, Rotation3},
    scene::transform::{Transform, TransformBuilder},
};

/// By how much of its size a matrix may differ from a move, a turn and a scale.
const SHEAR_TOLERANCE: f32 = 1e-3;

pub(super) struct Place {
    pub local: Transform,
    pub world: Matrix4<f32>,
    /// Whether it is in the scene that the file shows.
    pub is_shown: bool,
}

pub(super) fn places(file: &File) -> Result<Vec<Place>, String> {
    let refusal = |node: usize, cause: &str| format!("{} {cause}", label(&file.json, "nodes", node));
    let nodes: Vec<gltf::Node> = file.document.nodes().collect();
    let mut parents = vec![None; nodes.len()];
    for node in &nodes {
        for child in node.children() {
            if parents[child.index()].replace(node.index()).is_some() {
                return Err(refusal(child.index(), "has two parents. Export it again."));
            }
        }
    }
    let scene = file.document.default_scene().or(file.document.scenes().next());
    let mut is_listed = vec![scene.is_none(); nodes.len()];
    scene.iter().flat_map(gltf::Scene::nodes).for_each(|node| is_listed[node.index()] = true);

    let mut places: Vec<Option<Place>> = nodes.iter().map(|_| None).collect();
    let mut waiting: Vec<(usize, usize)> =
        (0..nodes.len()).filter(|&node| parents[node].is_none()).map(|top| (top, 0)).collect();
    while let Some((node, depth)) = waiting.pop() {
        if depth > DEEPEST {
            return Err(refusal(node, &format!("is over {DEEPEST} deep. Flatten the hierarchy.")));
        }
        let outer = parents[node].and_then(|parent| places[parent].as_ref());
        let local = local_transform(file, &nodes[node]);
        let world = outer.map_or(local.matrix(), |outer| outer.world * local.matrix());
        if !world.iter().all(|number| number.abs() <= LARGEST) {
            return Err(refusal(node, &format!("has a position or scale of over {LARGEST:e}. Export it again.")));
        }
        let is_shown = is_listed[node] || outer.is_some_and(|outer| outer.is_shown);
        places[node] = Some(Place { local, world, is_shown });
        waiting.extend(nodes[node].children().map(|child| (child.index(), depth + 1)));
    }
    let places = places.into_iter().enumerate();
    places.map(|(node, place)| place.ok_or_else(|| refusal(node, "is its own ancestor. Export it again."))).collect()
}

fn local_transform(file: &File, node: &gltf::Node) -> Transform {
    let note = |complaint: &str| file.notes.add(format!("{} {complaint}", label(&file.json, "nodes", node.index())));
    match node.transform() {
        gltf::scene::Transform::Decomposed { translation, rotation, scale } => {
            let rotation = Quat::try_new(Quaternion::from(rotation), f32::EPSILON).unwrap_or_else(|| {
                note("has a rotation of all zeros, which is left out. Export it again.");
                Quat::identity()
            });
            transform(translation.into(), rotation, scale.into())
        }
        gltf::scene::Transform::Matrix { matrix } => {
            let matrix = Matrix4::from(matrix);
            let local = decompose(&matrix);
            let lost = (local.matrix() - matrix).fixed_view::<3, 3>(0, 0).amax();
            if lost > SHEAR_TOLERANCE * local.scale().amax() {
                note("is sheared, which is left out. Apply its transform before you export.");
            }
            local
        }
    }
}

fn transform(position: Vec3, rotation: Quat, scale: Vec3) -> Transform {
    TransformBuilder::new().with_local_position(position).with_local_rotation(rotation).with_local_scale(scale).build()
}

/// The `gltf` crate's own gives NaN for a scale of zero.
fn decompose(matrix: &Matrix4<f32>) -> Transform {
    let columns = [0, 1, 2].map(|axis| matrix.column(axis).xyz());
    let mut scale = Vec3::from(columns.map(|column| column.norm()));
    let mut axes = columns.map(|column| column.try_normalize(0.0).unwrap_or(ZERO));
    if axes[0].cross(&axes[1]).dot(&axes[2]) < 0.0 {
        axes[2] = -axes[2];
        scale.z = -scale.z;
    }
    // The longest axis is kept, and the others are made square to it.
    let first = scale.iamax();
    let second = (first + 1) % 3;
    let third = (first + 2) % 3;
    let mut rotation = Quat::identity();
    if axes[first] != ZERO {
        let guesses = [axes[first].cross(&axes[second]), axes[third], Vec3::ith(axes[first].iamin(), 1.0)];
        let mut across = guesses.into_iter().map(|guess| direction(guess.cross(&axes[first])));
        axes[second] = across.find(|axis| *axis != ZERO).unwrap_or(ZERO);
        axes[third] = axes[first].cross(&axes[second]);
        rotation = Quat::new_normalize(*Quat::from_rotation_matrix(&Rotation3::from_basis_unchecked(&axes)));
    }
    transform(matrix.column(3).xyz(), rotation, scale)
}
