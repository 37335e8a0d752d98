use pawnkit::{
    ai::{Goal, Pilot},
    control::{pawn_at, pawn_at_mut, pawn_holding},
    nodes,
    prelude::*,
};

/// For each m that it is too far behind what it follows, it goes so many m/s faster.
const CATCH_UP_RATE: f32 = 0.8;
/// A waypoint within this share of a tick's travel is passed, as a fast pawn could step over a small radius.
const PASSING_SHARE: f32 = 0.6;

/// A controller that drives any moving pawn along waypoints, or after a node, through its intent.
/// It gives way while a player has the pawn, and goes on afterwards.
///
/// ```
/// use pawnkit::{ai::Autopilot, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(100.0));
/// let leader = rig.spawn("third_person", [10.0, 0.0, 20.0]);
/// let follower = rig.start().spawn("third_person", [0.0; 3]);
///
/// let node = rig.spawn("autopilot", [0.0; 3]);
/// let autopilot = rig.script_mut::<Autopilot>(node);
/// *autopilot.pawn = follower;
/// *autopilot.follow = leader;
/// rig.run(10.0);
/// assert!((rig.position(follower) - rig.position(leader)).norm() < 4.5);
/// ```
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "74d03b9e-58a1-4c6f-9e27-b0a4c81f35d9")]
#[visit(optional)]
pub struct Autopilot {
    /// The pawn to drive. Unset, it is the pawn that this node is, or is under.
    pub pawn: Setting<Handle<Node>>,
    /// The nodes to pass, in order. Empty, they are the children of `route`.
    pub waypoints: Setting<Vec<Handle<Node>>>,
    /// A node whose children are the waypoints. Unset, it is this node, unless this node moves with the pawn.
    pub route: Setting<Handle<Node>>,
    /// A node to go after instead of any waypoints.
    pub follow: Setting<Handle<Node>>,
    /// How far behind that node it stops, in m.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(4.0.into())]
    pub follow_distance: Setting<f32>,
    /// The speed that it keeps on the straight, in m/s, if the pawn can.
    #[reflect(min_value = 0.1, max_value = 1000.0)]
    #[default(8.0.into())]
    pub cruise_speed: Setting<f32>,
    /// How near a waypoint counts as passing it, in m.
    #[reflect(min_value = 0.05, max_value = 1000.0)]
    #[default(1.5.into())]
    pub reach_radius: Setting<f32>,
    /// Turn it off to stop at the last waypoint.
    #[default(true.into())]
    pub looped: Setting<bool>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    next: u32,
    pilot: Pilot,
    followed_from: Option<Vec3>,
}

impl Autopilot {
    /// The place in the list of the waypoint that it is heading for.
    pub fn next_waypoint(&self) -> usize {
        self.live.next as usize
    }

    fn pawn(&self, graph: &Graph, own: Handle<Node>) -> Handle<Node> {
        if self.pawn.is_some() {
            *self.pawn
        } else {
            pawn_holding(graph, own)
        }
    }

    fn waypoints<'a>(&'a self, graph: &'a Graph, own: Handle<Node>) -> &'a [Handle<Node>] {
        let rides_along = pawn_holding(graph, own).is_some();
        let route = if self.route.is_some() || rides_along { *self.route } else { own };
        if self.waypoints.is_empty() {
            graph.try_get_node(route).map_or(&[], |route| route.children())
        } else {
            &self.waypoints
        }
    }

    fn after_node(&mut self, tick: &Tick, offset_to: impl Fn(Vec3) -> Vec3) -> Option<Goal> {
        let place =
            tick.graph().is_valid_handle(*self.follow).then(|| nodes::pose(tick.graph(), *self.follow).position)?;
        let before = self.live.followed_from.replace(place).unwrap_or(place);
        let offset = offset_to(place);
        let fleeing = (place - before).dot(&direction(offset)) / tick.dt;
        let speed = (fleeing + (offset.norm() - *self.follow_distance) * CATCH_UP_RATE).clamp(0.0, *self.cruise_speed);
        Some(Goal::new(offset, speed))
    }

