use pawnkit::{
    collide::Contact,
    control::{pawn_at, pawn_holding},
    math::smoothstep,
    nodes,
    prelude::*,
    script::Runs,
    view::{Damping, Probe},
};

/// A view within so many m of its reach may be its own, on a monitor or in a cutscene.
const LOOKED_THROUGH: f32 = 10.0;
/// Stands in for a `return_time` of 0, in seconds.
const AT_ONCE: f32 = 1e-6;
/// Faster than this, in m/s, a pawn is passing by.
const PASSING: f32 = 0.5;

/// Holds its children, usually a camera, behind it at arm's length, and nearer when something is in the way.
/// It ignores thin poles, characters and passing pawns.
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
    lag: Damping,
    shift: Vec3,
    /// Whether it carried anything simulated when it last looked.
    is_simulated: bool,
}

impl SpringArm {
    /// Its far end as it is set, in its own frame.
    pub fn tip(&self) -> Vec3 {
        Vec3::new(self.offset.x, self.offset.y, -*self.length)
    }

    /// Moves the far end from there, until it is told otherwise or its pawn is teleported.
    pub fn shift_tip(&mut self, shift: Vec3) {
        self.live.shift = if shift.norm().is_finite() { shift } else { ZERO };
    }

    fn place_children(&mut self, tick: &mut Tick, owner: Handle<Node>, dt: f32) {
        if pawn_at(tick.graph(), owner).is_some_and(Pawn::was_teleported) {
            *self.live = State::default();
        }
        let root = tick.pose();
        let trail = self.live.lag.trail(root.position, *self.lag, dt);
        let tip = self.tip() + self.live.shift;
        let blocked = self.blocked_share(tick, root.position, root.rotation * tip + trail, owner);
        let end = (tip + root.rotation.inverse() * trail) * (1.0 - self.give_way(blocked, dt));
        let graph = &mut tick.scene.graph;
        for index in 0..graph[tick.node].children().len() {
            let child = graph[tick.node].children()[index];
            if **graph[child].local_transform().position() != end {
                graph[child].set_position(end);
            }
        }
    }

    /// The share of its reach that something is in the way of.
    fn blocked_share(&self, tick: &Tick, root: Vec3, reach: Vec3, owner: Handle<Node>) -> f32 {
        if !*self.collide {
            return 0.0;
        }
        let carrier = pawn_at(tick.graph(), owner).map_or(Handle::NONE, Pawn::carrier);
        let filter =
            Filter::ignoring(owner).and_ignoring(nodes::body_of(tick.graph(), tick.node)).and_ignoring(carrier);
        let is_passing = |contact: &Contact| {
            pawn_at(tick.graph(), contact.body)
                .is_some_and(|pawn| pawn.handling() == Handling::Walks || pawn.velocity().norm() > PASSING)
        };
        1.0 - Probe::new(tick.solids(), *self.probe_radius, filter).free_share(root, reach, is_passing)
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

impl ScriptTrait for SpringArm {}

impl Part for SpringArm {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::Apart;

    fn start(&mut self, tick: &mut Tick) {
        self.place_children(tick, pawn_holding(tick.graph(), tick.node), 0.0);
        self.live.is_simulated = nodes::carries_more_than_looks(tick.graph(), tick.node);
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        let is_simulated = nodes::carries_more_than_looks(tick.graph(), tick.node);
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
        let is_unwanted = |pawn: &Pawn| {
            let is_looked_through = || tick.is_viewed_from_near(pawn.eye().position, LOOKED_THROUGH + *self.length);
            pawn.is_resting() || !(pawn.is_possessed() || pawn.was_teleported() || is_looked_through())
        };
        if self.live.is_simulated {
            return;
        }
        if pawn_at(tick.graph(), owner).is_some_and(is_unwanted) {
            // Or it would trail by all the way that its pawn goes meanwhile.
            self.live.lag = Damping::default();
        } else {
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
