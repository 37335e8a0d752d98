use super::{BodyMotion, Mass};
use crate::{
    collide::{Filter, Solids},
    engine::*,
    environment::Environment,
    math::Vec3,
    nodes,
    script::Tick,
};
use fyrox::scene::collider::Collider;

/// All that a step may know of the world. It changes none of it, and never looks at where its own node is.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Surroundings<'a> {
    /// What is in the way.
    pub solids: &'a Solids,
    /// What it passes through: itself, and what its collider's groups leave out.
    pub filter: Filter,
    /// In m/s², where no zone has its own.
    pub gravity: Vec3,
    /// The winds, gravity zones, water and ladders.
    pub environment: &'a Environment,
    /// Seconds from the start of the level to the end of this step.
    pub time: f64,
    node: Handle<Node>,
    graph: &'a Graph,
    pawns: &'a [Handle<Node>],
    /// In its first step, the pawns around it may not yet be known for what they are.
    pub(super) is_newcomer: bool,
}

impl<'a> Surroundings<'a> {
    /// Those of something that has no node, in an empty environment at time 0, with the scene's gravity.
    pub fn new(graph: &'a Graph, solids: &'a Solids) -> Self {
        Self {
            solids,
            filter: Filter::default(),
            gravity: *graph.physics.gravity,
            environment: Environment::empty(),
            time: 0.0,
            node: Handle::NONE,
            graph,
            pawns: &[],
            is_newcomer: false,
        }
    }

    /// Those of the script's own node in this tick.
    pub fn of(tick: &'a Tick) -> Self {
        let scene = Self::new(tick.graph(), tick.solids());
        Self { environment: tick.environment(), time: tick.time, pawns: tick.pawns(), ..scene }.for_node(tick.node)
    }

    /// The same for what moves as `node`, and so passes through all that is under it. The filter is made anew.
    pub fn for_node(self, node: Handle<Node>) -> Self {
        Self { node, filter: Filter::ignoring(node), ..self }
    }

    /// The same, meeting only what this Collider node would meet. An unset one meets everything.
    pub fn with_groups_of(self, collider: Handle<Node>) -> Self {
        match self.graph.try_get_of_type::<Collider>(collider) {
            Ok(collider) => Self { filter: self.filter.with_groups(collider.collision_groups()), ..self },
            Err(_) => self,
        }
    }

    /// The same in another environment.
    pub fn with_environment(self, environment: &'a Environment) -> Self {
        Self { environment, ..self }
    }

    /// The same, with the gravity at `point` for its `gravity`.
    pub fn with_gravity_at(self, point: Vec3) -> Self {
        Self { gravity: self.environment.gravity.at(point, self.gravity), ..self }
    }

    /// The same at another time.
    pub fn at_time(self, time: f64) -> Self {
        Self { time, ..self }
    }

    /// The node of what moves. Unset if it has none.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    /// Where another body's origin is.
    pub fn position_of(&self, body: Handle<Node>) -> Vec3 {
        nodes::pose(self.graph, body).position
    }

    /// The mass of a dynamic body.
    pub fn mass_of(&self, body: Handle<Node>) -> Option<Mass> {
        Mass::of(self.graph, body)
    }

    /// The friction of a collider.
    pub fn friction_of(&self, collider: Handle<Node>) -> f32 {
        self.graph.try_get_of_type::<Collider>(collider).map_or(0.0, Collider::friction)
    }

    /// How a dynamic body moves.
    pub fn motion_of(&self, body: Handle<Node>) -> Option<BodyMotion> {
        BodyMotion::of_node(self.graph, body, self.mass_of(body)?)
    }

    /// The velocity of a dynamic body, in m/s.
    pub fn velocity_of(&self, body: Handle<Node>) -> Option<Vec3> {
        nodes::dynamic_body(self.graph, body).map(|body| body.lin_vel())
    }

    /// Whether what moves is under `body` in the scene tree, which then takes it along.
    pub fn is_child_of(&self, body: Handle<Node>) -> bool {
        nodes::lineage(self.graph, self.node).any(|node| node == body)
    }

    pub(super) fn place_among_pawns(&self) -> usize {
        self.pawns.iter().position(|&pawn| pawn == self.node).unwrap_or_default()
    }
}
