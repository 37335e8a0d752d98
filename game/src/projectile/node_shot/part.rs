//! What the kit and the editor call.

use super::Projectile;
use pawnkit::{
    motion::flight::ShotRecord,
    nodes,
    prelude::*,
    projectile::Payload,
    script::{struct_editor, Runs},
};

impl ScriptTrait for Projectile {}

impl Part for Projectile {
    const PHASE: Phase = Phase::Projectiles;
    const RUNS: Runs = Runs::Everywhere;

    fn tick(&mut self, tick: &mut Tick) {
        if nodes::dynamic_body(tick.graph(), tick.node).is_none() {
            self.fly(tick);
        }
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
        let Pose { position, rotation } = gizmos.pose();
        let record = ShotRecord { position, velocity: self.launch_velocity(rotation), flight: self.flight() };
        let gravity = *gizmos.graph.physics.gravity;
        let path = record.predict(gizmos.solids(), gravity, Filter::ignoring(gizmos.node), self.preview_seconds());
        gizmos.capsule(Capsule::ball(position, *self.radius));
        gizmos.path(path.points);
    }

    fn editors(editors: &Editors) {
        struct_editor::<Payload>(editors);
    }
}
