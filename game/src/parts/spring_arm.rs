use pawnkit::{
    control::{pawn_at, pawn_holding},
    math::smoothstep,
    nodes,
    prelude::*,
};

/// Stands in for a `return_time` of 0, in seconds.
const AT_ONCE: f32 = 1e-6;

/// Holds its children, usually a camera, behind it at arm's length, and nearer when something is in the way.
///
/// It is only shown, unless it carries a script, a rigid body or a collider. Then it is part of the simulation.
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
    /// Whether it carried anything simulated when it last looked.
    is_simulated: bool,
}

impl SpringArm {
    fn tip(&self) -> Vec3 {
        Vec3::new(self.offset.x, self.offset.y, -*self.length)
    }

    fn place_children(&mut self, tick: &mut Tick, owner: Handle<Node>, dt: f32) {
        if pawn_at(tick.graph(), owner).is_some_and(Pawn::was_teleported) {
            *self.live = State::default();
        }
        let root = tick.pose();
        self.trail_behind(root.position, dt);
        let blocked = self.blocked_share(tick, &root, owner);
        let pushed_in = self.give_way(blocked, dt);
        let end = (self.tip() + root.rotation.inverse() * self.live.trail) * (1.0 - pushed_in);
        let graph = &mut tick.scene.graph;
        for index in 0..graph[tick.node].children().len() {
            let child = graph[tick.node].children()[index];
            if **graph[child].local_transform().position() != end {
                graph[child].set_position(end);
            }
        }
    }

    fn trail_behind(&mut self, root: Vec3, dt: f32) {
        let state = &mut *self.live;
        let moved = root - state.last_root.replace(root).unwrap_or(root);
        if *self.lag > 0.0 && dt > 0.0 {
            // Exact for a steady velocity, so the trail is the same at any tick rate.
            state.trail += (-moved / dt * *self.lag - state.trail) * ease(1.0 / *self.lag, dt);
        }
    }

    /// The share of its reach that something is in the way of.
    fn blocked_share(&self, tick: &Tick, root: &Pose, owner: Handle<Node>) -> f32 {
        if !*self.collide {
            return 0.0;
        }
        let reach = root.rotation * self.tip() + self.live.trail;
        let filter = Filter::ignoring(owner).and_ignoring(nodes::body_of(tick.graph(), tick.node));
        let probe = Capsule::ball(root.position, *self.probe_radius);
        tick.solids().sweep(probe, reach, filter).map_or(0.0, |hit| 1.0 - hit.share)
    }

    /// It goes in at once and comes out slowly. Returns the share of its length that it is pushed in by.
    fn give_way(&mut self, blocked: f32, dt: f32) -> f32 {
        let state = &mut *self.live;
        state.seconds_free += dt;
        let returning = state.pushed_in * (1.0 - smoothstep(state.seconds_free / self.return_time.max(AT_ONCE)));
        if blocked < returning {
            return returning;
        }
        state.pushed_in = blocked;
        state.seconds_free = 0.0;
        blocked
    }
}

/// Whether anything under `node` can act on the simulation.
fn carries_more_than_looks(graph: &Graph, node: Handle<Node>) -> bool {
    graph[node].children().iter().any(|&child| {
        let found = &graph[child];
        found.script_count() > 0
            || found.is_rigid_body()
            || found.is_collider()
            || carries_more_than_looks(graph, child)
    })
}

impl ScriptTrait for SpringArm {}

impl Part for SpringArm {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, tick: &mut Tick) {
        self.place_children(tick, pawn_holding(tick.graph(), tick.node), 0.0);
        self.live.is_simulated = carries_more_than_looks(tick.graph(), tick.node);
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        let is_simulated = carries_more_than_looks(tick.graph(), tick.node);
        if is_simulated {
            if !self.live.is_simulated {
                // How it has been shown until now must not reach the simulation.
                *self.live = State::default();
            }
            self.place_children(tick, pawn_holding(tick.graph(), tick.node), tick.dt);
        }
        self.live.is_simulated = is_simulated;
    }

    fn present(&mut self, tick: &mut Tick) {
        let owner = pawn_holding(tick.graph(), tick.node);
        if !self.live.is_simulated && !pawn_at(tick.graph(), owner).is_some_and(Pawn::is_resting) {
            self.place_children(tick, owner, tick.dt);
        }
    }

    fn check(&self, check: &mut Check) {
        check.require(!check.graph[check.node].children().is_empty(), "it holds nothing. Make the camera its child.");
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let root = gizmos.pose().position;
        let end = gizmos.pose().point(self.tip());
        gizmos.color = Color::RED;
        gizmos.path([root, end]);
        gizmos.capsule(Capsule::ball(end, *self.probe_radius));
    }
}
