use super::BodyMotion;
use crate::{
    collide::Filter,
    engine::*,
    input::Action,
    math::{direction, Vec3, FORWARD, UP, ZERO},
    nodes,
    script::Tick,
};

/// It is overturned when the upward part of its own up is below the first, and righted when that is above the second.
const OVERTURNED: f32 = 0.4;
const RIGHTED: f32 = 0.995;
/// It must be slower than this, in m/s and in radians a second, for so many seconds.
const LYING: f32 = 1.5;
const LYING_SECONDS: f32 = 0.4;
/// It turns at up to so many radians a second, and closes on its height and on upright at that rate a second.
const TURN_RATE: f32 = 3.5;
const CLOSING_RATE: f32 = 8.0;
/// Something is in the way if it takes more seconds than this.
const MOST_SECONDS: f32 = 2.5;

/// Rolls an overturned body back onto its wheels or its keel, where it lies. Keep it in a `Live`.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Righting {
    lain_for: f32,
    seconds_left: f32,
    /// Where its centre is held meanwhile.
    place: Vec3,
}

impl Righting {
    /// Call it each tick for the script's own body. If that lies overturned and `is_asked`, it is turned over.
    /// Returns whether that is going on.
    pub fn step(&mut self, tick: &mut Tick, motion: &BodyMotion, gravity: Vec3, is_asked: bool) -> bool {
        let up = -direction(gravity);
        let own_up = motion.pose.rotation * UP;
        let is_overturned = own_up.dot(&up) < OVERTURNED && up.norm_squared() > 0.0;
        let is_lying = is_overturned && motion.velocity.norm() < LYING && motion.spin.norm() < LYING;
        self.lain_for = if is_lying { self.lain_for + tick.dt } else { 0.0 };
        if is_asked && self.can_begin() {
            self.seconds_left = MOST_SECONDS;
            self.place = motion.centre() + up * lift_needed(tick, motion, up);
        }
        self.seconds_left = if own_up.dot(&up) > RIGHTED { 0.0 } else { (self.seconds_left - tick.dt).max(0.0) };
        if self.seconds_left == 0.0 {
            return false;
        }
        // Upside down, it goes about its length, and that is brought level.
        let length = motion.pose.rotation * FORWARD;
        let tilt = own_up.cross(&up);
        let axis = if own_up.dot(&up) < 0.0 { length * length.dot(&tilt).signum() } else { direction(tilt) };
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) {
            let levelling = if own_up.dot(&up) < 0.0 { up.cross(&length) * length.dot(&up) } else { ZERO };
            body.set_ang_vel(axis * (own_up.angle(&up) * CLOSING_RATE).min(TURN_RATE) + levelling * CLOSING_RATE);
            body.set_lin_vel(((self.place - motion.centre()) * CLOSING_RATE).cap_magnitude(TURN_RATE));
            body.wake_up();
        }
        true
    }

    /// Whether it lies overturned.
    pub fn can_begin(&self) -> bool {
        self.lain_for > LYING_SECONDS && self.seconds_left == 0.0
    }

    /// Tells the player of the script's pawn that the handbrake rights it, if it would. Call it from `present`.
    pub fn offer(&self, tick: &mut Tick) {
        if self.can_begin() {
            tick.hud_for(tick.node).prompt("Right", Action::HANDBRAKE).label("Turn it over").lasting(0.0);
        }
    }
}

/// So that its sides clear the ground that it lies on.
fn lift_needed(tick: &Tick, motion: &BodyMotion, up: Vec3) -> f32 {
    let Some((middle, size)) = tick.solids().box_under(tick.graph(), tick.node) else { return 0.0 };
    let offset = middle - motion.mass.centre;
    let of_box = {
        let down = motion.pose.rotation.inverse() * -up;
        offset.dot(&down) + (size / 2.0).dot(&down.abs())
    };
    // It lies lower than its box would if it rests on a cab or a gun.
    let ground = tick.solids().ray(motion.centre(), up * -of_box, Filter::ignoring(tick.node));
    let above_ground = ground.map_or(of_box, |ground| up.dot(&(motion.centre() - ground.contact.point)));
    ((offset.abs() + size / 2.0).xy().norm() - above_ground).max(0.0)
}
