//! Getting a pawn to a point, knowing only its `Handling` and how it has been moving.

use pawnkit::{math::is_finite, prelude::*};

/// Degrees off course at which it steers as hard as it can.
const FULL_STEER_ERROR: f32 = 12.0;
/// How many seconds ahead it judges its turn, which stops it swinging past.
const STEER_FORESIGHT: f32 = 0.2;
/// The share of cruise speed at which it takes a sharp turn.
const TURNING_PACE: f32 = 0.3;
/// Seconds of pushing without moving after which it backs off.
const STUCK_AFTER: f32 = 2.0;
const BACKING_SECONDS: f32 = 1.8;
/// Having turned so many degrees without facing its goal, it goes straight for a while.
const FULL_CIRCLE: f32 = 330.0;
const STRAIGHT_SECONDS: f32 = 3.0;
/// A plane runs straight until it climbs at so many m/s, and has landed when it is slower than so many.
const CLIMBING_AWAY: f32 = 3.0;
const TAXIING: f32 = 10.0;
/// It banks fully at so many degrees off course, and pulls fully for a climb of so many.
const FULL_BANK_ERROR: f32 = 35.0;
const FULL_PULL: f32 = 25.0;
/// It makes up a lack of height over at most so many m.
const CLIMB_DISTANCE: f32 = 200.0;
/// Stands in for no distance, in m, so that nothing is divided by zero.
const LEAST_DISTANCE: f32 = 1e-3;

/// Where a [`Pilot`] is to take its pawn, in one tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// From the pawn to the place, in the world. Leave out the height for a pawn that keeps to the ground.
    pub offset: Vec3,
    /// The speed to go at, in m/s. At 0 it stops.
    pub speed: f32,
}

impl Goal {
    /// From its fields.
    pub fn new(offset: Vec3, speed: f32) -> Self {
        Self { offset, speed }
    }
}

/// The hands of an AI: it turns a [`Goal`] into an intent for any pawn, and leaves the thinking to you.
///
/// It learns how hard its pawn must be pushed, and backs off when that is stuck. So keep one for each pawn,
/// in a `Live`, and ask it once a tick from `Phase::Controllers`.
///
/// ```
/// use pawnkit::{ai::{Goal, Pilot}, prelude::*, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(200.0));
/// rig.spawn("fixed_camera", [0.0, 20.0, 0.0]);
/// let car = rig.start().spawn("car", [0.0; 3]);
///
/// let place = Vec3::new(30.0, 0.0, 30.0);
/// let mut pilot = Pilot::default();
/// let mut nearest = f32::MAX;
/// rig.watch(10.0, |rig| {
///     let pose = rig.pose(car);
///     let goal = Goal::new(horizontal(place - pose.position), 8.0);
///     let intent = pilot.intent(rig.pawn(car), &pose, goal, rig.dt());
///     rig.pawn_mut(car).drive(intent);
///     nearest = nearest.min(goal.offset.norm());
/// });
/// assert!(nearest < 1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Pilot {
    last_yaw: Option<f32>,
    /// What it has learnt to push with to hold its speed against drag, wind or a hill.
    trim: Vec3,
    stuck_for: f32,
    backing_for: f32,
    /// Degrees turned with the goal off to one side. A full circle means it is too near to turn into.
    circled: f32,
    straight_for: f32,
    /// For a plane: its speed in the last tick, and whether it has left the ground.
    last_speed: f32,
    is_aloft: bool,
}

/// How a pawn that steers stands to its goal.
struct Course {
    flies: bool,
    velocity: Vec3,
    yaw: f32,
    /// Degrees since the last tick.
    turned: f32,
    /// Level unit directions: the way that it faces, and the way to the goal.
    nose: Vec3,
    way: Vec3,
    /// Degrees from the one to the other.
    off_course: f32,
}

