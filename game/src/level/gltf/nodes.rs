//! The engine's nodes for a file's nodes, meshes and skins.

use super::{
    file::File,
    handles::Handles,
    hierarchy,
    json::{float, items, label},
    meshes::{Meshes, Piece},
    names,
    primitives::MOST_TARGETS,
};
use crate::{
    engine::*,
    level::{collision::OVERLAY_TAG, posing::FULL_WEIGHT},
};
use fyrox::{
    core::algebra::Matrix4,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        mesh::{
            surface::{BlendShape, Surface, SurfaceBuilder},
            Mesh, MeshBuilder, RenderPath,
        },
        pivot::PivotBuilder,
    },
};
use std::{collections::HashMap, rc::Rc};

const EXTRA_BONE_TAG: &str = "bind pose";

pub(super) fn build(file: &File, mut meshes: Meshes, name: &str, graph: &mut Graph) -> Result<Vec<Handles>, String> {
    let places = hierarchy::places(file)?;
    note_left_out(file, &places);
    let bind_poses: Vec<Vec<Matrix4<f32>>> =
        file.document.skins().map(|skin| bind_poses(file, &skin)).collect::<Result<_, _>>()?;
    let first_poses = first_bind_poses(file, &bind_poses);
    let root = graph.get_root();
    graph[root].set_name(name);

    let mut handles = Vec::new();
    let mut drawn = Vec::new();
    for ((node, place), name) in file.document.nodes().zip(&places).zip(names::unique(file, name)) {
        let pieces = if place.is_shown { meshes.of(&node, &place.world)? } else { Rc::default() };
        let base = BaseBuilder::new()
            .with_name(name)
            .with_local_transform(place.local.clone())
            .with_visibility(file.json["nodes"][node.index()]["extensions"]["KHR_node_visibility"]["visible"] != false)
            .with_inv_bind_pose_transform(first_poses.get(&node.index()).copied().unwrap_or_else(Matrix4::identity));
        let made = match pieces.is_empty() {
            true => PivotBuilder::new(base).build_node(),
            false => MeshBuilder::new(base).with_blend_shapes(blend_shapes(file, &node)).build_node(),
        };
        handles.push(Handles { node: graph.add_node(made), overlay: Handle::NONE, is_shown: place.is_shown });
        drawn.push(pieces);
    }
    for node in file.document.nodes() {
        node.children().for_each(|child| graph.link_nodes(handles[child.index()].node, handles[node.index()].node));
    }

    let skins: Vec<Vec<Handle<Node>>> =
        file.document.skins().map(|skin| bones(&skin, &bind_poses[skin.index()], &handles, graph)).collect();
    for (node, pieces) in file.document.nodes().zip(drawn) {
        let bones = node.skin().map_or(&[][..], |skin| &skins[skin.index()]);
        add_surfaces(&mut handles[node.index()], &pieces, bones, graph);
    }
    Ok(handles)
}

fn note_left_out(file: &File, places: &[hierarchy::Place]) {
    let mut hidden = file.document.nodes().filter(|node| node.mesh().is_some() && !places[node.index()].is_shown);
    if let Some(first) = hidden.next() {
        let name = label(&file.json, "nodes", first.index());
        let others = Some(hidden.count()).filter(|&count| count > 0).map(|count| format!(", as are {count} more"));
        let others = others.unwrap_or_default();
        file.notes
            .add(format!("{name} is outside the file's main scene, so it is left out{others}. Export one scene."));
    }
    if let Some(camera) = file.document.nodes().find(|node| file.json["nodes"][node.index()].get("camera").is_some()) {
        let name = label(&file.json, "nodes", camera.index());
        file.notes.add(format!("cameras, such as {name}, are left out. Export without them, or ignore this."));
    }
}

