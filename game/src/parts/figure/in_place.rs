//! Making a clip that moves its root play on the spot. The engine's own way measures whichever track comes first.

use fyrox::{
    core::algebra::Matrix3,
    generic_animation::value::{TrackValue, ValueBinding},
    scene::animation::{Animation, Track},
};
use pawnkit::{nodes, prelude::*};

/// A node that ends further than this from where it began, in m, is travelling.
const LEAST_TRAVEL: f32 = 0.1;
/// A root carries at least one in so many of a clip's tracks. A hand that travels is no root.
const ROOT_SHARE: usize = 3;

/// The way that one node goes from the start of a clip to its end.
struct Travel {
    track: Uuid,
    /// In its parent's frame.
    local: Vec3,
    metres: f32,
    depth: usize,
}

/// A copy of `clip` in which the root keeps its sway but gets nowhere, and the speed in m/s at which it went.
/// Unless `is_upwards_too`, the root still rises and sinks, as it must to fall down or get up.
pub fn in_place(
    graph: &Graph,
    model: Handle<Node>,
    clip: &Animation,
    is_upwards_too: bool,
) -> (Animation, Option<f32>) {
    let mut copy = clip.clone();
    let shared = clip.tracks_data().state();
    let tracks: &[Track] = shared.data_ref().map_or(&[], |data| data.tracks());
    let travels: Vec<Travel> =
        tracks.iter().filter_map(|track| travel_of(graph, model, clip, track, is_upwards_too)).collect();
    let Some(root) = travels.iter().min_by_key(|travel| travel.depth) else { return (copy, None) };
    copy.set_tracks_data(Animation::default().tracks_data().clone());
    for (mut track, binding) in tracks.iter().filter_map(|it| Some((it.clone(), clip.track_bindings().get(&it.id())?)))
    {
        if let Some(travel) = travels.iter().find(|travel| travel.track == track.id() && travel.depth == root.depth) {
            take_out(&mut track, travel.local, clip);
        }
        copy.add_track_with_binding(binding.clone(), track);
    }
    (copy, Some(root.metres / clip.length()))
}

fn travel_of(
    graph: &Graph,
    model: Handle<Node>,
    clip: &Animation,
    track: &Track,
    is_upwards_too: bool,
) -> Option<Travel> {
    let node =
        clip.track_bindings().get(&track.id()).filter(|_| *track.value_binding() == ValueBinding::Position)?.target();
    graph.try_get_node(node).ok()?;
    let place = |time: f32| match track.fetch(time)?.value {
        TrackValue::Vector3(position) => Some(position),
        _ => None,
    };
    let ancestors = || nodes::lineage(graph, node).skip(1).take_while(|&above| above != graph[model].parent());
    let to_model: Matrix3<f32> = ancestors().fold(Matrix3::identity(), |inner, above| {
        graph[above].local_transform().matrix().fixed_view::<3, 3>(0, 0) * inner
    });
    let whole = to_model * (place(clip.time_slice().end)? - place(clip.time_slice().start)?);
    let gone = if is_upwards_too { whole } else { horizontal(whole) };
    let local =
        to_model.try_inverse().filter(|_| gone.norm() > LEAST_TRAVEL && is_root(graph, model, clip, node))? * gone;
    Some(Travel { track: track.id(), local, metres: gone.norm(), depth: ancestors().count() })
}

/// Whether it carries a good share of the joints, or all that is drawn.
fn is_root(graph: &Graph, model: Handle<Node>, clip: &Animation, node: Handle<Node>) -> bool {
    let carries = |other: Handle<Node>| nodes::lineage(graph, other).any(|above| above == node);
    let carried = clip.track_bindings().values().filter(|binding| carries(binding.target())).count();
    let has_joints = !graph[node].children().is_empty() && carried * ROOT_SHARE >= clip.track_bindings().len();
    has_joints || graph.traverse_iter(model).filter(|(_, found)| found.is_mesh()).all(|(mesh, _)| carries(mesh))
}

fn take_out(track: &mut Track, travel: Vec3, clip: &Animation) {
    for (curve, distance) in track.data_container_mut().curves_mut().iter_mut().zip(&travel) {
        for key in &mut curve.keys {
            key.value -= distance * ((key.location - clip.time_slice().start) / clip.length()).clamp(0.0, 1.0);
        }
    }
}
