//! The rig's drivers, in their order.

use super::fields::{CameraRig, Chase, Follower};
use pawnkit::{
    control::pawn_at,
    nodes,
    prelude::*,
    view::{turned_to, Blend, Framing, Shot, View},
};

/// A lead takes at least so many seconds to build up, `damping` included.
const LEAD_TIME: f32 = 0.3;
/// Seconds in which its aim follows a crouch, and in which it gets over a target that has come or gone.
const LIFT_TIME: f32 = 0.15;
const SEAM_TIME: f32 = 0.6;
/// A target that goes further than this in a tick, in m, has been teleported.
const LEAP: f32 = 25.0;
/// An offset within so many degrees of the vertical gives no bearing to keep, so it does not turn.
const OVERHEAD: f32 = 10.0;

impl CameraRig {
    pub(super) fn shoot(&self, graph: &Graph, follower: &mut Follower, shot: &Shot, placed: Pose) -> View {
        let target = self.target(graph, shot.camera, shot.pawn);
        let subjects = self.subjects(graph, shot.camera).count() as u32;
        let has_other_target = std::mem::replace(&mut follower.target, target) != target && target.is_some();
        if std::mem::replace(&mut follower.subjects, subjects) != subjects || has_other_target {
            follower.seam = follower.view.map(Blend::leaving);
        }
        let point = target.is_some().then(|| nodes::pose(graph, target).position).or(follower.chase.last_point);
        let has_leapt = point.zip(follower.chase.last_point).is_some_and(|(now, last)| (now - last).norm() > LEAP);
        if has_other_target || has_leapt || pawn_at(graph, target).is_some_and(Pawn::was_teleported) {
            follower.chase = Chase::default();
        }
        follower.chase.last_point = point;

        let view = self.chased(graph, &mut follower.chase, target, shot, placed);
        let blended = follower.seam.as_mut().and_then(|seam| seam.advance(&view, SEAM_TIME, shot.dt));
        follower.seam = follower.seam.filter(|_| blended.is_some());
        *follower.view.insert(blended.unwrap_or(view))
    }

    fn chased(&self, graph: &Graph, chase: &mut Chase, target: Handle<Node>, shot: &Shot, placed: Pose) -> View {
        let offset = self.live.frame.rotation * *self.offset;
        let framing = Framing::new(self.subjects(graph, shot.camera), shot.aspect);
        let middle =
            if target.is_some() { nodes::centre(graph, target) - nodes::pose(graph, target).position } else { ZERO };
        let lift = middle + chase.lift.trail(middle, LIFT_TIME, shot.dt);
        let followed = chase.last_point.map(|point| self.followed(chase, point, shot.dt));

        let wanted = followed.filter(|_| !*self.stays_put).map(|[focus, _]| focus + offset);
        let on_rail = wanted.and_then(|wanted| chase.dolly.roll(&self.live.rail, wanted, shot.dt));
        let position =
            on_rail.or(wanted).map_or(placed.position, |wanted| self.confined(graph, wanted, placed.position));

        let is_free = wanted.is_some() && on_rail.is_none();
        let first =
            if is_free { turned_to(lift - offset, self.placed_angles(placed), f32::INFINITY) } else { placed.angles() };
        let is_overhead = is_free && offset.angle(&UP).to_degrees().min(offset.angle(&-UP).to_degrees()) < OVERHEAD;
        let aim =
            framing.middle().or(followed.filter(|_| !is_overhead).map(|[_, aim]| aim + lift)).filter(|_| *self.turns);
        let (last, dt) = chase.angles.map_or((first, f32::INFINITY), |last| (last, shot.dt));
        let angles = *chase.angles.insert(aim.map_or(first, |aim| turned_to(aim - position, last, dt)));

        let mut view = shot.view.at(Pose::new(position, angles));
        if is_free && framing.middle().is_some() {
            view = framing.backed_off(view);
            view.pose.position = self.confined(graph, view.pose.position, placed.position);
        }
        if *self.stays_put {
            view
        } else {
            framing.widened(view)
        }
    }

    /// The point that it keeps `offset` from, and the one that it turns to.
    fn followed(&self, chase: &mut Chase, point: Vec3, dt: f32) -> [Vec3; 2] {
        let centre = chase.dead_zone.centre(point, *self.dead_zone);
        let velocity = chase.look_ahead.velocity(centre, LEAD_TIME - *self.damping, dt);
        let led = centre + velocity * *self.look_ahead;
        let focus = led + chase.damping.trail(led, *self.damping, dt);
        if *self.look_ahead > *self.damping || *self.stays_put {
            [focus; 2]
        } else {
            [focus, centre]
        }
    }

    fn confined(&self, graph: &Graph, point: Vec3, placed: Vec3) -> Vec3 {
        if *self.bounds == ZERO {
            return point;
        }
        let middle = self.bounds_pose(graph, placed);
        let within = |along: f32, size: f32| if size > 0.0 { along.clamp(-size / 2.0, size / 2.0) } else { along };
        middle.point(middle.local_point(point).zip_map(&self.bounds, within))
    }

    /// Its bearing when it looks straight down. A parent that has turned since does not count.
    fn placed_angles(&self, placed: Pose) -> Angles {
        let local = self.live.placed.filter(|_| *self.relative);
        local.map_or(placed.angles(), |local| Angles::of(self.live.frame.rotation * local.rotation))
    }
}
