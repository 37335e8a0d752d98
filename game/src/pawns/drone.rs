use pawnkit::{
    motion::{damp_evenly, Mass, OwnMass},
    nodes,
    parts::{Rotors, Throttle, Thruster},
    prelude::*,
    projectile::Weapon,
    script::struct_editor,
};

/// Used when the rigid body's mass is no good, in kg.
const SPARE_MASS: f32 = 1.0;
/// Steering by mouse turns as hard as it can when the view is this many degrees aside.
const FULL_TURN_ERROR: f32 = 20.0;
/// Stands in for a `tilt_recovery` of 0, per second.
const LEAST_RECOVERY: f32 = 1e-4;
/// A smaller lean than this, in degrees, is none.
const LEVEL: f32 = 1e-4;
/// With less weight than this, in N per kg, its rotors idle as they would in a hover, and work twice as hard at that thrust.
const WEIGHTLESS: f32 = 0.1;
const WEIGHTLESS_THRUST: f32 = 10.0;

/// A rigid body that only thrusters and torque move. Thrust is given per kilogram, so it suits any mass.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "17b3c4e9-0f62-48da-95c1-a6e8d72b40f3")]
#[visit(optional)]
pub struct Drone {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// The child with the Thruster that holds it up.
    pub up_thruster: Setting<Handle<Node>>,
    /// The child with the Thruster that pushes it forward.
    pub forward_thruster: Setting<Handle<Node>>,
    /// A child with a Thruster that pushes left. With one, and `steer_by_mouse`, left and right slide it sideways.
    pub side_thruster: Setting<Handle<Node>>,
    /// Whether it turns to face where the player looks.
    pub steer_by_mouse: Setting<bool>,
    /// How fast held lift changes the thrust, in N/s per kg.
    #[reflect(min_value = 0.01, max_value = 100000.0)]
    #[default(200.0.into())]
    pub lift_ramp: Setting<f32>,
    /// The up thrust with down held, in N per kg. Below 0 it pushes down.
    #[reflect(min_value = -10000.0, max_value = 10000.0)]
    #[default((-20.0).into())]
    pub min_lift: Setting<f32>,
    /// The up thrust with up held, in N per kg. It climbs only if this is above gravity.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(20.0.into())]
    pub max_lift: Setting<f32>,
    /// How fast held forward or back changes the thrust, in N/s per kg.
    #[reflect(min_value = 0.01, max_value = 100000.0)]
    #[default(50.0.into())]
    pub forward_ramp: Setting<f32>,
    /// The most forward or sideways thrust, in N per kg. Over the linear damping, it is the top speed in m/s.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(20.0.into())]
    pub max_forward: Setting<f32>,
    /// In degrees a second, per second. Over the angular damping it is the top rate; raise both for crisper turns.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    #[default(92.6.into())]
    pub turn_acceleration: Setting<f32>,
    /// The model that leans. The rigid body stays level.
    pub body: Setting<Handle<Node>>,
    /// How fast the model leans into its input, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(100.0.into())]
    pub tilt_rate: Setting<f32>,
    /// The most that it leans, in degrees.
    #[reflect(min_value = 0.0, max_value = 89.0)]
    #[default(30.0.into())]
    pub max_tilt: Setting<f32>,
    /// How fast it comes level, per second, times its lean.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(1.0.into())]
    pub tilt_recovery: Setting<f32>,
    /// Its rotors and their hum.
    pub spin: Rotors,
    #[reflect(hidden)]
    live: Live<State>,
    #[component(include)]
    #[reflect(hidden)]
    throttle: Live<Throttle>,
    #[reflect(hidden)]
    shown: Live<Shown>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// Left, up and forward, in N per kg. Up is on top of what a hover takes.
    thrust: Vec3,
    /// What a hover takes, in N per kg.
    hover: f32,
    /// What is held: left, up and forward, each from -1 to 1.
    input: Vec3,
    kilograms: f32,
    mass: OwnMass,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct Shown {
    /// Degrees to the left and forward.
    lean: Vec2,
    placed_rotation: Option<Quat>,
}

/// The last is only for a drone with a weapon.
const HINTS: &[Hint] = &[
    Hint::new("Forward, back", &[Action::MOVE_FORWARD, Action::MOVE_BACK]),
    Hint::new("Turn", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Climb, sink", &[Action::LIFT_UP, Action::LIFT_DOWN]),
    Hint::new("Look", &[Action::LOOK]),
    Hint::new("Fire", &[Action::FIRE]),
];

impl Drone {
    /// Splits the sideways input into a slide and a turn.
    fn slide_and_turn(&self, yaw: f32) -> (f32, f32) {
        let sideways = self.pawn.intent().movement.x;
        if !*self.steer_by_mouse || !self.pawn.is_possessed() {
            return (0.0, sideways);
        }
        let to_view = wrap_degrees(self.pawn.control_rotation().yaw - yaw) / FULL_TURN_ERROR;
        (if self.side_thruster.is_some() { sideways } else { 0.0 }, to_view.clamp(-1.0, 1.0))
    }

    fn ramp_thrust(&mut self, dt: f32) {
        let State { thrust, hover, input, .. } = *self.live;
        let lift_range = if input.y > 0.0 { *self.max_lift - hover } else { hover - *self.min_lift };
        let most = Vec3::new(*self.max_forward, lift_range.max(0.0), *self.max_forward);
        let ramps = Vec3::new(*self.forward_ramp, *self.lift_ramp, *self.forward_ramp);
        self.live.thrust = Vec3::from_fn(|axis, _| match input[axis] {
            0.0 => 0.0,
            held => approach(thrust[axis], held * most[axis], ramps[axis] * dt),
        });
    }

    /// Left, up and forward, in N per kg.
    fn whole_thrust(&self) -> Vec3 {
        self.live.thrust + UP * self.live.hover
    }

    fn set_throttle(&mut self) {
        let newtons = self.whole_thrust() * self.live.kilograms;
        let thrusters = [*self.side_thruster, *self.up_thruster, *self.forward_thruster];
        self.throttle.set(thrusters.into_iter().zip(newtons.iter().copied()));
    }

    /// Gives the body all that its thrusters do not: its turn, in radians a second per second, and the wind.
    fn turn_and_drift(&self, tick: &mut Tick, mass: Mass, turn_acceleration: f32) {
        let pose = tick.pose();
        let wind = tick.wind_at(pose.position);
        let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) else { return };
        if turn_acceleration != 0.0 {
            body.apply_torque(UP * (turn_acceleration * mass.inertia.m22));
            body.wake_up();
        }
        if wind != ZERO {
            // Damping is its drag through still air. This makes that the drag through the wind.
            body.apply_force(wind * (body.lin_damping() * mass.kilograms));
            body.wake_up();
        }
        let acceleration = pose.rotation * self.live.thrust + wind * body.lin_damping();
        damp_evenly(tick, mass, acceleration, UP * turn_acceleration);
    }

    fn lean(&mut self, graph: &mut Graph, dt: f32) {
        let recovery = self.tilt_recovery.max(LEAST_RECOVERY);
        let most = *self.max_tilt;
        let shown = &mut *self.shown;
        let lean = shown.lean + (self.live.input.xz() * *self.tilt_rate / recovery - shown.lean) * ease(recovery, dt);
        shown.lean = lean.map(|lean| if lean.abs() < LEVEL { 0.0 } else { lean.clamp(-most, most) });
        let Ok(model) = graph.try_get_node_mut(*self.body) else { return };
        let placed = *shown.placed_rotation.get_or_insert(**model.local_transform().rotation());
        let rotation = Angles::new(0.0, -shown.lean.y, -shown.lean.x).rotation() * placed;
        if **model.local_transform().rotation() != rotation && !model.is_rigid_body() {
            model.set_rotation(rotation);
        }
    }

    /// How hard its rotors work: 1 in a hover.
    fn effort(&self) -> f32 {
        let thrust = self.whole_thrust().norm();
        let weight = self.live.hover.abs();
        if weight > WEIGHTLESS {
            thrust / weight
        } else {
            1.0 + thrust / WEIGHTLESS_THRUST
        }
    }
}

impl ScriptTrait for Drone {}

impl Part for Drone {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        let is_armed = tick.graph().traverse_iter(tick.node).any(|(_, node)| node.has_script::<Weapon>());
        self.pawn.declare(Handling::Flies, if is_armed { HINTS } else { &HINTS[..HINTS.len() - 1] });
        self.live.mass.get(tick, ZERO, SPARE_MASS);
        if tick.was_put_back() {
            self.shown.placed_rotation = None;
        }
        if tick.is_presented() {
            self.spin.start(&mut tick.scene.graph);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.live.thrust = ZERO;
        }
        self.pawn.set_view_leads(*self.steer_by_mouse && self.pawn.is_possessed());
        let Some(mass) = self.live.mass.get(tick, ZERO, SPARE_MASS) else { return };
        let Some(body) = nodes::dynamic_body(tick.graph(), tick.node) else { return };
        let movement = self.pawn.intent().movement;
        let (slide, turn) = self.slide_and_turn(tick.pose().angles().yaw);
        self.live.input = Vec3::new(slide, movement.y, movement.z);
        self.live.hover = -tick.gravity_at(tick.pose().point(mass.centre)).y * body.gravity_scale();
        self.live.kilograms = mass.kilograms;
        self.ramp_thrust(tick.dt);
        self.set_throttle();
        self.turn_and_drift(tick, mass, turn * self.turn_acceleration.to_radians());
    }

