//! The script's fields and state, and what other scripts can ask of it.

use super::{
    overrides::{flight_fields, Overrides},
    showing::Easing,
};
use pawnkit::{
    math::is_finite,
    motion::flight::{Airspace, Flight, Path, Shot, ShotEvent, ShotRecord},
    nodes,
    prelude::*,
    projectile::Payload,
};

/// The longest flight that is drawn before it is flown, in seconds.
const LONGEST_PREVIEW: f32 = 4.0;

/// Flies the node that it is on. It needs no rigid body, and leaves a dynamic one alone.
///
/// ```
/// use pawnkit::{prelude::*, projectile::Projectile, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(100.0));
/// let ball = rig.spawn("ball", [0.0, 1.0, 0.0]);
/// rig.script_mut::<Projectile>(ball).set_launch_velocity(Vec3::new(0.0, 5.0, 10.0));
/// rig.run(2.0);
/// assert!(rig.script::<Projectile>(ball).is_stopped());
/// assert!((rig.position(ball).z - 11.8).abs() < 0.1);
/// ```
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "0b6e4d92-f71a-45c3-9e08-a5d3c82b7f41")]
#[visit(optional)]
pub struct Projectile {
    /// The velocity at launch, in m/s. With an `initial_speed` it gives only the direction.
    #[reflect(min_value = -100000.0, max_value = 100000.0)]
    #[default(FORWARD.into())]
    pub velocity: Setting<Vec3>,
    /// The speed at launch, in m/s. 0 takes it from `velocity`.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    pub initial_speed: Setting<f32>,
    /// Whether `velocity` is in the node's frame, not the world's.
    #[default(true.into())]
    pub local_space: Setting<bool>,
    /// A cap on its speed, in m/s. 0 is none.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    pub max_speed: Setting<f32>,
    /// How many times the scene's gravity it falls with.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    #[default(1.0.into())]
    pub gravity_scale: Setting<f32>,
    /// Air slows it by this times the square of its air speed, in 1/m. A baseball has 0.0057. Wind acts only through it.
    #[reflect(min_value = 0.0, max_value = 1000.0, precision = 5)]
    pub drag: Setting<f32>,
    /// The radius of the ball that is swept, in m. 0 is a ray.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(0.05.into())]
    pub radius: Setting<f32>,
    /// Turn it off to pass through everything.
    #[default(true.into())]
    pub sweep: Setting<bool>,
    /// Without it, it stops at the first hit.
    pub should_bounce: Setting<bool>,
    /// The share of its speed into a surface that it gets back.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.6.into())]
    pub bounciness: Setting<f32>,
    /// The share of its speed along a surface that a bounce takes, and the friction coefficient of a slide.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.2.into())]
    pub friction: Setting<f32>,
    /// Whether a glancing bounce takes less speed than a steep one.
    pub angle_affects_friction: Setting<bool>,
    /// A hit that would rebound more slowly than this, in m/s, starts a slide.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(0.25.into())]
    pub min_bounce_speed: Setting<f32>,
    /// Sliding more slowly than this, in m/s, it stops where friction can hold it.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(0.05.into())]
    pub stop_speed: Setting<f32>,
    /// A longer tick is cut into steps of at most so many seconds.
    #[reflect(min_value = 0.001, max_value = 1.0)]
    #[default(0.05.into())]
    pub max_step: Setting<f32>,
    /// The most steps in a tick. The last takes all the time that is left.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    #[default(4.into())]
    pub max_iterations: Setting<u32>,
    /// How many bounces in a tick earn an extra step.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(1.into())]
    pub bounce_iterations: Setting<u32>,
    /// Whether it faces the way it flies.
    pub rotation_follows_velocity: Setting<bool>,
    /// With that, whether it turns in yaw only.
    pub rotation_remains_vertical: Setting<bool>,
    /// Keeps it in the plane with this normal, for a side-on game. Zero is none.
    pub plane_normal: Setting<Vec3>,
    /// The node that it homes on. One that a Weapon fires homes on what is locked instead.
    pub homing_target: Setting<Handle<Node>>,
    /// How hard it can steer, in m/s². 0 does not home.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    pub homing_acceleration: Setting<f32>,
    /// Seconds until it is removed. 0 is never, unless it leaves the world.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub lifetime: Setting<f32>,
    /// Whether its life ends when it stops.
    pub remove_when_stopped: Setting<bool>,
    /// In kg. It sets how hard it pushes dynamic bodies.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(0.1.into())]
    pub mass: Setting<f32>,
    /// The child that is seen. After a correction it eases to the true position.
    pub visual: Setting<Handle<Node>>,
    /// How fast it does so, per second.
    #[reflect(min_value = 0.1, max_value = 1000.0)]
    #[default(15.0.into())]
    pub visual_ease_rate: Setting<f32>,
    /// Whether a Weapon fires it into the pool, as a streak of light with no node. A pooled shot cannot home.
    pub pooled: Setting<bool>,
    /// Whether a Weapon shows its arc before it is fired.
    pub show_arc: Setting<bool>,
    /// Seconds that a Weapon waits after firing it, if that is longer than its own rate gives.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    pub reload_time: Setting<f32>,
    /// What it does to what it strikes, and how it looks and sounds.
    pub payload: Payload,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub shooter: Handle<Node>,
    pub overrides: Overrides,
    pub requests: Requests,
    /// `None` until its first tick.
    pub shot: Option<Shot>,
    pub launch: Option<Launch>,
    /// Where it last put the node. If the node is elsewhere, a script has moved it.
    pub placed_at: Vec3,
    pub age: f32,
    pub has_ended: bool,
    pub target_was_at: Option<Vec3>,
    pub easing: Easing,
    /// Empty between ticks.
    #[visit(skip)]
    pub events: Vec<ShotEvent>,
}

