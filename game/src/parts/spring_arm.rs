use crate::math::smoothstep;
use crate::{
    control::{pawn_at, pawn_holding},
    nodes,
    prelude::*,
};

/// Holds its children, usually a camera, behind it at arm's length, and nearer when something is in the way.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "e07c2a56-b8d3-41f9-a4c5-2d6b93f1087e")]
#[visit(optional)]
pub struct SpringArm {
    /// How far behind this node its children are, in m.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(3.0.into())]
    pub length: Setting<f32>,
    /// Moves the far end left (x) and up (y), in m, for a view over the shoulder.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    pub offset: Setting<Vec2>,
    /// The radius of the ball that feels for walls, in m.
    #[reflect(min_value = 0.0, max_value = 10.0)]
    #[default(0.12.into())]
    pub probe_radius: Setting<f32>,
    /// Seconds that it takes to reach its length again.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(0.5.into())]
    pub return_time: Setting<f32>,
    /// Seconds by which the far end trails a moving arm. 0 is rigid.
    #[reflect(min_value = 0.0, max_value = 10.0)]
    pub lag: Setting<f32>,
    /// Turn it off to pass through everything.
    #[default(true.into())]
    pub collide: Setting<bool>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// The share of the length that it was last pushed in by.
    pushed_in: f32,
    seconds_free: f32,
    last_root: Option<Vec3>,
    trail: Vec3,
}

impl SpringArm {
    fn tip(&self) -> Vec3 {
        Vec3::new(self.offset.x, self.offset.y, -*self.length)
    }

    fn place_children(&mut self, tick: &mut Tick, owner: Handle<Node>, dt: f32) {
        let (pose, tip) = (tick.pose(), self.tip());
        let state = &mut *self.live;
        if pawn_at(tick.graph(), owner).is_some_and(Pawn::was_teleported) {
            *state = State::default();
        }
        let moved = pose.position - state.last_root.replace(pose.position).unwrap_or(pose.position);
        if *self.lag > 0.0 && dt > 0.0 {
            // Exact for a steady velocity, so the trail is the same at any tick rate.
            state.trail += (-moved / dt * *self.lag - state.trail) * ease(1.0 / *self.lag, dt);
        }
        let reach = pose.rotation * tip + state.trail;
        let filter = Filter::ignoring(owner).and_ignoring(nodes::body_of(tick.graph(), tick.node));
        let hit =
            self.collide.then(|| tick.solids().sweep(Capsule::ball(pose.position, *self.probe_radius), reach, filter));
        let needed = hit.flatten().map_or(0.0, |hit| 1.0 - hit.share);

        state.seconds_free += dt;
        let mut pushed_in = state.pushed_in * (1.0 - smoothstep(state.seconds_free / self.return_time.max(1e-6)));
        if needed >= pushed_in {
            (state.pushed_in, state.seconds_free, pushed_in) = (needed, 0.0, needed);
        }
        let end = (tip + pose.rotation.inverse() * state.trail) * (1.0 - pushed_in);
        let graph = &mut tick.scene.graph;
        for index in 0..graph[tick.node].children().len() {
            let child = graph[tick.node].children()[index];
            if **graph[child].local_transform().position() != end {
                graph[child].set_position(end);
            }
        }
    }
}

impl ScriptTrait for SpringArm {}

impl Part for SpringArm {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, tick: &mut Tick) {
        self.place_children(tick, pawn_holding(tick.graph(), tick.node), 0.0);
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        let owner = pawn_holding(tick.graph(), tick.node);
        if !pawn_at(tick.graph(), owner).is_some_and(Pawn::is_resting) {
            self.place_children(tick, owner, tick.dt);
        }
    }

    fn check(&self, check: &mut Check) {
        check.require(!check.graph[check.node].children().is_empty(), "it holds nothing. Make the camera its child.");
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let (root, end) = (gizmos.pose().position, gizmos.pose().point(self.tip()));
        gizmos.color = Color::RED;
        gizmos.path([root, end]);
        gizmos.capsule(Capsule::ball(end, *self.probe_radius));
    }
}
