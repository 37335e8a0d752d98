//! A projectile's tick: what scripts asked for, the flight, the node, and what came of it.

use super::{
    fields::Launch,
    overrides::{flight_fields, overridden_fields},
    Projectile,
};
use pawnkit::{
    motion::flight::{Airspace, Flight, GravityFrame, Homing, Path, Shot, ShotEvent, ShotRecord},
    nodes,
    prelude::*,
    projectile::{ShotPool, Striker},
    script::{EventKind, Stopped, Subject},
};

/// A homing shot that starts slower than this, in m/s, speeds up to it.
const SLOWEST_CRUISE: f32 = 10.0;
/// A shot of no mass takes a force as one of so many kg does.
const LEAST_MASS: f32 = 1e-6;
/// Slower than this, in m/s, it has no heading to turn to.
const LEAST_HEADING_SPEED: f32 = 1e-3;
/// A node this near to where it was put, in m, has not been moved. Far from the origin, rounding adds to that.
const UNMOVED: f32 = 1e-4;

impl Projectile {
    pub(super) fn fly(&mut self, tick: &mut Tick) {
        self.drop_lapsed_overrides();
        let flight = self.flight();
        let pose = tick.pose();
        let mut shot = self.live.shot.unwrap_or_else(|| self.launch(tick, &flight, &pose));
        self.follow_node(&mut shot, pose.position);
        self.meet_requests(&mut shot, &flight);
        let from = shot.position();
        self.step(tick, &mut shot, &flight);
        let pose = self.pose_of(tick, &shot, pose);
        tick.set_pose(pose);
        self.live.placed_at = pose.position;
        self.live.shot = Some(shot);
        self.live.age += tick.dt;
        self.live.has_ended = self.is_too_old() || (*self.remove_when_stopped && shot.is_stopped());
        if tick.is_presented() {
            self.live.easing.present(tick, *self.visual, *self.visual_ease_rate, pose.rotation);
            self.show_effects(tick, from, pose.position, flight.radius);
        }
        self.deliver_payload(tick, &flight, pose.position);
    }

    /// Removal waits until now, so that the node's scripts have heard of its last hit, and may have saved it.
    pub(super) fn remove_if_ended(&mut self, tick: &mut Tick) {
        let is_saved = self.live.requests.velocity.is_some() && !self.is_too_old();
        let is_lost = self.live.shot.is_some_and(|shot| !shot.is_in_world(tick.kill_height()));
        if ((self.live.has_ended && !is_saved) || is_lost) && tick.node != tick.graph().get_root() {
            tick.scene.graph.remove_node(tick.node);
        }
    }

    fn is_too_old(&self) -> bool {
        *self.lifetime > 0.0 && self.live.age >= *self.lifetime
    }

    fn drop_lapsed_overrides(&mut self) {
        macro_rules! lapse {
            ($($field:ident: $type:ty),*) => { $(self.live.overrides.$field.lapse_if_written(&self.$field);)* };
        }
        overridden_fields!(lapse);
    }

    /// The shot at the start of its first tick, having caught up if it was resumed.
    fn launch(&mut self, tick: &Tick, flight: &Flight, pose: &Pose) -> Shot {
        let velocity = self.live.requests.velocity.take().unwrap_or(self.launch_velocity(pose.rotation));
        let Launch { position, velocity } =
            *self.live.launch.get_or_insert(Launch { position: pose.position, velocity });
        let elapsed = std::mem::take(&mut self.live.requests.catch_up);
        let airspace = Airspace::frozen(tick, self.filter(flight, tick.node));
        let mut path = Path::default();
        ShotRecord { position, velocity, flight: *flight }.predict_into(&mut path, &airspace, elapsed);
        self.live.age = elapsed;
        self.live.placed_at = pose.position;
        self.live.easing.offset = position - path.end.position();
        path.end
    }

    /// Takes the shot to a correction, or to `node_position` if a script has moved the node there.
    fn follow_node(&mut self, shot: &mut Shot, node_position: Vec3) {
        let rounding = UNMOVED + 4.0 * f32::EPSILON * node_position.amax();
        if let Some(position) = self.live.requests.correction.take() {
            self.live.easing.offset += shot.position() - position;
            shot.move_to(position);
        } else if (node_position - self.live.placed_at).amax() > rounding {
            shot.move_to(node_position);
        }
    }

