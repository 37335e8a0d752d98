use pawnkit::{
    ai::{Guide, Pilot},
    control::pawn_holding,
    prelude::*,
};

/// A controller that drives any moving pawn along waypoints, or after a node, through its intent.
/// It finds its way round what is between. It gives way while a player has the pawn, and goes on afterwards.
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
    /// Turn it off to go in straight lines, whatever is in the way.
    #[default(true.into())]
    pub find_path: Setting<bool>,
    /// The deepest drop that a walker's path may take, in m.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(3.0.into())]
    pub max_drop: Setting<f32>,
    /// Turn it on if a script sends it about, so that having no waypoints is no fault.
    pub scripted: Setting<bool>,
    /// Draws its path in the game. The editor always does.
    pub show_path: Setting<bool>,
    /// Draws the ground that its pawn can reach, in the editor and in the game.
    pub show_mesh: Setting<bool>,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
}

/// How an [`Autopilot`] is getting on.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
#[non_exhaustive]
pub enum Status {
    /// It has no goal, is paused, or a player has its pawn.
    #[default]
    Idle,
    /// It is on its way.
    Going,
    /// It is at its last waypoint, by what it follows, or where it was sent.
    Arrived,
    /// It has stopped, as there is no way. It goes on if one opens.
    NoPath,
}

/// What a script has told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(super) enum Order {
    #[default]
    AsSet,
    To(Vec3),
    After(Handle<Node>),
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub next: u32,
    /// What it drove in the last tick, which changes as its pawn gets in and out.
    pub driven: Handle<Node>,
    pub pilot: Pilot,
    pub followed_from: Option<Vec3>,
    pub guide: Guide,
    pub status: Status,
    /// Whether it has told of arriving, and of finding no path, for this goal.
    pub has_arrived: bool,
    pub has_complained: bool,
    /// The waypoints that it has passed without having to move.
    pub passed_standing: u32,
    pub order: Order,
    pub speed: Option<f32>,
    pub is_paused: bool,
    pub aim: Option<Vec3>,
    pub is_firing: bool,
}

impl Autopilot {
    /// The place in the list of the waypoint that it is heading for.
    pub fn next_waypoint(&self) -> usize {
        self.live.next as usize
    }

    pub(super) fn pawn(&self, graph: &Graph, own: Handle<Node>) -> Handle<Node> {
        let pawn = if self.pawn.is_some() { *self.pawn } else { pawn_holding(graph, own) };
        let vehicle = pawnkit::control::pawn_at(graph, pawn).map(Pawn::vehicle);
        vehicle.filter(|vehicle| vehicle.is_some()).unwrap_or(pawn)
    }

    pub(super) fn waypoints<'a>(&'a self, graph: &'a Graph, own: Handle<Node>) -> &'a [Handle<Node>] {
        let rides_along = pawn_holding(graph, own).is_some();
        let route = if self.route.is_some() || rides_along { *self.route } else { own };
        if self.waypoints.is_empty() {
            graph.try_get_node(route).map_or(&[], |route| route.children())
        } else {
            &self.waypoints
        }
    }
}
