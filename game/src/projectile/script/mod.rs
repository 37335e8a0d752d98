mod upkeep;

use super::{payload::passes, shot::News, world::World, Flight, Path, Payload, Shot, ShotRecord};
use crate::{math::is_finite, nodes, prelude::*, script::struct_editor};

/// Calls a macro with the fields that a [`Flight`] has too.
macro_rules! flight_fields {
    ($then:ident) => {
        $then!(
            max_speed,
            gravity_scale,
            drag,
            radius,
            sweep,
            should_bounce,
            bounciness,
            friction,
            angle_affects_friction,
            min_bounce_speed,
            stop_speed,
            max_step,
            max_iterations,
            bounce_iterations,
            plane_normal
        )
    };
}

/// Flies the node that it is on. It needs no rigid body, and leaves a dynamic one alone.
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
    /// The node that it homes on. A Weapon sets it to what is locked.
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
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    shot: Option<Shot>,
    /// Where it last put the node. If the node is elsewhere, a script has moved it.
    placed_at: Vec3,
    launch: Option<[Vec3; 2]>,
    new_velocity: Option<Vec3>,
    wants_stop: bool,
    /// Seconds to fly at once, to catch up with a copy that started earlier.
    behind_by: f32,
    correction: Option<Vec3>,
    force: Vec3,
    shooter: Handle<Node>,
    age: f32,
    has_ended: bool,
    cruise_speed: f32,
    target_was_at: Option<Vec3>,
    visual_offset: Vec3,
    visual_rest: Option<Vec3>,
    #[visit(skip)]
    news: Vec<News>,
}

impl Projectile {
    /// Its velocity now, in m/s.
    pub fn current_velocity(&self) -> Vec3 {
        self.live.new_velocity.or(self.live.shot.map(|shot| shot.velocity())).unwrap_or(ZERO)
    }

    /// Gives it a velocity in the world, and sets it flying if it had stopped.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        (self.live.new_velocity, self.live.wants_stop) = (Some(velocity), false);
    }

    /// Adds a force, in N, for the next tick only.
    pub fn add_force(&mut self, force: Vec3) {
        if is_finite(force) {
            self.live.force += force;
        }
    }

    /// Holds it where it is, even in mid-air, until it is given a velocity or restarted.
    pub fn stop(&mut self) {
        (self.live.new_velocity, self.live.wants_stop) = (None, true);
    }

    /// Launches it afresh from where its node is, as its fields say.
    pub fn restart(&mut self) {
        *self.live = State { shooter: self.live.shooter, visual_rest: self.live.visual_rest, ..State::default() };
    }

    /// Whether it is sliding along a surface.
    pub fn is_sliding(&self) -> bool {
        self.live.shot.is_some_and(|shot| shot.is_sliding())
    }

    /// Whether it is at rest.
    pub fn is_stopped(&self) -> bool {
        self.live.wants_stop
            || (self.live.new_velocity.is_none() && self.live.shot.is_some_and(|shot| shot.is_stopped()))
    }

    /// Names who fired it. It passes through them as it leaves.
    pub fn set_shooter(&mut self, shooter: Handle<Node>) {
        self.live.shooter = shooter;
    }

    /// Jumps to a corrected position, while the `visual` child eases there.
    pub fn correct(&mut self, position: Vec3) {
        self.live.correction = is_finite(position).then_some(position);
    }

    /// The record of its launch, once it has been launched.
    pub fn record(&self) -> Option<ShotRecord> {
        self.live.launch.map(|[position, velocity]| ShotRecord { position, velocity, flight: self.flight() })
    }

    /// Becomes the shot in `record`, which was launched `elapsed` seconds ago. It catches up in its next tick.
    pub fn resume(&mut self, record: &ShotRecord, elapsed: f32) {
        self.restart();
        self.set_flight(record.flight.sane());
        self.live.launch = is_finite(record.position).then_some([record.position, record.velocity]);
        self.live.behind_by = elapsed.max(0.0);
    }

    /// Where it will go in the next `seconds`, in the present wind and without homing.
    pub fn predict(&self, tick: &Tick, node: Handle<Node>, seconds: f32) -> Path {
        let pose = nodes::pose(tick.graph(), node);
        let velocity =
            if self.live.shot.is_some() { self.current_velocity() } else { self.launch_velocity(pose.rotation) };
        let mut path = Path::default();
        let record = ShotRecord { position: pose.position, velocity, flight: self.flight() };
        record.predict_into(&mut path, &World::frozen(tick, self.filter(node)), seconds);
        path
    }

    /// Its settings as a plain value.
    pub fn flight(&self) -> Flight {
        macro_rules! read { ($($field:ident),*) => { Flight { $($field: *self.$field),* } }; }
        flight_fields!(read).sane()
    }

    pub(super) fn launch_velocity(&self, rotation: Quat) -> Vec3 {
        let given =
            if *self.initial_speed > 0.0 { direction(*self.velocity) * *self.initial_speed } else { *self.velocity };
        if *self.local_space {
            rotation * given
        } else {
            given
        }
    }

    fn set_flight(&mut self, flight: Flight) {
        macro_rules! write { ($($field:ident),*) => { { $(*self.$field = flight.$field;)* } }; }
        flight_fields!(write);
    }

    fn filter(&self, node: Handle<Node>) -> Filter {
        passes(node, self.live.shooter, *self.should_bounce, self.live.age)
    }

    /// The faults that its own fields show, wherever it is.
    pub(super) fn complaints(&self) -> impl Iterator<Item = &'static str> {
        let faults = [
            (*self.initial_speed > 0.0 && *self.velocity == ZERO, "`initial_speed` has no direction, as `velocity` is zero, so it only drops. Set `velocity` to (0, 0, 1)."),
            (*self.pooled && *self.homing_acceleration > 0.0, "a pooled shot cannot home. Turn off `pooled`, or set `homing_acceleration` to 0."),
        ];
        faults.into_iter().filter_map(|(is_at_fault, complaint)| is_at_fault.then_some(complaint))
    }
}

impl ScriptTrait for Projectile {}

impl Part for Projectile {
    const PHASE: Phase = Phase::Projectiles;

    fn tick(&mut self, tick: &mut Tick) {
        self.fly(tick);
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        self.remove_if_ended(tick);
    }

    fn check(&self, check: &mut Check) {
        check.optional_child("visual", *self.visual);
        check.optional_node("homing_target", *self.homing_target, "a node to home on, or clear the field", |_| true);
        let is_dynamic = nodes::dynamic_body(check.graph, check.node).is_some();
        check.require(
            !is_dynamic,
            "physics moves this dynamic body, so the script leaves it alone. Put it on a Pivot or a kinematic body.",
        );
        self.complaints().for_each(|complaint| check.fault(complaint));
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        let record = ShotRecord {
            position: pose.position,
            velocity: self.launch_velocity(pose.rotation),
            flight: self.flight(),
        };
        gizmos.capsule(Capsule::ball(pose.position, *self.radius));
        record.draw(gizmos, Filter::ignoring(gizmos.node), *self.lifetime);
    }

    fn editors(editors: &Editors) {
        struct_editor::<Payload>(editors);
    }
}
