use crate::{
    motion::{CharacterMovement, GroundMovement, Stride},
    parts::{add_gait_machine, replay},
    prelude::*,
    projectile::Weapon,
    script::struct_editor,
};
use fyrox::{generic_animation::machine::Parameter, scene::animation::absm::AnimationBlendingStateMachine};

/// How fast the eyes sink and rise in a crouch, per second.
const CROUCH_RATE: f32 = 14.0;

/// Metres from one footfall to the next.
const PACE: f32 = 1.8;

/// A walking figure, seen from its eyes or from behind.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "90e6a2f5-d348-4b17-ac93-5f1b7e08c2d6")]
#[visit(optional)]
pub struct Character {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// How it walks and jumps.
    #[component(include)]
    pub movement: CharacterMovement,
    /// How fast the body turns towards where it walks, in degrees a second, unless it follows the view.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(720.0.into())]
    pub turn_rate: Setting<f32>,
    /// How fast the view catches up after a step, per second. Lower it for a softer climb.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    #[default(12.0.into())]
    pub step_smoothing: Setting<f32>,
    /// Its model, which steps are smoothed for too.
    pub body: Setting<Handle<Node>>,
    /// An Animation Blending State Machine, which is given `speed`, `direction`, `velocity`, `moving`, `grounded` and `crouched`.
    /// Unset or disabled, one is made from the model's clips named idle, walk or run, jump, crouch and sneak.
    pub state_machine: Setting<Handle<Node>>,
    /// A Sound that is played at each footfall, if any.
    pub footstep: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// How far the drawn height is behind the true one, after steps.
    step_lag: f32,
    eye_drop: f32,
    /// Footfalls so far. Its whole part tells left from right.
    paces: f32,
    /// The placed heights of the head and the model.
    rest_heights: Option<[f32; 2]>,
    /// The state machine that it made for its model, if it did.
    made_machine: Handle<Node>,
}

const HINTS: &[Hint] = &[
    Hint::new("Walk", &Action::MOVE),
    Hint::new("Look", &[Action::LOOK]),
    Hint::new("Jump", &[Action::JUMP]),
    Hint::new("Sprint", &[Action::SPRINT]),
    Hint::new("Crouch", &[Action::CROUCH]),
];

const ARMED_HINTS: &[Hint] = &[
    HINTS[0],
    HINTS[1],
    HINTS[2],
    HINTS[3],
    HINTS[4],
    Hint::new("Fire", &[Action::FIRE]),
    Hint::new("Next weapon", &[Action::NEXT_WEAPON]),
];

impl Character {
    fn facing(&self, rotation: Quat, walk: Vec3, dt: f32) -> Quat {
        if *self.pawn.use_controller_yaw || walk == ZERO {
            return rotation;
        }
        let body = Angles::of(rotation);
        let to_go = wrap_degrees(Angles::facing(walk).yaw - body.yaw);
        if to_go.abs() < 1e-3 {
            return rotation;
        }
        Angles { yaw: body.yaw + approach(0.0, to_go, *self.turn_rate * dt), ..body }.rotation()
    }

    fn smooth_heights(&mut self, graph: &mut Graph, stepped: f32, dt: f32) {
        let (state, most) = (&mut *self.live, *self.movement.ground.step_height * 2.0);
        state.step_lag = (state.step_lag - stepped).clamp(-most, most) * (1.0 - ease(*self.step_smoothing, dt));
        state.eye_drop += (self.movement.lowered_by() - state.eye_drop) * ease(CROUCH_RATE, dt);
        let parts = [*self.pawn.head, *self.body];
        let height =
            |part: Handle<Node>| graph.try_get_node(part).map_or(0.0, |part| part.local_transform().position().y);
        let rest = *state.rest_heights.get_or_insert_with(|| parts.map(height));
        for (part, y) in parts.into_iter().zip([rest[0] + state.step_lag - state.eye_drop, rest[1] + state.step_lag]) {
            if let Ok(part) = graph.try_get_node_mut(part) {
                let position = **part.local_transform().position();
                if (position.y - y).abs() > 1e-6 && !part.is_rigid_body() {
                    part.set_position(Vec3::new(position.x, y, position.z));
                }
            }
        }
    }

