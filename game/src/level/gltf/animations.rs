//! Clips, in an animation player.

use super::{file::File, handles::Handles, json, keys::Keys, names, nodes::target_count};
use crate::{engine::*, level::posing::FULL_WEIGHT};
use fyrox::{
    core::math::curve::{Curve, CurveKey, CurveKeyKind},
    generic_animation::{
        container::{TrackDataContainer, TrackValueKind},
        track::TrackBinding,
        value::{ValueBinding, ValueType},
    },
    scene::{
        animation::{Animation, AnimationContainer, AnimationPlayerBuilder, Track},
        base::BaseBuilder,
        mesh::Mesh,
    },
};
use gltf::animation::{Channel, Property};
use std::collections::HashSet;

/// Values that differ by less are the same: a tenth of a millimetre, or a hundredth of a degree.
const SAME: f32 = 1e-4;

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Field {
    Position,
    Rotation,
    Scale,
    Weight(usize),
}

/// How one field of one node changes: a curve for each of its numbers.
struct Motion {
    target: (Handle<Node>, Field),
    curves: Vec<Vec<CurveKey>>,
}

struct Clip {
    name: String,
    seconds: f32,
    motions: Vec<Motion>,
}

pub(super) fn add(file: &File, handles: &[Handles], graph: &mut Graph) -> Result<(), String> {
    let clips: Vec<Clip> =
        file.document.animations().map(|clip| read_clip(file, &clip, handles, graph)).collect::<Result<_, _>>()?;
    if clips.is_empty() {
        return Ok(());
    }
    // Exporters key every field of every bone, and each track costs time in every tick.
    let motions = clips.iter().flat_map(|clip| &clip.motions);
    let moving: HashSet<(Handle<Node>, Field)> =
        motions.filter(|motion| !motion.is_at_rest(graph)).map(|motion| motion.target).collect();
    let mut animations = AnimationContainer::new();
    for clip in clips {
        let mut animation = Animation::default();
        animation.set_name(clip.name);
        animation.set_time_slice(0.0..clip.seconds);
        for motion in clip.motions.into_iter().filter(|motion| moving.contains(&motion.target)) {
            animation.add_track_with_binding(TrackBinding::new(motion.target.0), motion.into_track());
        }
        animations.add(animation);
    }
    AnimationPlayerBuilder::new(BaseBuilder::new().with_name(names::PLAYER)).with_animations(animations).build(graph);
    Ok(())
}

fn read_clip(file: &File, source: &gltf::Animation, handles: &[Handles], graph: &Graph) -> Result<Clip, String> {
    let label = json::label(&file.json, "animations", source.index());
    let name = source.name().map_or(format!("Animation {}", source.index()), str::to_owned);
    let mut clip = Clip { name, seconds: 0.0, motions: Vec::new() };
    for channel in source.channels() {
        let node = channel.target().node();
        let width = match channel.target().property() {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::MorphTargetWeights => target_count(&node),
        };
        let Some(keys) = Keys::read(file, &channel, width).map_err(|cause| format!("in {label}, {cause}"))? else {
            let node = json::label(&file.json, "nodes", node.index());
            file.notes
                .add(format!("{label} has keys for {node} that do not fit, which are left out. Export it again."));
            continue;
        };
        clip.seconds = keys.times.iter().copied().fold(clip.seconds, f32::max);
        clip.motions.extend(motions(&channel, &keys, &handles[node.index()], graph));
    }
    Ok(clip)
}

fn motions(channel: &Channel, keys: &Keys, handles: &Handles, graph: &Graph) -> Vec<Motion> {
    let field = match channel.target().property() {
        Property::Translation => Field::Position,
        Property::Rotation => Field::Rotation,
        Property::Scale => Field::Scale,
        Property::MorphTargetWeights => {
            let shapes =
                |node: Handle<Node>| graph.try_get_of_type::<Mesh>(node).map_or(0, |it| it.blend_shapes().len());
            let weights = [handles.node, handles.overlay].into_iter().flat_map(|node| {
                (0..shapes(node)).map(move |shape| Motion {
                    target: (node, Field::Weight(shape)),
                    curves: vec![curve(keys, shape, FULL_WEIGHT)],
                })
            });
            return weights.collect();
        }
    };
    let curves = (0..keys.values.width).map(|part| curve(keys, part, 1.0)).collect();
    vec![Motion { target: (handles.node, field), curves }]
}

fn curve(keys: &Keys, part: usize, scale: f32) -> Vec<CurveKey> {
    let value = |key: usize| keys.values.row(key)[part];
    let is_constant = (0..keys.times.len()).all(|key| (value(key) - value(0)).abs() < SAME);
    let kind = if keys.is_stepped { CurveKeyKind::Constant } else { CurveKeyKind::Linear };
    let count = if is_constant { 1 } else { keys.times.len() };
    (0..count).map(|key| CurveKey::new(keys.times[key], value(key) * scale, kind.clone())).collect()
}

impl Motion {
    fn is_at_rest(&self, graph: &Graph) -> bool {
        let (node, field) = self.target;
        let transform = graph[node].local_transform();
        let rest: &[f32] = match field {
            Field::Position => transform.position().as_slice(),
            Field::Rotation => transform.rotation().coords.as_slice(),
            Field::Scale => transform.scale().as_slice(),
            Field::Weight(shape) => {
                graph[node].cast::<Mesh>().map_or(&[], |mesh| std::slice::from_ref(&mesh.blend_shapes()[shape].weight))
            }
        };
        self.curves.iter().zip(rest).all(|(keys, rest)| matches!(&keys[..], [key] if (key.value - rest).abs() < SAME))
    }

    fn into_track(self) -> Track {
        let (kind, binding) = match self.target.1 {
            Field::Position => (TrackValueKind::Vector3, ValueBinding::Position),
            Field::Rotation => (TrackValueKind::UnitQuaternion, ValueBinding::Rotation),
            Field::Scale => (TrackValueKind::Vector3, ValueBinding::Scale),
            Field::Weight(shape) => {
                let name = format!("blend_shapes[{shape}].weight").into();
                (TrackValueKind::Real, ValueBinding::Property { name, value_type: ValueType::F32 })
            }
        };
        let mut data = TrackDataContainer::new(kind);
        for (curve, keys) in data.curves_mut().iter_mut().zip(self.curves) {
            *curve = Curve::from(keys);
        }
        Track::new(data, binding)
    }
}
