//! The engine has one listener, which is with the first player. A sound that is nearer to another is made less
//! spatial, by just so much that it is as loud as it would be for them.

use crate::{engine::*, math::Vec3};
use fyrox::scene::sound::{DistanceModel, Sound, Status};

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Hearing {
    changed: Vec<ChangedSound>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct ChangedSound {
    node: Handle<Node>,
    own_blend: f32,
    given_blend: f32,
}

impl Hearing {
    /// `others` are where the further players hear from.
    pub fn mix(&mut self, graph: &mut Graph, listener: Vec3, others: impl Iterator<Item = Vec3> + Clone) {
        self.undo(graph);
        if others.clone().next().is_none() {
            return;
        }
        let model = graph.sound_context.state().distance_model();
        for (node, found) in graph.pair_iter_mut() {
            let Some(sound) = found.cast_mut::<Sound>().filter(|sound| sound.status() == Status::Playing) else {
                continue;
            };
            let loss_at = |ear: Vec3| 1.0 - gain_at(sound, model, (sound.global_position() - ear).norm());
            let first_loss = loss_at(listener);
            let least_loss = others.clone().map(loss_at).fold(first_loss, f32::min);
            if least_loss < first_loss {
                let own_blend = sound.spatial_blend();
                sound.set_spatial_blend(own_blend * least_loss / first_loss);
                self.changed.push(ChangedSound { node, own_blend, given_blend: sound.spatial_blend() });
            }
        }
    }

    /// What a script has set meanwhile stays.
    pub fn undo(&mut self, graph: &mut Graph) {
        for ChangedSound { node, own_blend, given_blend } in self.changed.drain(..) {
            let sound = graph.try_get_mut_of_type::<Sound>(node).ok();
            if let Some(sound) = sound.filter(|sound| sound.spatial_blend() == given_blend) {
                sound.set_spatial_blend(own_blend);
            }
        }
    }
}

/// As the engine works it out.
pub(crate) fn gain_at(sound: &Sound, model: DistanceModel, distance: f32) -> f32 {
    let radius = sound.radius();
    let distance = distance.min(sound.max_distance()).max(radius);
    match model {
        DistanceModel::None => 1.0,
        DistanceModel::InverseDistance => radius / (radius + sound.rolloff_factor() * (distance - radius)),
        DistanceModel::LinearDistance => 1.0 - radius * (distance - radius) / (sound.max_distance() - radius),
        DistanceModel::ExponentDistance => (distance / radius).powf(-sound.rolloff_factor()),
    }
}