/// What scripts have asked for since its last tick.
#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Requests {
    pub velocity: Option<Vec3>,
    pub stop: bool,
    pub correction: Option<Vec3>,
    pub force: Vec3,
    /// Seconds to fly at once, to catch up with a copy that started earlier.
    pub catch_up: f32,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
pub(super) struct Launch {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// Launching it.
impl Projectile {
    /// Has it launch with this velocity in the world, whatever `velocity`, `initial_speed` and `local_space` say.
    /// They are left as they are, and each counts again once it is set.
    pub fn set_launch_velocity(&mut self, velocity: Vec3) {
        let overrides = &mut self.live.overrides;
        overrides.velocity.set(&self.velocity, if is_finite(velocity) { velocity } else { ZERO });
        overrides.initial_speed.set(&self.initial_speed, 0.0);
        overrides.local_space.set(&self.local_space, false);
    }

    /// The velocity in the world that it launches with, from a node with this rotation.
    pub fn launch_velocity(&self, rotation: Quat) -> Vec3 {
        let overrides = &self.live.overrides;
        let velocity = overrides.velocity.or(&self.velocity);
        let speed = overrides.initial_speed.or(&self.initial_speed);
        let given = if speed > 0.0 { direction(velocity) * speed } else { velocity };
        if overrides.local_space.or(&self.local_space) {
            rotation * given
        } else {
            given
        }
    }

    /// Names who fired it. It passes through them as it leaves.
    pub fn set_shooter(&mut self, shooter: Handle<Node>) {
        self.live.shooter = shooter;
    }

    /// Launches it afresh from where its node is, as its fields say.
    pub fn restart(&mut self) {
        let State { shooter, overrides, easing, .. } = std::mem::take(&mut *self.live);
        *self.live = State { shooter, overrides, easing, ..State::default() };
    }

    /// The record of its launch, once it has been launched.
    pub fn record(&self) -> Option<ShotRecord> {
        self.live.launch.map(|Launch { position, velocity }| ShotRecord { position, velocity, flight: self.flight() })
    }

    /// Becomes the shot in `record`, which was launched `elapsed` seconds ago. It catches up in its next tick.
    /// Its fields are left as they are, and each counts again once it is set.
    pub fn resume(&mut self, record: &ShotRecord, elapsed: f32) {
        self.restart();
        let ShotRecord { position, velocity, flight } = *record;
        let flight = flight.sane();
        macro_rules! take {
            ($($field:ident: $type:ty),*) => { $(self.live.overrides.$field.set(&self.$field, flight.$field);)* };
        }
        flight_fields!(take);
        self.live.launch = is_finite(position).then_some(Launch { position, velocity });
        self.live.requests.catch_up = elapsed.max(0.0);
    }
}

/// Changing its flight.
impl Projectile {
    /// Gives it a velocity in the world, and sets it flying if it had stopped.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.live.requests.velocity = Some(velocity);
        self.live.requests.stop = false;
    }

