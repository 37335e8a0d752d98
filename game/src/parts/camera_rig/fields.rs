use pawnkit::{
    control::pawn_holding,
    nodes,
    prelude::*,
    view::{Blend, Damping, DeadZone, Dolly, LookAhead, Rail, View},
};

/// Moves and turns the Camera that it is on, for each player who looks through that. They do so if it is a zone's
/// `camera` or their pawn's, or if a script says so.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "9c47f0a3-61d8-4b2e-b5a9-08e3d7c1f642")]
#[visit(optional)]
pub struct CameraRig {
    /// Its target. Unset, that is the pawn that it is under, or else the pawn of the player who is looking.
    pub follow: Setting<Handle<Node>>,
    /// From the target to the camera, in the world's frame, in m.
    #[reflect(min_value = -100000.0, max_value = 100000.0)]
    #[default(Vec3::new(0.0, 4.0, -8.0).into())]
    pub offset: Setting<Vec3>,
    /// Turn it on to have `offset` in the frame that this node's parent was placed in.
    pub relative: Setting<bool>,
    /// The time constant by which it trails, in seconds. 0 is rigid.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    pub damping: Setting<f32>,
    /// It stays still while the target is within so many m of where it last had it.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    pub dead_zone: Setting<f32>,
    /// It leads by the target's velocity times so many seconds.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    pub look_ahead: Setting<f32>,
    /// Nodes to turn to in place of the target. It backs off to keep them all in view, or else widens its lens.
    pub look_at: Setting<Vec<Handle<Node>>>,
    /// Turn it off to keep looking back along `offset`, as a view from above or from the side should.
    #[default(true.into())]
    pub turns: Setting<bool>,
    /// A node whose children it keeps to a smooth curve through.
    pub rail: Setting<Handle<Node>>,
    /// The full extents of a box that it keeps within, in m. Along an axis with 0 it is free.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub bounds: Setting<Vec3>,
    /// The middle of that box, which turns with it. Unset, the box is upright and round where this node is placed.
    pub bounds_at: Setting<Handle<Node>>,
    /// Turn it on to stay where it is placed, and only turn.
    pub stays_put: Setting<bool>,
    /// If no zone, pawn or monitor names it at the start, it is the view outside all zones. Turn this off for a cutscene's.
    #[default(true.into())]
    pub takes_view: Setting<bool>,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    /// In its parent's frame.
    pub placed: Option<Pose>,
    /// What `offset` is in. Only its rotation counts.
    pub frame: Pose,
    pub is_unclaimed: bool,
    pub followers: Vec<Follower>,
    #[visit(skip)]
    pub rail: Rail,
}

/// What it remembers for one who looks through it.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Follower {
    pub controller: Handle<Node>,
    pub last_tick: u64,
    pub target: Handle<Node>,
    /// How many of `look_at` there were.
    pub subjects: u32,
    pub chase: Chase,
    /// From the view that it had when one of those came or went.
    pub seam: Option<Blend>,
    pub view: Option<View>,
}

/// What it forgets when its target leaps.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Chase {
    pub last_point: Option<Vec3>,
    pub dead_zone: DeadZone,
    pub look_ahead: LookAhead,
    pub damping: Damping,
    /// Softens a change in how far above its target it aims, as in a crouch.
    pub lift: Damping,
    pub dolly: Dolly,
    pub angles: Option<Angles>,
}

impl CameraRig {
    /// Turns the frame that `offset` is in.
    pub fn set_frame(&mut self, rotation: Quat) {
        self.live.frame.rotation = rotation;
    }

    /// Unset if there is none. `looker` is the pawn of the player who is looking.
    pub(super) fn target(&self, graph: &Graph, own: Handle<Node>, looker: Handle<Node>) -> Handle<Node> {
        let chosen = [*self.follow, pawn_holding(graph, own), looker].into_iter().find(|node| node.is_some());
        chosen.filter(|&node| is_apart(graph, node, own)).unwrap_or_default()
    }

    /// A ball round each of `look_at` that is there.
    pub(super) fn subjects<'a>(
        &'a self,
        graph: &'a Graph,
        own: Handle<Node>,
    ) -> impl Iterator<Item = (Vec3, f32)> + Clone + 'a {
        self.look_at.iter().filter(move |&&node| is_apart(graph, node, own)).map(|&node| {
            let outline = nodes::outline(graph, node);
            (outline.centre(), outline.radius + (outline.end - outline.start).norm() / 2.0)
        })
    }

    pub(super) fn rail_points<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = Vec3> + 'a {
        let children = graph.try_get_node(*self.rail).map_or(&[][..], |rail| rail.children());
        children.iter().map(|&child| nodes::pose(graph, child).position)
    }

    pub(super) fn bounds_pose(&self, graph: &Graph, placed: Vec3) -> Pose {
        if graph.is_valid_handle(*self.bounds_at) {
            nodes::pose(graph, *self.bounds_at)
        } else {
            placed.into()
        }
    }
}

/// Whether `node` is there, and does not move with the rig at `own`.
pub(super) fn is_apart(graph: &Graph, node: Handle<Node>, own: Handle<Node>) -> bool {
    nodes::is_live(graph, node) && nodes::lineage(graph, node).all(|above| above != own)
}
