//! A clip that holds a model at rest, to lie under any that leaves tracks out.

use fyrox::{
    core::{
        math::curve::{CurveKey, CurveKeyKind},
        reflect::ResolvePath,
    },
    generic_animation::{
        container::{TrackDataContainer, TrackValueKind},
        track::TrackBinding,
        value::ValueBinding,
    },
    scene::animation::{Animation, AnimationContainer, Track},
};
use pawnkit::prelude::*;

pub const NAME: &str = "rest pose";

/// What a track moves.
type Target = (Handle<Node>, ValueBinding);

/// With a track for all that any of `clips` moves.
pub fn rest_pose(graph: &Graph, clips: &AnimationContainer) -> Animation {
    let mut rest = Animation::default();
    rest.set_name(NAME);
    let mut known: Vec<Target> = Vec::new();
    for target in clips.iter().flat_map(targets) {
        if known.contains(&target) {
            continue;
        }
        if let Some(track) = graph.try_get_node(target.0).ok().and_then(|node| track_at_rest(node, &target.1)) {
            rest.add_track_with_binding(TrackBinding::new(target.0), track);
        }
        known.push(target);
    }
    rest
}

/// Whether `clip` leaves out anything that `rest` holds.
pub fn needs(clip: &Animation, rest: &Animation) -> bool {
    let own = targets(clip);
    targets(rest).iter().any(|target| !own.contains(target))
}

fn targets(clip: &Animation) -> Vec<Target> {
    let shared = clip.tracks_data().state();
    let target = |track: &Track| {
        let binding = clip.track_bindings().get(&track.id()).filter(|binding| binding.is_enabled())?;
        Some((binding.target(), track.value_binding().clone()))
    };
    shared.data_ref().into_iter().flat_map(|data| data.tracks()).filter_map(target).collect()
}

/// As the model's file has the node, since the one in play may be in mid-stride.
fn track_at_rest(node: &Node, binding: &ValueBinding) -> Option<Track> {
    let file = node.resource();
    let file = file.as_ref().map(|file| file.state());
    let model = file.as_ref().and_then(|file| file.data_ref());
    let original =
        model.and_then(|model| model.get_scene().graph.try_get_node(node.original_handle_in_resource()).ok());
    let (kind, numbers) = numbers_of(original.unwrap_or(node), binding)?;
    let mut data = TrackDataContainer::new(kind);
    for (curve, number) in data.curves_mut().iter_mut().zip(numbers) {
        curve.add_key(CurveKey::new(0.0, number, CurveKeyKind::Constant));
    }
    Some(Track::new(data, binding.clone()))
}

fn numbers_of(node: &Node, binding: &ValueBinding) -> Option<(TrackValueKind, Vec<f32>)> {
    let local = node.local_transform();
    Some(match binding {
        ValueBinding::Position => (TrackValueKind::Vector3, local.position().as_slice().to_vec()),
        ValueBinding::Scale => (TrackValueKind::Vector3, local.scale().as_slice().to_vec()),
        ValueBinding::Rotation => (TrackValueKind::UnitQuaternion, local.rotation().coords.as_slice().to_vec()),
        ValueBinding::Property { name, .. } => {
            let mut number: Option<f32> = None;
            node.get_resolve_path(name, &mut |found| number = found.ok().copied());
            (TrackValueKind::Real, vec![number?])
        }
    })
}