    fn along_route(&mut self, tick: &Tick, offset_to: impl Fn(Vec3) -> Vec3, slack: f32) -> Option<Goal> {
        let graph = tick.graph();
        let mut next = self.next_waypoint();
        let waypoints = self.waypoints(graph, tick.node);
        let mut goal = None;
        for _ in 0..waypoints.len() {
            next = if *self.looped { next % waypoints.len() } else { next };
            let Some(&waypoint) = waypoints.get(next) else { break };
            let offset = offset_to(nodes::pose(graph, waypoint).position);
            if graph.is_valid_handle(waypoint) && offset.norm() > self.reach_radius.max(slack) {
                let is_last = !*self.looped && next + 1 == waypoints.len();
                let speed = if is_last { self.cruise_speed.min(offset.norm()) } else { *self.cruise_speed };
                goal = Some(Goal::new(offset, speed));
                break;
            }
            next += 1;
        }
        self.live.next = next as u32;
        goal
    }
}

impl ScriptTrait for Autopilot {}

impl Part for Autopilot {
    const PHASE: Phase = Phase::Controllers;

    fn tick(&mut self, tick: &mut Tick) {
        let node = self.pawn(tick.graph(), tick.node);
        let Some(pawn) = pawn_at(tick.graph(), node).filter(|pawn| !pawn.is_possessed()) else {
            self.live.pilot = Pilot::default();
            return;
        };
        let pose = nodes::pose(tick.graph(), node);
        let is_airborne = matches!(pawn.handling(), Handling::Flies | Handling::Glides);
        let offset_to =
            |place: Vec3| if is_airborne { place - pose.position } else { pawn.up().horizontal(place - pose.position) };
        let goal = match self.follow.is_some() {
            true => self.after_node(tick, offset_to),
            false => self.along_route(tick, offset_to, pawn.velocity().norm() * tick.dt * PASSING_SHARE),
        };
        if let Some(goal) = goal {
            let intent = self.live.pilot.intent(pawn, &pose, goal, tick.dt);
            if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, node) {
                pawn.drive(intent);
            }
        }
    }

    fn check(&self, check: &mut Check) {
        let Check { graph, node: own, .. } = *check;
        let pawn = self.pawn(graph, own);
        if check.node("pawn", pawn, "the pawn to drive", |node| node.try_get_script_component::<Pawn>().is_some()) {
            let mut others = graph.pair_iter().filter(|&(other, _)| other != own);
            let rival = others.find(|&(other, node)| {
                node.try_get_script::<Self>().is_some_and(|rival| rival.pawn(graph, other) == pawn)
            });
            if let Some((_, rival)) = rival {
                check.fault(format_args!("\"{}\" drives the same pawn. Remove one of them.", rival.name()));
            }
        }
        check.optional_node("follow", *self.follow, "a node to go after, or clear the field", |_| true);
        check.optional_node("route", *self.route, "a node whose children are waypoints, or clear the field", |_| true);
        if self.follow.is_none() {
            let waypoints = self.waypoints(graph, own);
            check.require(
                !waypoints.is_empty(),
                "it has no waypoints and nothing to follow. Fill `waypoints`, or set `route` or `follow`.",
            );
            for (index, &waypoint) in waypoints.iter().enumerate() {
                let stays = !nodes::lineage(graph, waypoint).any(|node| node == pawn);
                check.node(
                    &format!("waypoints[{index}]"),
                    waypoint,
                    "a node that is not part of the pawn, or remove the entry",
                    |_| stays,
                );
            }
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let graph = gizmos.graph;
        let stops = if self.follow.is_some() {
            std::slice::from_ref(&*self.follow)
        } else {
            self.waypoints(graph, gizmos.node)
        };
        let stops = stops.iter().filter(|&&stop| graph.is_valid_handle(stop));
        let back_to_first = stops.clone().take(usize::from(*self.looped));
        let mut from = nodes::pose(graph, self.pawn(graph, gizmos.node)).position;
        gizmos.color = Color::opaque(255, 120, 220);
        for &stop in stops.chain(back_to_first) {
            let to = nodes::pose(graph, stop).position;
            gizmos.arrow(from, to - from);
            gizmos.circle(to, Vec3::y(), *self.reach_radius);
            from = to;
        }
    }
}
