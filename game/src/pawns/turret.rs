use pawnkit::{
    control::Command,
    nodes,
    parts::{tune, turn_part},
    prelude::*,
};

/// A gun that turns towards its pawn's view at a limited rate. It stands alone, or as the child of a vehicle.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "79e1b4d3-0a56-4c82-9f7e-c8253d6a0b91")]
#[visit(optional)]
pub struct Turret {
    /// How it is possessed and how it looks around.
    #[component(include)]
    pub pawn: Pawn,
    /// The child that turns left and right.
    pub mount: Setting<Handle<Node>>,
    /// The child of that which tips up and down, and holds the Weapon.
    pub barrel: Setting<Handle<Node>>,
    /// How fast each turns, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 100000.0)]
    #[default(90.0.into())]
    pub turn_rate: Setting<f32>,
    /// How far the barrel can point down, in degrees below 0.
    #[reflect(min_value = -90.0, max_value = 90.0)]
    #[default((-12.0).into())]
    pub min_elevation: Setting<f32>,
    /// How far it can point up, in degrees.
    #[reflect(min_value = -90.0, max_value = 90.0)]
    #[default(65.0.into())]
    pub max_elevation: Setting<f32>,
    /// A static body that makes it solid. On a vehicle that is disabled, as it would hold the vehicle fast.
    pub stand: Setting<Handle<Node>>,
    /// A looping Sound that is heard while it turns, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    angles: Angles,
    /// The share of `turn_rate` that it turned at in this tick.
    effort: f32,
}

const HINTS: &[Hint] = &[
    Hint::new("Aim", &[Action::LOOK]),
    Hint::new("Fire", &[Action::FIRE]),
    Hint::new("Next weapon", &[Action::NEXT_WEAPON]),
];

impl Turret {
    /// Where its barrel points, in its own frame.
    pub fn angles(&self) -> Angles {
        self.live.angles
    }

    fn wanted(&self, tick: &Tick) -> Angles {
        let sight = self.pawn.sight(tick.graph(), tick.node);
        let point = self.pawn.command().aim.unwrap_or(sight.point(FORWARD * Command::AIM_RANGE));
        let way = point - nodes::pose(tick.graph(), *self.barrel).position;
        let angles = Angles::facing(tick.pose().rotation.inverse() * way);
        Angles { pitch: pawnkit::math::between(angles.pitch, *self.min_elevation, *self.max_elevation), ..angles }
    }
}

impl ScriptTrait for Turret {}

impl Part for Turret {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        self.pawn.declare(Handling::Fixed, HINTS);
        let is_mounted = nodes::body_of(tick.graph(), tick.node).is_some();
        if let Some(stand) = tick.scene.graph.try_get_node_mut(*self.stand).ok().filter(|_| is_mounted) {
            stand.set_enabled(false);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        let before = self.live.angles;
        let wanted = if self.pawn.is_driven() { self.wanted(tick) } else { before };
        let step = *self.turn_rate * tick.dt;
        let yaw = approach(0.0, wrap_degrees(wanted.yaw - before.yaw), step);
        let pitch = approach(0.0, wanted.pitch - before.pitch, step);
        let angles = Angles::new(wrap_degrees(before.yaw + yaw), before.pitch + pitch, 0.0);
        *self.live = State { angles, effort: yaw.abs().max(pitch.abs()) / step.max(f32::EPSILON) };
        turn_part(&mut tick.scene.graph, *self.mount, Angles::from_yaw(angles.yaw));
        turn_part(&mut tick.scene.graph, *self.barrel, Angles::new(0.0, angles.pitch, 0.0));
    }

    fn present(&mut self, tick: &mut Tick) {
        if self.pawn.is_resting() {
            return;
        }
        let effort = self.live.effort;
        tune(&mut tick.scene.graph, *self.sound, 0.7 + 0.5 * effort, 0.25 * effort);
        self.pawn.show("Bearing", -self.live.angles.yaw, "°");
        self.pawn.show("Elevation", self.live.angles.pitch, "°");
    }

    fn check(&self, check: &mut Check) {
        self.pawn.check(check);
        let is_child = check.is_child(*self.mount);
        check.node("mount", *self.mount, "a child that turns left and right", |_| is_child);
        let is_on_mount = nodes::lineage(check.graph, *self.barrel).skip(1).any(|above| above == *self.mount);
        check.node("barrel", *self.barrel, "a child of `mount`", |_| is_on_mount || !is_child);
        check.ordered(("min_elevation", *self.min_elevation), ("max_elevation", *self.max_elevation));
        check.optional_child("stand", *self.stand);
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = Pose { position: nodes::pose(gizmos.graph, *self.barrel).position, ..gizmos.pose() };
        gizmos.circle(pose.position, pose.rotation * UP, 2.0);
        for pitch in [*self.min_elevation, *self.max_elevation] {
            gizmos.arrow(pose.position, pose.rotation * Angles::new(0.0, pitch, 0.0).rotation() * FORWARD * 2.0);
        }
    }
}
