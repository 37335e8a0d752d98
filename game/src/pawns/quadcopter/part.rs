//! What the kit and the editor call.

use super::{
    controller::Conditions,
    mixer::{rotors_of, Mixer},
    FlightMode, Quadcopter,
};
use pawnkit::{
    motion::{BodyMotion, Mass, OwnMass},
    nodes,
    parts::{spin_model, tune},
    prelude::*,
    script::enum_editor,
};

/// Used when the rigid body's mass is no good, in kg.
const SPARE_MASS: f32 = 1.0;
/// It needs so many times its weight in lift, to have some left to steer with.
const RESERVE: f32 = 1.2;
/// How fast a rotor's model turns at full thrust, in degrees a second.
const FULL_SPIN: f32 = 3400.0;

const HINTS: &[Hint] = &[
    Hint::new("Forward, back", &[Action::MOVE_FORWARD, Action::MOVE_BACK]),
    Hint::new("Turn", &[Action::MOVE_LEFT, Action::MOVE_RIGHT]),
    Hint::new("Hold to slide instead", &[Action::SPRINT]),
    Hint::new("Climb, sink", &[Action::LIFT_UP, Action::LIFT_DOWN]),
    Hint::new("Look", &[Action::LOOK]),
];

impl Quadcopter {
    /// Returns the torque with which the rotors twist the body, in its frame.
    fn run_motors(&mut self, mass: &Mass, (lift, torque): (f32, Vec3), catching_up: f32) -> Vec3 {
        let mixer = Mixer::new(&self.live.rotors, mass.centre, *self.rotor_torque);
        let wanted = mixer.mix(&self.live.rotors, lift, torque, *self.rotor_thrust);
        for rotor in &mut self.live.rotors {
            rotor.thrust += (wanted(rotor) - rotor.thrust) * catching_up;
        }
        self.throttle.set(self.live.rotors.iter().map(|rotor| (rotor.node, rotor.thrust)));
        self.live.rotors.iter().map(|rotor| rotor.axis * (rotor.twist * rotor.thrust * *self.rotor_torque)).sum()
    }

    fn check_rotors(&self, check: &mut Check) {
        let Some(mass) = Mass::of(check.graph, check.node) else { return };
        let rotors = rotors_of(check.graph, check.node);
        let Some(lift) = Mixer::new(&rotors, mass.centre, *self.rotor_torque).most_lift(&rotors, *self.rotor_thrust)
        else {
            return check.fault(format_args!(
                "its {} rotors cannot balance it. Put four or more Thrusters round its origin, pushing up.",
                rotors.len()
            ));
        };
        let scale = nodes::dynamic_body(check.graph, check.node).map_or(1.0, |body| body.gravity_scale());
        let weight = mass.kilograms * check.graph.physics.gravity.norm() * scale;
        check.require(
            lift >= weight * RESERVE,
            format_args!(
                "it is too heavy for its rotors: it weighs {weight:.1} N, and they lift {lift:.1} N. \
                Raise `rotor_thrust` past {:.1}, or lower its mass.",
                weight * RESERVE * self.rotor_thrust.max(f32::EPSILON) / lift.max(f32::EPSILON)
            ),
        );
    }
}

impl ScriptTrait for Quadcopter {}

impl Part for Quadcopter {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Flies, HINTS);
        self.live.mass.get(tick, ZERO, SPARE_MASS);
        if self.live.rotors.is_empty() || tick.was_put_back() {
            self.live.rotors = rotors_of(tick.graph(), tick.node);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        let mass = self.live.mass.get(tick, ZERO, SPARE_MASS);
        let Some(motion) = mass.and_then(|mass| BodyMotion::of(tick, mass)) else { return };
        if self.pawn.was_teleported() {
            self.let_go_of_place();
        }
        self.live.rotors.retain(|rotor| tick.graph().is_valid_handle(rotor.node));
        let gravity = tick.gravity_at(motion.centre());
        self.pawn.tip_view_against(gravity, tick.dt);
        // Damping is its drag through still air.
        let damping = nodes::dynamic_body(tick.graph(), tick.node).map_or(0.0, |body| body.lin_damping());
        let wind = tick.wind_at(motion.centre());
        let around = Conditions {
            gravity: gravity * motion.gravity_scale,
            drag: (wind - motion.velocity) * damping,
            dt: tick.dt,
        };
        let demands = self.demands(&motion, around);
        // It is put down with its motors running.
        let is_new =
            self.pawn.was_teleported() || self.live.rotors.iter().all(|it| self.throttle.thrust_of(it.node).is_none());
        let catching_up = if is_new { 1.0 } else { ease(1.0 / self.motor_lag.max(f32::EPSILON), tick.dt) };
        let twist = self.run_motors(&motion.mass, demands, catching_up);
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, tick.node) {
            body.apply_torque(motion.pose.rotation * twist);
            body.apply_force(wind * (damping * motion.mass.kilograms));
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        for rotor in &self.live.rotors {
            // Thrust grows with the square of a rotor's speed.
            let pace = (rotor.thrust / self.rotor_thrust.max(f32::EPSILON)).sqrt();
            for index in 0..graph.try_get_node(rotor.node).map_or(0, |node| node.children().len()) {
                let child = graph[rotor.node].children()[index];
                if graph[child].is_mesh() {
                    spin_model(graph, child, UP, -rotor.twist * pace * FULL_SPIN * tick.dt);
                }
                tune(graph, child, 0.5 + 1.8 * pace, 0.16 * pace);
            }
        }
        let mode = match self.mode() {
            FlightMode::Position => "Position",
            FlightMode::Angle => "Angle",
            FlightMode::Rate => "Rate",
        };
        self.pawn.show("Speed", self.pawn.velocity().norm(), "m/s");
        self.pawn.show("Height", tick.pose().position.y, "m");
        self.pawn.show("Thrust", self.thrusts().map(|(_, newtons)| newtons).sum(), "N");
        self.pawn.show_as("Mode", 0.0, mode);
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        OwnMass::check(check, SPARE_MASS);
        self.check_rotors(check);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        self.pawn.gizmos(gizmos);
        let pose = gizmos.pose();
        for rotor in rotors_of(gizmos.graph, gizmos.node) {
            gizmos.color = if rotor.twist > 0.0 { Color::GREEN } else { Color::RED };
            gizmos.circle(pose.point(rotor.place), pose.rotation * rotor.axis, rotor.place.norm() / 2.0);
        }
    }

    fn editors(editors: &Editors) {
        enum_editor::<FlightMode>(editors);
    }
}
