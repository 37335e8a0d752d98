use super::{
    giving_way::{give_way, pass_push_on, Squeeze},
    overlaps::{ease_out, Parting},
    slide::{fit_collider, overlap_tolerance, own_filter, slide, Bumper},
};
use crate::{
    collide::{Capsule, Nature},
    engine::*,
    math::{approach_vector, is_finite, Pose, Quat, Vec3, ZERO},
    script::{Check, Live, Setting, Tick},
};

/// Moves a ball without gravity, sliding along what it meets.
/// Any script can feed it with [`Self::add_input`]; its pawn calls [`Self::step`] once a tick.
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct FloatingMovement {
    /// Top speed, in m/s.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(6.0.into())]
    pub max_speed: Setting<f32>,
    /// How fast it gathers speed and changes course, in m/s². Lower it for a heavier feel.
    #[reflect(min_value = 0.01, max_value = 100000.0)]
    #[default(40.0.into())]
    pub acceleration: Setting<f32>,
    /// How fast it slows without input, in m/s². Lower it to coast.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    #[default(80.0.into())]
    pub deceleration: Setting<f32>,
    /// The radius of the ball that meets walls, in m.
    #[reflect(min_value = 0.01, max_value = 100.0)]
    #[default(0.4.into())]
    pub radius: Setting<f32>,
    /// Turn it off to pass through everything.
    #[default(true.into())]
    pub collide: Setting<bool>,
    /// The collider that others meet, if any. Play gives it the size of the ball.
    pub collider: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    input: Vec3,
    velocity: Vec3,
    bumper: Bumper,
    squeeze: Squeeze,
    parting: Parting,
}

impl FloatingMovement {
    /// Adds a direction in the world for the next step. A length of 1 in all asks for top speed.
    pub fn add_input(&mut self, input: Vec3) {
        if is_finite(input) {
            self.live.input += input;
        }
    }

    /// In m/s.
    pub fn velocity(&self) -> Vec3 {
        self.live.velocity
    }

    /// Stops at once.
    pub fn stop(&mut self) {
        self.live.velocity = ZERO;
        self.live.squeeze = Squeeze::Free;
    }

    /// Uses up the input and moves the node, turned to `rotation`. `boost` scales speed and acceleration.
    pub fn step(&mut self, tick: &mut Tick, rotation: Quat, boost: f32) {
        let wanted = std::mem::take(&mut self.live.input).cap_magnitude(1.0) * *self.max_speed * boost;
        let (before, start) = (self.live.velocity, tick.pose());
        if self.collider.is_some() {
            tick.shared.solids.mark_swept(&tick.scene.graph, tick.node);
        }
        if wanted == ZERO && before == ZERO && rotation == start.rotation {
            return;
        }
        let is_slowing = wanted.norm() < before.norm() * 0.99;
        let rate = match is_slowing {
            true if wanted == ZERO => *self.deceleration,
            true => self.deceleration.max(*self.acceleration),
            false => *self.acceleration,
        };
        let pace = boost.max(before.norm() / self.max_speed.max(0.01));
        self.live.velocity = approach_vector(before, wanted, rate * pace * tick.dt);
        let mut motion = (before + self.live.velocity) * (tick.dt / 2.0);
        if *self.collide {
            let filter = own_filter(tick.graph(), tick.node, *self.collider);
            let filter = if self.live.squeeze == Squeeze::Crushed { filter.only(Nature::Fixed) } else { filter };
            let slid = slide(tick.solids(), self.shape(start.position), motion, filter);
            if let Some(contact) = slid.first {
                self.live.bumper.touch(tick, &contact, before);
            }
            // While it pushes on, the wall takes only the part that points into it.
            let pushes_on = slid.planes.clip(wanted) != wanted;
            if !pushes_on {
                self.live.velocity = slid.planes.clip(self.live.velocity);
            }
            motion = slid.offset;
        }
        tick.set_pose(Pose { position: start.position + motion, rotation });
    }

    /// Call it after physics: gets out of anything that it is inside, or that moved into it.
    pub fn after_physics(&mut self, tick: &mut Tick) {
        fit_collider(&mut tick.scene.graph, *self.collider, self.shape(ZERO));
        if !*self.collide {
            return;
        }
        let (pose, filter) = (tick.pose(), own_filter(tick.graph(), tick.node, *self.collider));
        let (start, solids) = (self.shape(pose.position), tick.solids());
        let is_pushed = self.live.squeeze != Squeeze::Crushed && solids.is_near_movers(start, tick.node);
        let pushed = if is_pushed { give_way(solids, start, ZERO, filter) } else { Ok(ZERO) };
        let mut offset = pushed.unwrap_or_else(|as_far_as_it_can| as_far_as_it_can);
        if offset != ZERO {
            pass_push_on(tick, start.moved(offset), offset, filter);
        }
        self.live.squeeze.update(tick, start.moved(offset), filter, pushed.is_ok());

        let (shape, solids) = (start.moved(offset), tick.solids());
        let is_inside = || solids.overlap(shape, overlap_tolerance(shape), filter).is_some();
        if self.live.squeeze == Squeeze::Free && (self.live.parting.is_going_on(tick) || is_inside()) {
            let apart = || {
                slide(solids, shape, self.live.parting.step(tick, shape, filter), filter.without(Nature::Swept)).offset
            };
            offset += ease_out(solids, shape, filter, tick.dt).unwrap_or_else(apart);
        }
        if offset != ZERO {
            tick.set_pose(Pose { position: pose.position + offset, ..pose });
        }
    }

    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        check.swept_body();
        check.optional_node("collider", *self.collider, "its Collider", |node| node.is_collider());
        if *self.collide {
            check.clear_of_solids(self.shape(check.pose().position));
        }
    }

    /// The ball, with its centre at `position`.
    pub fn shape(&self, position: Vec3) -> Capsule {
        Capsule::ball(position, *self.radius)
    }
}