impl Pilot {
    /// What takes `pawn`, which is at `pose`, towards `goal` in a tick of `dt`. Hand it to `Pawn::drive`.
    /// A goal that is not finite gives a neutral intent.
    pub fn intent(&mut self, pawn: &Pawn, pose: &Pose, goal: Goal, dt: f32) -> Intent {
        let is_usable = is_finite(goal.offset) && goal.speed.is_finite() && pose.is_finite() && dt > 0.0;
        // It reckons in the pawn's own frame, so any way can be up.
        let frame = pawn.frame().inverse();
        let goal = Goal { offset: frame * goal.offset, ..goal };
        let pose = &Pose { rotation: frame * pose.rotation, ..*pose };
        match pawn.handling() {
            _ if !is_usable => Intent::default(),
            Handling::Walks | Handling::Glides => self.stroll(pawn, goal, dt),
            Handling::Drives | Handling::Flies | Handling::Sails => self.drive(pawn, pose, goal, dt),
            Handling::Soars => self.soar(pawn, pose, goal, dt),
            _ => look_along(pawn, Angles::facing(goal.offset), dt),
        }
    }

    fn stroll(&mut self, pawn: &Pawn, goal: Goal, dt: f32) -> Intent {
        let heading = Angles::from_yaw(Angles::facing(goal.offset).yaw);
        let mut intent = look_along(pawn, heading, dt);
        let shortfall = (goal.speed - velocity_of(pawn).dot(&direction(goal.offset))) / goal.speed.max(1.0);
        self.trim.z = (self.trim.z + shortfall * 3.0 * dt).clamp(0.0, 1.0);
        let view = Angles::from_yaw(pawn.control_rotation().yaw + intent.look.x);
        let push = if goal.speed > 0.0 { self.trim.z } else { 0.0 };
        intent.movement = view.rotation().inverse() * direction(goal.offset) * push;
        intent
    }

    fn drive(&mut self, pawn: &Pawn, pose: &Pose, goal: Goal, dt: f32) -> Intent {
        let course = Course::new(pawn, pose, goal, self.last_yaw);
        self.last_yaw = Some(course.yaw);
        let mut movement = if goal.speed == 0.0 && !course.flies {
            self.trim = ZERO;
            course.braking()
        } else {
            let push = self.push_for(course.shortfall(goal), dt);
            Vec3::new(course.steering(goal, dt), if course.flies { push.y } else { 0.0 }, push.z)
        };
        self.watch_for_circling(&course, dt);
        self.watch_for_sticking(&course, movement.z, dt);
        if self.backing_for > 0.0 {
            movement.x = -movement.x;
            movement.z = -0.6;
        } else if self.straight_for > 0.0 {
            movement.x = 0.0;
        }
        Intent::moving(movement)
    }

    /// It goes no slower than it must to stay up.
    fn soar(&mut self, pawn: &Pawn, pose: &Pose, goal: Goal, dt: f32) -> Intent {
        let course = Course::new(pawn, pose, goal, self.last_yaw);
        self.last_yaw = Some(course.yaw);
        let speed = course.velocity.norm();
        let gain = (speed - std::mem::replace(&mut self.last_speed, speed)) / dt;
        self.is_aloft = speed > TAXIING && (self.is_aloft || course.velocity.y.abs() > CLIMBING_AWAY);
        if !self.is_aloft {
            let is_wanted = goal.speed > 0.0;
            return Intent::moving([0.0, if is_wanted { 1.0 } else { -1.0 }, -f32::from(is_wanted && speed > TAXIING)]);
        }
        self.watch_for_circling(&course, dt);
        let off_course = wrap_degrees(Angles::facing(course.way).yaw - Angles::facing(course.velocity).yaw);
        let bank = if self.straight_for > 0.0 { 0.0 } else { off_course / FULL_BANK_ERROR };
        let climb = goal
            .offset
            .y
            .atan2(horizontal(goal.offset).norm().clamp(speed * 2.0, CLIMB_DISTANCE.max(speed * 2.0)))
            .to_degrees();
        let sinking = climb - Angles::facing(course.velocity).pitch - 1.0;
        let lever = ((goal.speed - speed) * 0.3).max(sinking * 0.3) - gain * 0.5;
        Intent::moving(Vec3::new(bank, lever, -climb / FULL_PULL).map(|part| part.clamp(-1.0, 1.0)))
    }

