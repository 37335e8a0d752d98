mod falling;
mod riding;

use super::{
    giving_way::Squeeze,
    overlaps::{ease_out, Parting},
    slide::{fit_collider, overlap_tolerance, own_filter, Bumper},
    walker::{along_floor, Support, Walker},
    Mass,
};
use crate::{
    collide::{Capsule, Contact, Nature},
    engine::*,
    math::{direction, horizontal, is_finite, Pose, Quat, Vec3, UP, ZERO},
    nodes,
    script::{Check, Live, Setting, Tick},
};
use std::ops::ControlFlow;

/// It gets out of an overlap of up to this, in m, without breaking its stride.
const BRUSH: f32 = 0.01;

/// Moves an upright capsule over the ground at a velocity that its pawn chooses: up steps and
/// slopes, along walls, off edges and with moving platforms. The node's origin is at its foot.
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct GroundMovement {
    /// The capsule's radius, in m.
    #[reflect(min_value = 0.02, max_value = 50.0)]
    #[default(0.3.into())]
    pub radius: Setting<f32>,
    /// The capsule's whole height, in m. At least twice the radius.
    #[reflect(min_value = 0.04, max_value = 200.0)]
    #[default(1.8.into())]
    pub height: Setting<f32>,
    /// The highest step that it walks up, and keeps to the ground going down, in m.
    #[reflect(min_value = 0.0, max_value = 50.0)]
    #[default(0.45.into())]
    pub step_height: Setting<f32>,
    /// The steepest ground that it stands on, in degrees. It slides off anything steeper.
    #[reflect(min_value = 0.0, max_value = 85.0)]
    #[default(45.0.into())]
    pub max_slope: Setting<f32>,
    /// How many times the scene's gravity it falls with. Raise it for short, sharp jumps.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(1.0.into())]
    pub gravity_scale: Setting<f32>,
    /// How hard it pushes dynamic bodies, in N. Raise it to move heavier ones.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(400.0.into())]
    pub push_force: Setting<f32>,
    /// The collider that others meet, if any. Play gives it the shape of the capsule.
    pub collider: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    support: Option<Support>,
    vertical_speed: f32,
    /// How fast a slope is lifting it.
    climb_speed: f32,
    /// The platform's, which it keeps in the air.
    carried_velocity: Vec3,
    /// The level velocity that sliding down a steep slope has given it.
    slip: Vec3,
    squeeze: Squeeze,
    parting: Parting,
    lowered_by: f32,
    bumper: Bumper,
    /// Where it last stood still, and the solids' version then. While both hold, there is nothing to work out.
    #[visit(skip)]
    stood: Option<(Capsule, u32)>,
}

/// What came of a step of [`GroundMovement`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Moved {
    /// How far it went.
    pub offset: Vec3,
    /// The part of its rise or drop that came from steps, which a view should smooth out.
    pub stepped: f32,
    /// What turned it aside, if anything did.
    pub wall: Option<Contact>,
}

