//! The weapon's model, which kicks, and draws back from walls.

use super::muzzle::Muzzle;
use pawnkit::{control::pawn_at, prelude::*};

/// How far a shot kicks the model back, in m.
const KICK: f32 = 0.04;
/// How fast it comes forward again, in m/s.
const RECOVERY_SPEED: f32 = 0.4;
/// How far it keeps from a wall, in m.
const CLEARANCE: f32 = 0.06;

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Recoil {
    kick: f32,
    /// Where the designer placed the model.
    rest: Option<Vec3>,
}

impl Recoil {
    pub fn kick(&mut self) {
        self.kick = KICK;
    }

    /// Takes the model to be where the designer placed it.
    pub fn measure_afresh(&mut self) {
        self.rest = None;
    }

    pub fn present(&mut self, tick: &mut Tick, model: Handle<Node>, shooter: Handle<Node>) {
        let is_settled = self.kick == 0.0 && pawn_at(tick.graph(), shooter).is_some_and(Pawn::is_resting);
        if is_settled || !tick.graph().is_valid_handle(model) || model == tick.node {
            return;
        }
        let muzzle = Muzzle::new(tick, shooter);
        let way_in = muzzle.pose.local_point(muzzle.inside) * (1.0 - muzzle.clearance(tick, CLEARANCE));
        self.kick = approach(self.kick, 0.0, RECOVERY_SPEED * tick.dt);
        let model = &mut tick.scene.graph[model];
        let rest = *self.rest.get_or_insert(**model.local_transform().position());
        // It keeps most of its place beside the view, and goes straight back.
        let position = rest + Vec3::new(way_in.x * 0.5, 0.0, way_in.z - self.kick);
        if **model.local_transform().position() != position {
            model.set_position(position);
        }
    }
}