    fn push_for(&mut self, shortfall: Vec3, dt: f32) -> Vec3 {
        self.trim = (self.trim + shortfall * (0.3 * dt)).map(|trim| trim.clamp(-0.8, 0.8));
        (self.trim + shortfall * 0.25).map(|push| push.clamp(-1.0, 1.0))
    }

    fn watch_for_circling(&mut self, course: &Course, dt: f32) {
        self.circled = if course.off_course.abs() > 25.0 { self.circled + course.turned } else { 0.0 };
        if self.circled.abs() > FULL_CIRCLE {
            self.circled = 0.0;
            self.straight_for = STRAIGHT_SECONDS;
        }
        self.straight_for -= dt;
    }

    fn watch_for_sticking(&mut self, course: &Course, throttle: f32, dt: f32) {
        let is_stuck = throttle > 0.2 && course.velocity.norm() < 0.05 && course.turned.abs() < dt;
        self.stuck_for = if is_stuck { self.stuck_for + dt } else { 0.0 };
        if self.stuck_for > STUCK_AFTER {
            self.backing_for = BACKING_SECONDS;
        }
        self.backing_for -= dt;
    }
}

impl Course {
    fn new(pawn: &Pawn, pose: &Pose, goal: Goal, last_yaw: Option<f32>) -> Self {
        let yaw = pose.angles().yaw;
        let way = direction(horizontal(goal.offset));
        Self {
            flies: pawn.handling() == Handling::Flies,
            velocity: velocity_of(pawn),
            yaw,
            turned: wrap_degrees(yaw - last_yaw.unwrap_or(yaw)),
            nose: direction(horizontal(pose.forward())),
            way,
            off_course: wrap_degrees(Angles::facing(way).yaw - yaw),
        }
    }

    /// What it slides sideways by, from wind or momentum, is met by pointing the other way.
    fn steering(&self, goal: Goal, dt: f32) -> f32 {
        let drift = horizontal(self.velocity) - self.nose * self.velocity.dot(&self.nose);
        let drift_off_way = drift - self.way * drift.dot(&self.way);
        let aim = self.way * goal.speed.max(1.0) - drift_off_way * if self.flies { 2.0 } else { 1.0 };
        let error = wrap_degrees(Angles::facing(aim).yaw - self.yaw) - self.turned / dt * STEER_FORESIGHT;
        (error / FULL_STEER_ERROR).clamp(-1.0, 1.0)
    }

    /// How much faster it should be going, upwards and forwards, in m/s.
    fn shortfall(&self, goal: Goal) -> Vec3 {
        let pace = (1.0 - (self.off_course.abs() - 15.0) / 45.0).clamp(TURNING_PACE, 1.0);
        let level_share = horizontal(goal.offset).norm() / goal.offset.norm().max(LEAST_DISTANCE);
        let fastest_climb = goal.speed.max(1.0);
        let climb = (goal.offset.y * 1.2).clamp(-fastest_climb, fastest_climb);
        Vec3::new(0.0, climb - self.velocity.y, goal.speed * pace * level_share - self.speed())
    }

    /// It lets go before it stands, as the brake is reverse too.
    fn braking(&self) -> Vec3 {
        Vec3::new(0.0, 0.0, if self.speed() > 0.6 { -1.0 } else { 0.0 })
    }

    /// Towards the goal, or along its nose while it is still turning round.
    fn speed(&self) -> f32 {
        self.velocity.dot(if self.off_course.abs() < 60.0 { &self.way } else { &self.nose })
    }
}

fn velocity_of(pawn: &Pawn) -> Vec3 {
    pawn.frame().inverse() * pawn.velocity()
}

fn look_along(pawn: &Pawn, angles: Angles, dt: f32) -> Intent {
    let view = pawn.control_rotation();
    let mut intent = Intent::default();
    intent.look = Vec2::new(wrap_degrees(angles.yaw - view.yaw), angles.pitch - view.pitch) * ease(8.0, dt);
    intent
}
