//! Standing against gravity, whichever way that pulls.

use super::{GroundMovement, GroundState};
use crate::{
    engine::*,
    math::{Quat, Vec3, FORWARD, UP},
    motion::{
        swept::{overlap_tolerance, short_way_out},
        Surroundings, Up, Walker,
    },
};

/// How a capsule has turned in one tick to stand against gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tipping {
    /// The way that it now stands.
    pub up: Up,
    /// The turn that took it there.
    pub turn: Quat,
    /// In its first tick at a place, its rotation before that turn.
    pub placed: Option<Quat>,
}

impl GroundMovement {
    /// What `state` falls with, in m/s².
    #[inline]
    pub fn gravity(&self, state: &GroundState, around: &Surroundings) -> Vec3 {
        let gravity = self.pull(state, around).0 * *self.gravity_scale;
        if state.is_tumbling {
            gravity
        } else {
            state.up() * state.up().height(gravity)
        }
    }

    /// Turns `state` for `dt` seconds towards standing against gravity, at up to 360° a second, if there is room.
    /// Call it before [`Self::advance`]. Without it, a capsule keeps its up and falls by the part of gravity along that.
    pub fn tip(&self, state: &mut GroundState, around: &Surroundings, dt: f32) -> Option<Tipping> {
        let placed = self.stand_as_placed(state, around);
        let (gravity, zone) = self.pull(state, around);
        state.zone = zone;
        state.is_tumbling = false;
        let wanted = Up::along(-gravity).unwrap_or(state.up());
        let tipped = state.up().tipped_towards(wanted, || state.pose.rotation * FORWARD, dt);
        let turn = tipped.and_then(|(up, turn)| self.turn(state, [up, wanted], turn, around));
        (turn.is_some() || placed.is_some()).then(|| Tipping { up: state.up(), turn: turn.unwrap_or_default(), placed })
    }

    /// The gravity where it is, and the zone that has it. On the ground it pulls at the feet, which it turns about.
    #[inline]
    fn pull(&self, state: &GroundState, around: &Surroundings) -> (Vec3, Handle<Node>) {
        let zones = &around.environment.gravity;
        if zones.is_empty() {
            return (around.gravity, Default::default());
        }
        let centre = self.shape_of(state).centre();
        let (point, slack) =
            if state.is_grounded() { (state.pose.position, *self.height / 2.0) } else { (centre, 0.0) };
        let zone = zones.zone_at(centre, state.zone, slack);
        zone.map_or((around.gravity, Default::default()), |zone| (zone.at(point), zone.node()))
    }

    /// Away from ordinary gravity it begins as its node is turned. Returns that rotation.
    fn stand_as_placed(&self, state: &mut GroundState, around: &Surroundings) -> Option<Quat> {
        if std::mem::replace(&mut state.has_begun, true) {
            return None;
        }
        let mut placed = *state;
        placed.set_up(Up::along(state.pose.rotation * UP)?);
        let is_ordinary = Up::along(-self.pull(&placed, around).0).is_none_or(|up| up == Up::Y);
        if is_ordinary && state.up() == Up::Y {
            return None;
        }
        *state = placed;
        Some(state.pose.rotation)
    }

    /// Turns it to `up`, on its way to `wanted`. Returns the turn, unless there is no room for it.
    fn turn(&self, state: &mut GroundState, [up, wanted]: [Up; 2], turn: Quat, around: &Surroundings) -> Option<Quat> {
        let before = self.shape_of(state);
        let finished = Walker::new(before, wanted, 0.0, *self.max_slope, around);
        state.footing.support.take_if(|ground| !finished.is_walkable(ground.face));
        state.is_tumbling = up != wanted && !state.is_grounded();
        let mut feet = state.pose.position;
        let after = self.capsule(feet, up, state.lowered_by());
        feet += match state.support() {
            Some(ground) => ground.normal * (before.start - after.start).dot(&ground.normal),
            None => before.centre() - after.centre(),
        };
        let after = self.capsule(feet, up, state.lowered_by());
        let way_out = short_way_out(around.solids, after, overlap_tolerance(after), around.filter);
        feet += way_out.filter(|way_out| way_out.norm() < *self.height)?;
        state.set_up(up);
        state.pose.position = feet;
        state.pose.rotation = up.upright(turn * state.pose.rotation);
        state.own_velocity = turn * state.own_velocity;
        Some(turn)
    }
}
