use crate::{
    motion::{damp_evenly, OwnMass},
    nodes,
    parts::{Rotors, Thruster},
    prelude::*,
    script::struct_editor,
};

/// Used when the rigid body's mass is no good, in kg.
const SPARE_MASS: f32 = 1.0;
/// Steering by mouse turns as hard as it can when the view is this many degrees aside.
const FULL_TURN_ERROR: f32 = 20.0;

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
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// Left, up and forward, in N per kg. Up is on top of what a hover takes.
    thrust: Vec3,
    /// Degrees to the left and forward.
    lean: Vec2,
    body_rest: Option<Quat>,
    mass: OwnMass,
}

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

    fn ramp_thrust(&mut self, input: Vec3, hover: f32, dt: f32) {
        let lift_range = if input.y > 0.0 { *self.max_lift - hover } else { hover - *self.min_lift };
        let most = Vec3::new(*self.max_forward, lift_range.max(0.0), *self.max_forward);
        let ramps = Vec3::new(*self.forward_ramp, *self.lift_ramp, *self.forward_ramp);
        self.live.thrust = Vec3::from_fn(|axis, _| match input[axis] {
            0.0 => 0.0,
            held => approach(self.live.thrust[axis], held * most[axis], ramps[axis] * dt),
        });
    }

    fn lean(&mut self, graph: &mut Graph, input: Vec2, dt: f32) {
        let (recovery, most) = (self.tilt_recovery.max(1e-4), *self.max_tilt);
        let before = self.live.lean;
        let lean = before + (input * *self.tilt_rate / recovery - before) * ease(recovery, dt);
        self.live.lean = lean.map(|lean| if lean.abs() < 1e-4 { 0.0 } else { lean.clamp(-most, most) });
        if let Ok(model) = graph.try_get_node_mut(*self.body) {
            let rest = *self.live.body_rest.get_or_insert(**model.local_transform().rotation());
            let rotation = Angles::new(0.0, -self.live.lean.y, -self.live.lean.x).rotation() * rest;
            if **model.local_transform().rotation() != rotation && !model.is_rigid_body() {
                model.set_rotation(rotation);
            }
        }
    }
}

impl ScriptTrait for Drone {}

impl Part for Drone {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Flies, HINTS);
        self.live.body_rest.take_if(|_| tick.was_put_back());
        self.spin.start(&mut tick.scene.graph);
        self.live.mass.get(tick, ZERO, SPARE_MASS);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            (self.live.thrust, self.live.lean) = (ZERO, Vec2::zeros());
        }
        self.pawn.set_view_leads(*self.steer_by_mouse && self.pawn.is_possessed());
        let (pose, gravity, dt) = (tick.pose(), tick.gravity(), tick.dt);
        let (wind, (slide, turn)) = (tick.wind_at(pose.position), self.slide_and_turn(pose.angles().yaw));
        let input = Vec3::new(slide, self.pawn.intent().movement.y, self.pawn.intent().movement.z);
        let Some(mass) = self.live.mass.get(tick, ZERO, SPARE_MASS) else { return };
        let graph = &mut tick.scene.graph;
        let Some(body) = nodes::dynamic_body_mut(graph, tick.node) else { return };

        let hover = -gravity.y * body.gravity_scale();
        if turn != 0.0 {
            body.apply_torque(UP * (turn * self.turn_acceleration.to_radians() * mass.inertia.m22));
            body.wake_up();
        }
        if wind != ZERO {
            // Damping is its drag through still air. This makes that the drag through the wind.
            body.apply_force(wind * (body.lin_damping() * mass.kilograms));
            body.wake_up();
        }
        let blown = wind * body.lin_damping();
        self.ramp_thrust(input, hover, dt);
        let thrust = self.live.thrust + UP * hover;
        for (node, per_kilogram) in
            [*self.side_thruster, *self.up_thruster, *self.forward_thruster].into_iter().zip(thrust.iter())
        {
            if let Ok(thruster) = graph.try_get_script_of_mut::<Thruster>(node) {
                *thruster.strength = per_kilogram * mass.kilograms;
            }
        }
        if self.pawn.is_resting() && self.live.lean == Vec2::zeros() {
            return;
        }
        damp_evenly(
            tick,
            mass,
            pose.rotation * self.live.thrust + blown,
            UP * (turn * self.turn_acceleration.to_radians()),
        );
        self.lean(&mut tick.scene.graph, Vec2::new(input.x, input.z), dt);
        self.spin.spin(tick, if hover.abs() > 0.1 { thrust.norm() / hover.abs() } else { 1.0 + thrust.norm() / 10.0 });
        self.pawn.show("Speed", self.pawn.velocity().norm(), "m/s");
        self.pawn.show("Height", pose.position.y, "m");
        self.pawn.show("Thrust", thrust.norm() * mass.kilograms, "N");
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