    fn meet_requests(&mut self, shot: &mut Shot, flight: &Flight) {
        let requests = &mut self.live.requests;
        let is_pushed_off = requests.force != ZERO && shot.is_stopped();
        if let Some(velocity) = requests.velocity.take().or(is_pushed_off.then_some(ZERO)) {
            shot.set_flying(flight, velocity);
        }
        if std::mem::take(&mut requests.stop) && !shot.is_held() {
            shot.hold();
            self.live.events.push(ShotEvent::Stopped(shot.position()));
        }
    }

    fn step(&mut self, tick: &Tick, shot: &mut Shot, flight: &Flight) {
        let homing = self.homing(tick, flight);
        let pushed = std::mem::take(&mut self.live.requests.force) / self.mass.max(LEAST_MASS);
        let gravity = tick.gravity_at(shot.position()) * flight.gravity_scale;
        let push =
            |shot: &Shot, seconds: f32| pushed + homing.map_or(ZERO, |homing| homing.steer(shot, gravity, seconds));
        let mut airspace = Airspace::during(tick, self.filter(flight, tick.node));
        airspace.see_as(self.live.shooter);
        shot.fly(flight, &airspace, tick.dt, push, |event| self.live.events.push(event));
    }

    fn homing(&mut self, tick: &Tick, flight: &Flight) -> Option<Homing> {
        let target = self.current_target();
        let is_homing = *self.homing_acceleration > 0.0 && nodes::is_live(tick.graph(), target);
        let position = is_homing.then(|| nodes::centre(tick.graph(), target));
        let before = std::mem::replace(&mut self.live.target_was_at, position);
        let position = position?;
        let velocity = (position - before.unwrap_or(position)) / tick.dt;
        let launch_speed = self.live.launch.map_or(0.0, |launch| launch.velocity.norm());
        let cruise_speed = if flight.max_speed > 0.0 { flight.max_speed } else { launch_speed.max(SLOWEST_CRUISE) };
        Some(Homing::new(position, velocity, cruise_speed, *self.homing_acceleration))
    }

    /// Where the node goes, from where it was `before`.
    fn pose_of(&self, tick: &Tick, shot: &Shot, before: Pose) -> Pose {
        let mut pose = Pose { position: shot.position(), ..before };
        if *self.rotation_follows_velocity && !shot.is_stopped() {
            let frame = GravityFrame::of(tick.gravity_at(shot.position()));
            let velocity = frame.local(shot.velocity());
            let heading = if *self.rotation_remains_vertical { horizontal(velocity) } else { velocity };
            if heading.norm() > LEAST_HEADING_SPEED {
                pose.rotation = frame.rotation(Angles::facing(heading));
            }
        }
        pose
    }

    fn show_effects(&self, tick: &mut Tick, from: Vec3, to: Vec3, radius: f32) {
        let has_trail = *self.payload.trail_time > 0.0 && from != to;
        if !has_trail && !self.live.has_ended && self.live.events.is_empty() {
            return;
        }
        let Some(effects) = ShotPool::effects(tick) else { return };
        effects.trail(&self.payload, from, to, radius);
        for event in &self.live.events {
            if let ShotEvent::Struck(strike) = event {
                effects.impact(&self.payload, strike);
            }
        }
        if self.live.has_ended {
            effects.burst(&self.payload, to);
        }
    }

    fn deliver_payload(&mut self, tick: &mut Tick, flight: &Flight, position: Vec3) {
        let who = Striker::node(tick.node, self.live.shooter, *self.mass);
        for event in self.live.events.drain(..) {
            if let ShotEvent::Struck(strike) = event {
                self.payload.strike(tick, who, &strike);
            } else if let ShotEvent::Stopped(position) = event {
                announce_stop(tick, position);
            }
        }
        if self.live.has_ended {
            self.payload.burst(tick, who, position, self.filter(flight, tick.node));
        }
    }
}

#[allow(clippy::field_reassign_with_default, reason = "outside the kit, a message cannot be built in one go")]
fn announce_stop(tick: &mut Tick, position: Vec3) {
    let mut stopped = Stopped::default();
    stopped.projectile = tick.node;
    stopped.position = position;
    tick.send_to(tick.node, stopped);
    tick.record(EventKind::Stop, Subject::Node(tick.node), Handle::NONE, position, ZERO);
}
