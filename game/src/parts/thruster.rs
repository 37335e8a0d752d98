use pawnkit::{nodes, parts::Throttle, prelude::*};

/// Pushes the rigid body that it is under, at this node and along its axis.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "a3f5e812-47c9-4d60-8b1a-6e02d9c4f7b5")]
#[visit(optional)]
pub struct Thruster {
    /// The push, in N. A negative one pulls.
    #[reflect(min_value = -1000000000.0, max_value = 1000000000.0)]
    pub strength: Setting<f32>,
    /// The direction of the push, in this node's frame.
    #[default(UP.into())]
    pub axis: Setting<Vec3>,
}

impl Thruster {
    /// The push in force for this thruster on `node`, in N: what a [`Throttle`] above it gives it, or else `strength`.
    pub fn thrust(&self, graph: &Graph, node: Handle<Node>) -> f32 {
        let given = |above: Handle<Node>| graph[above].try_get_script_component::<Live<Throttle>>()?.thrust_of(node);
        nodes::lineage(graph, node).find_map(given).unwrap_or(*self.strength)
    }
}

impl ScriptTrait for Thruster {}

impl Part for Thruster {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        let thrust = self.thrust(tick.graph(), tick.node);
        if thrust == 0.0 {
            return;
        }
        if !thrust.is_finite() {
            let name = nodes::name(tick.graph(), tick.node);
            return tick.report(format!(
                "Thruster \"{name}\": its thrust is {thrust}, so it does not push. Give it a number."
            ));
        }
        let pose = tick.pose();
        let body = nodes::body_of(tick.graph(), tick.node);
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, body) {
            body.apply_force_at_point(pose.rotation * direction(*self.axis) * thrust, pose.position);
            body.wake_up();
        }
    }

    fn check(&self, check: &mut Check) {
        let has_body = nodes::dynamic_body(check.graph, nodes::body_of(check.graph, check.node)).is_some();
        check.require(
            has_body,
            "there is no dynamic rigid body above it, so it pushes nothing. Make it the child of one.",
        );
        check.require(
            *self.axis != ZERO,
            "`axis` is zero, so it pushes nowhere. Set it to a direction such as (0, 1, 0).",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::ORANGE;
        gizmos.arrow(pose.position, pose.rotation * direction(*self.axis) * 1.8_f32.copysign(*self.strength));
    }
}