    fn sound_footfalls(&mut self, graph: &mut Graph, distance: f32) {
        if self.movement.ground.is_grounded() {
            let before = self.live.paces as u32;
            self.live.paces = (self.live.paces + distance / PACE) % 2.0;
            if self.live.paces as u32 != before {
                replay(graph, *self.footstep, 0.95 + 0.1 * before as f32);
            }
        }
    }

    fn animate(&self, graph: &mut Graph, local_velocity: Vec3) {
        let Ok(machine) = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(*self.state_machine) else {
            return;
        };
        let speed = local_velocity.norm();
        let parameters = [
            ("speed", Parameter::Weight(speed)),
            ("direction", Parameter::Weight(Angles::facing(local_velocity).yaw)),
            ("velocity", Parameter::SamplingPoint(local_velocity.xz())),
            ("moving", Parameter::Rule(speed > 0.2)),
            ("grounded", Parameter::Rule(self.movement.ground.is_grounded())),
            ("crouched", Parameter::Rule(self.movement.lowered_by() > 0.0)),
        ];
        for (name, value) in parameters {
            machine.machine_mut().get_value_mut_silent().set_parameter(name, value);
        }
    }
}

impl ScriptTrait for Character {}

impl Part for Character {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        let is_armed = tick.graph().traverse_iter(tick.node).any(|(_, node)| node.has_script::<Weapon>());
        self.pawn.declare(Handling::Walks, if is_armed { ARMED_HINTS } else { HINTS });
        if tick.was_put_back() {
            self.live.rest_heights = None;
            tick.scene.graph.remove_nodes(&[self.live.made_machine]);
        }
        // The stock machine is disabled along with the stock model.
        let is_disabled = crate::nodes::lineage(tick.graph(), *self.state_machine)
            .take_while(|&node| node != tick.node)
            .any(|node| !tick.graph()[node].is_enabled());
        if is_disabled || !tick.graph().is_valid_handle(*self.state_machine) {
            *self.state_machine = add_gait_machine(&mut tick.scene.graph, *self.body).unwrap_or_default();
            self.live.made_machine = *self.state_machine;
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.pawn.was_teleported() {
            self.movement.stop();
            self.live.step_lag = 0.0;
        }
        let intent = self.pawn.intent();
        let stride = Stride {
            direction: match horizontal(intent.movement) {
                still if still == ZERO => ZERO,
                way => Angles::from_yaw(self.pawn.control_rotation().yaw).rotation() * way,
            },
            sprint: intent.is_held(Action::SPRINT),
            crouch: intent.is_held(Action::CROUCH),
            jump: intent.was_pressed(Action::JUMP),
        };
        let rotation = self.facing(tick.pose().rotation, stride.direction, tick.dt);
        let moved = self.movement.step(tick, stride, rotation);
        if self.pawn.is_resting() && moved.offset == ZERO {
            return;
        }
        let velocity = horizontal(moved.offset) / tick.dt;
        self.smooth_heights(&mut tick.scene.graph, moved.stepped, tick.dt);
        self.animate(&mut tick.scene.graph, rotation.inverse() * velocity);
        self.sound_footfalls(&mut tick.scene.graph, horizontal(moved.offset).norm());
        self.pawn.show("Speed", velocity.norm(), "m/s");
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        let turned = self.movement.after_physics(tick);
        self.pawn.turn_view(turned);
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        self.movement.check(check);
        check.optional_child("body", *self.body);
        check.optional_node("state_machine", *self.state_machine, "an Animation Blending State Machine", |node| {
            node.is_absm()
        });
        check.optional_node("footstep", *self.footstep, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let (feet, ground) = (gizmos.pose().position, &self.movement.ground);
        gizmos.capsule(ground.shape(feet));
        gizmos.circle(feet + UP * *ground.step_height, UP, *ground.radius * 1.5);
        self.pawn.gizmos(gizmos);
    }

    fn editors(editors: &Editors) {
        struct_editor::<CharacterMovement>(editors);
        struct_editor::<GroundMovement>(editors);
    }
}