impl GroundMovement {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.live.support.is_some()
    }

    /// The normal of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.live.support.map(|support| support.face)
    }

    /// How fast it is rising in the air, in m/s.
    pub fn vertical_speed(&self) -> f32 {
        self.live.vertical_speed
    }

    /// Forgets its motion and its ground. Call it after a teleport.
    pub fn stop(&mut self) {
        *self.live = State::default();
    }

    /// Leaves the ground at `speed` m/s, on top of what a slope or a lift already gives it.
    pub fn jump(&mut self, speed: f32) {
        let given = match self.live.support.take() {
            Some(_) => (self.live.climb_speed + self.live.carried_velocity.y).max(0.0),
            None => self.live.vertical_speed.max(0.0),
        };
        self.live.vertical_speed = speed + given;
    }

    /// Shortens the capsule by `lowering` m, or lets it grow back if there is room. Returns how much it is short.
    pub fn lower(&mut self, tick: &Tick, lowering: f32) -> f32 {
        let growth = self.live.lowered_by - lowering;
        if growth <= 0.0 || self.walker(tick).sweep(tick.pose().position, UP * growth).is_none() {
            self.live.lowered_by = lowering;
        }
        self.live.lowered_by
    }

    /// Moves the node for one tick at the level part of `velocity`, and turns it to `rotation`.
    pub fn step(&mut self, tick: &mut Tick, velocity: Vec3, rotation: Quat) -> Moved {
        let velocity = if is_finite(velocity) { horizontal(velocity) } else { ZERO };
        let (start, from, falling) = (tick.pose(), self.live.support, self.live.vertical_speed);
        let stands_still =
            velocity == ZERO && rotation == start.rotation && from.is_some_and(|ground| !ground.can_move);
        let standing = stands_still.then(|| (self.shape(start.position), tick.solids().fixed_version()));
        if std::mem::replace(&mut self.live.stood, standing) == standing && stands_still {
            return Moved::default();
        }
        fit_collider(&mut tick.scene.graph, *self.collider, self.shape(ZERO));
        // In its first step, the pawns around it may not yet be known for what they are.
        let is_new = self.collider.is_some() && tick.shared.solids.mark_swept(&tick.scene.graph, tick.node);
        let walker = self.walker(tick);
        let feet = match self.get_clear(tick, &walker, start.position, velocity, is_new) {
            ControlFlow::Continue(feet) => feet,
            ControlFlow::Break(feet) => {
                self.live.vertical_speed = 0.0;
                tick.set_pose(Pose { position: feet, rotation });
                return Moved { offset: feet - start.position, ..Moved::default() };
            }
        };
        let from = self.live.support;
        let (walked, landing) = match from {
            Some(support) => (walker.walk(feet, support, velocity * tick.dt), None),
            None => self.fly(&walker, feet, velocity, tick.gravity().y, tick.dt),
        };
        let offset = walked.feet - start.position;
        self.live.support = walked.support;
        let slope_rise = |support: Support| along_floor(horizontal(offset), support.face).y;
        let mut stepped = 0.0;
        match (from, walked.support) {
            (Some(from), Some(to)) => {
                let (before, after) = (slope_rise(from), slope_rise(to));
                stepped = offset.y - offset.y.clamp(before.min(after), before.max(after));
                self.live.climb_speed = after / tick.dt;
            }
            (Some(_), None) => self.live.vertical_speed = self.live.carried_velocity.y,
            (None, Some(_)) => self.land(),
            (None, None) => {}
        }
        if let Some(contact) = walked.wall.or(landing) {
            self.live.bumper.touch(tick, &contact, velocity + UP * falling);
            self.push(tick, &contact, velocity);
        }
        if offset != ZERO || rotation != start.rotation {
            tick.set_pose(Pose { position: walked.feet, rotation });
        }
        Moved { offset, stepped, wall: walked.wall }
    }

    /// Call it from the pawn's set-up check.
    pub fn check(&self, check: &mut Check) {
        check.swept_body();
        check.optional_node("collider", *self.collider, "its Collider", |node| node.is_collider());
        let (radius, height, step) = (*self.radius, *self.height, *self.step_height);
        check.require(
            height >= 2.0 * radius,
            format_args!(
                "a capsule of `radius` {radius} cannot be only {height} high. Raise `height` to {} or lower `radius`.",
                2.0 * radius
            ),
        );
        check.require(
            step < height,
            format_args!("`step_height` ({step}) is not below its `height` ({height}). Lower it."),
        );
        // An origin on a slope, or a little low, is how pawns get placed.
        let shape = self.shape(check.pose().position);
        check.clear_of_solids(Capsule {
            start: shape.start + UP * (radius * 0.45).min(shape.end.y - shape.start.y),
            ..shape
        });
    }

    /// The capsule, with its foot at `position`.
    pub fn shape(&self, position: Vec3) -> Capsule {
        let radius = *self.radius;
        let top = (*self.height - self.live.lowered_by - radius).max(radius);
        Capsule { start: position + UP * radius, end: position + UP * top, radius }
    }

    fn walker<'a>(&self, tick: &'a Tick) -> Walker<'a> {
        Walker {
            solids: tick.solids(),
            filter: own_filter(tick.graph(), tick.node, *self.collider),
            shape: self.shape(ZERO),
            step_height: self.step_height.min(*self.height),
            least_up: (*self.max_slope + 0.05).to_radians().cos(),
        }
    }

    /// Deals with what it is inside. Gives where its feet are then, and breaks if that is all of this tick's move.
    fn get_clear(
        &mut self,
        tick: &Tick,
        walker: &Walker,
        feet: Vec3,
        velocity: Vec3,
        is_new: bool,
    ) -> ControlFlow<Vec3, Vec3> {
        let (solids, shape) = (tick.solids(), walker.shape.moved(feet));
        if self.live.squeeze == Squeeze::Crushed {
            let through = Walker { filter: walker.filter.only(Nature::Fixed), ..*walker };
            return ControlFlow::Break(through.slide_level(feet, velocity * tick.dt, UP).feet);
        }
        let is_clear = || solids.overlap(shape, overlap_tolerance(shape), walker.filter).is_none();
        if self.live.squeeze == Squeeze::Pinched || (!self.live.parting.is_going_on(tick) && is_clear()) {
            return ControlFlow::Continue(feet);
        }
        self.live.stood = None;
        let filter = if is_new { walker.filter.only(Nature::Fixed) } else { walker.filter };
        match ease_out(solids, shape, filter, tick.dt) {
            Some(way_out) if way_out.norm() <= BRUSH.min(tick.dt) => ControlFlow::Continue(feet + way_out),
            Some(way_out) => {
                self.live.support = None;
                ControlFlow::Break(feet + way_out)
            }
            None => {
                let apart = self.live.parting.step(tick, shape, walker.filter);
                ControlFlow::Continue(self.part(walker, feet, apart))
            }
        }
    }

    /// Goes by `apart`, through other pawns and over the ground.
    fn part(&mut self, walker: &Walker, feet: Vec3, apart: Vec3) -> Vec3 {
        let through = Walker { filter: walker.filter.without(Nature::Swept), ..*walker };
        let walked = match self.live.support {
            Some(support) if apart.y <= 0.0 => through.walk(feet, support, horizontal(apart)),
            _ => through.slide_level(through.fall(feet, UP * apart.y.max(0.0)).0.feet, horizontal(apart), UP),
        };
        self.live.support = walked.support;
        walked.feet
    }

    fn push(&self, tick: &mut Tick, contact: &Contact, velocity: Vec3) {
        let Some(mass) = Mass::of(tick.graph(), contact.body) else { return };
        let (away, most) = (-direction(horizontal(contact.normal)), *self.push_force * tick.dt);
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, contact.body) {
            let lag = (velocity - body.lin_vel()).dot(&away).max(0.0);
            body.apply_impulse(away * (mass.kilograms * lag).min(most));
            body.wake_up();
        }
    }
}