fn add_surfaces(handles: &mut Handles, pieces: &[Piece], bones: &[Handle<Node>], graph: &mut Graph) {
    let Some(mesh) = graph[handles.node].cast_mut::<Mesh>() else { return };
    let surface = |piece: &Piece, material: &MaterialResource| -> Surface {
        let bones = piece.joints.iter().map(|&joint| bones[joint]).collect();
        SurfaceBuilder::new(piece.data.clone()).with_material(material.clone()).with_bones(bones).build()
    };
    pieces.iter().for_each(|piece| mesh.add_surface(surface(piece, &piece.look.material)));

    // The engine draws a whole node either deferred or forward, and only the second can blend or add light.
    let overlaid: Vec<Surface> =
        pieces.iter().filter_map(|piece| Some(surface(piece, piece.look.overlay.as_ref()?))).collect();
    if !overlaid.is_empty() {
        let base = BaseBuilder::new().with_name(format!("{} (overlay)", mesh.name()));
        let overlay = MeshBuilder::new(base.with_tag(OVERLAY_TAG.to_owned()).with_cast_shadows(false))
            .with_render_path(RenderPath::Forward)
            .with_blend_shapes(mesh.blend_shapes().to_vec())
            .with_surfaces(overlaid);
        handles.overlay = overlay.build(graph).to_base();
        graph.link_nodes(handles.overlay, handles.node);
    }
}

pub(super) fn target_count(node: &gltf::Node) -> usize {
    let first = node.mesh().and_then(|mesh| mesh.primitives().next());
    first.map_or(0, |primitive| primitive.morph_targets().len())
}

fn blend_shapes(file: &File, node: &gltf::Node) -> Vec<BlendShape> {
    let Some(mesh) = node.mesh() else { return Vec::new() };
    let mesh = &file.json["meshes"][mesh.index()];
    let weights = file.json["nodes"][node.index()].get("weights").unwrap_or(&mesh["weights"]);
    let names = items(&mesh["extras"]["targetNames"]);
    let shape = |index: usize| BlendShape {
        weight: float(&weights[index], 0.0).clamp(-1e6, 1e6) * FULL_WEIGHT,
        name: names.get(index).and_then(|name| name.as_str()).map_or(index.to_string(), str::to_owned),
    };
    (0..target_count(node).min(MOST_TARGETS)).map(shape).collect()
}

/// The inverse bind matrix of each joint.
fn bind_poses(file: &File, skin: &gltf::Skin) -> Result<Vec<Matrix4<f32>>, String> {
    let count = skin.joints().len();
    let Some(accessor) = skin.inverse_bind_matrices() else { return Ok(vec![Matrix4::identity(); count]) };
    let matrices = file.column(&accessor)?;
    if matrices.width != 16 || matrices.len() < count {
        return Err(format!(
            "{} lacks a matrix for each joint. Export it again.",
            label(&file.json, "skins", skin.index())
        ));
    }
    Ok((0..count).map(|joint| Matrix4::from_column_slice(matrices.row(joint))).collect())
}

/// By node, its matrix in the first skin that has it.
fn first_bind_poses(file: &File, bind_poses: &[Vec<Matrix4<f32>>]) -> HashMap<usize, Matrix4<f32>> {
    let mut first = HashMap::new();
    for (joint, &pose) in file.document.skins().flat_map(|skin| skin.joints().zip(&bind_poses[skin.index()])) {
        first.entry(joint.index()).or_insert(pose);
    }
    first
}

/// The engine keeps one bind pose on a node, so a joint that a later skin binds differently gets a child for it.
fn bones(skin: &gltf::Skin, poses: &[Matrix4<f32>], handles: &[Handles], graph: &mut Graph) -> Vec<Handle<Node>> {
    let bone = |(joint, &pose): (gltf::Node, &Matrix4<f32>)| {
        let node = handles[joint.index()].node;
        let mut candidates = [node].into_iter().chain(graph[node].children().iter().copied());
        let is_own = |other: Handle<Node>| other == node || graph[other].tag() == EXTRA_BONE_TAG;
        if let Some(bone) = candidates.find(|&other| is_own(other) && graph[other].inv_bind_pose_transform() == pose) {
            return bone;
        }
        let base = BaseBuilder::new().with_name(format!("{}:{}", graph[node].name(), skin.index()));
        let base = base.with_tag(EXTRA_BONE_TAG.to_owned()).with_inv_bind_pose_transform(pose);
        let bone = PivotBuilder::new(base).build(graph).to_base();
        graph.link_nodes(bone, node);
        bone
    };
    skin.joints().zip(poses).map(bone).collect()
}