    /// Adds a force, in N, for the next tick only.
    pub fn add_force(&mut self, force: Vec3) {
        if is_finite(force) {
            self.live.requests.force += force;
        }
    }

    /// Holds it where it is, even in mid-air, until it is given a velocity or restarted.
    pub fn stop(&mut self) {
        self.live.requests.velocity = None;
        self.live.requests.stop = true;
    }

    /// Jumps to a corrected position, while the `visual` child eases there.
    pub fn correct(&mut self, position: Vec3) {
        self.live.requests.correction = is_finite(position).then_some(position);
    }

    /// Has it home on this node, or on none. `homing_target` is left as it is, and counts again once it is set.
    pub fn set_target(&mut self, target: Handle<Node>) {
        self.live.overrides.homing_target.set(&self.homing_target, target);
    }
}

/// Asking how it is.
impl Projectile {
    /// Who fired it, if anyone did.
    pub fn shooter(&self) -> Handle<Node> {
        self.live.shooter
    }

    /// Its velocity now, in m/s.
    pub fn current_velocity(&self) -> Vec3 {
        self.live.requests.velocity.or(self.live.shot.map(|shot| shot.velocity())).unwrap_or(ZERO)
    }

    /// The node that it homes on now: that of `homing_target` or of [`Self::set_target`], whichever was set last.
    pub fn current_target(&self) -> Handle<Node> {
        self.live.overrides.homing_target.or(&self.homing_target)
    }

    /// Whether it is sliding along a surface.
    pub fn is_sliding(&self) -> bool {
        self.live.shot.is_some_and(|shot| shot.is_sliding())
    }

    /// Whether it is at rest.
    pub fn is_stopped(&self) -> bool {
        let requests = &self.live.requests;
        requests.stop || (requests.velocity.is_none() && self.live.shot.is_some_and(|shot| shot.is_stopped()))
    }

    /// The settings that it flies by, as a plain value.
    pub fn flight(&self) -> Flight {
        let mut flight = Flight::default();
        macro_rules! read {
            ($($field:ident: $type:ty),*) => { $(flight.$field = self.live.overrides.$field.or(&self.$field);)* };
        }
        flight_fields!(read);
        flight.sane()
    }

    /// Where it will go in the next `seconds`, in the present wind and without homing.
    pub fn predict(&self, tick: &Tick, node: Handle<Node>, seconds: f32) -> Path {
        let pose = nodes::pose(tick.graph(), node);
        let velocity =
            if self.live.shot.is_some() { self.current_velocity() } else { self.launch_velocity(pose.rotation) };
        let record = ShotRecord { position: pose.position, velocity, flight: self.flight() };
        let mut path = Path::default();
        record.predict_into(&mut path, &Airspace::frozen(tick, self.filter(&record.flight, node)), seconds);
        path
    }

    /// For how many seconds its path is drawn before it is flown: its `lifetime`, up to a few.
    pub fn preview_seconds(&self) -> f32 {
        if *self.lifetime > 0.0 {
            self.lifetime.min(LONGEST_PREVIEW)
        } else {
            LONGEST_PREVIEW
        }
    }

    /// The faults that its own fields show, wherever it is, each with its cure.
    pub fn complaints(&self) -> impl Iterator<Item = &'static str> {
        let has_no_direction = (*self.initial_speed > 0.0 && *self.velocity == ZERO).then_some(
            "`initial_speed` has no direction, as `velocity` is zero, so it only drops. Set `velocity` to (0, 0, 1).",
        );
        let cannot_home = (*self.pooled && *self.homing_acceleration > 0.0)
            .then_some("a pooled shot cannot home. Turn off `pooled`, or set `homing_acceleration` to 0.");
        has_no_direction.into_iter().chain(cannot_home)
    }

    pub(super) fn filter(&self, flight: &Flight, node: Handle<Node>) -> Filter {
        flight.filter(node, self.live.shooter, self.live.age)
    }
}