    fn present(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.shown.lean = Vec2::zeros();
        }
        if self.pawn.is_resting() && self.shown.lean == Vec2::zeros() {
            return;
        }
        self.lean(&mut tick.scene.graph, tick.dt);
        self.spin.spin(tick, self.effort());
        self.pawn.show("Speed", self.pawn.velocity().norm(), "m/s");
        self.pawn.show("Height", tick.pose().position.y, "m");
        self.pawn.show("Thrust", self.whole_thrust().norm() * self.live.kilograms, "N");
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        OwnMass::check(check, SPARE_MASS);
        check.child_with::<Thruster>("up_thruster", *self.up_thruster, "Thruster");
        check.child_with::<Thruster>("forward_thruster", *self.forward_thruster, "Thruster");
        if self.side_thruster.is_some() {
            check.child_with::<Thruster>("side_thruster", *self.side_thruster, "Thruster");
        }
        let is_shared = self.up_thruster.is_some() && *self.up_thruster == *self.forward_thruster;
        check.require(!is_shared, "`up_thruster` and `forward_thruster` are the same node. Pick one for each.");
        check.optional_child("body", *self.body);
        check.ordered(("min_lift", *self.min_lift), ("max_lift", *self.max_lift));
        let weight = nodes::dynamic_body(check.graph, check.node)
            .map_or(0.0, |body| -check.graph.physics.gravity.y * body.gravity_scale());
        check.require(
            *self.max_lift > weight,
            format_args!(
                "`max_lift` ({}) is not above gravity, so it cannot climb. Raise it past {weight}.",
                *self.max_lift
            ),
        );
        self.spin.check(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        self.pawn.gizmos(gizmos);
    }

    fn editors(editors: &Editors) {
        struct_editor::<Rotors>(editors);
    }
}
