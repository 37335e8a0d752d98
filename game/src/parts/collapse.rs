use pawnkit::prelude::*;

/// How far it tips backwards, in degrees, and how fast, in degrees a second.
const LYING: f32 = 86.0;
const FALL_RATE: f32 = 260.0;

/// Tips a dead pawn's model onto its back. Keep it in a `Live`.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Collapse {
    /// The model's own pose, while it is down.
    standing: Option<Pose>,
    degrees: f32,
}

impl Collapse {
    /// Call it from `present`. The living stand up at once.
    pub fn show(&mut self, graph: &mut Graph, model: Handle<Node>, is_dead: bool, dt: f32) {
        if !is_dead && self.standing.is_none() {
            return;
        }
        let Some(model) = graph.try_get_node_mut(model).ok().filter(|model| !model.is_rigid_body()) else { return };
        let rotation = **model.local_transform().rotation();
        let standing = *self.standing.get_or_insert(Pose { rotation, ..Pose::default() });
        if is_dead {
            self.degrees = approach(self.degrees, LYING, FALL_RATE * dt);
        } else {
            *self = Self::default();
        }
        model.set_rotation(Angles::new(0.0, self.degrees, 0.0).rotation() * standing.rotation);
    }
}
