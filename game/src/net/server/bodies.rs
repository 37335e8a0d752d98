//! Finding out which nodes have moved, been switched off or changed their parent.

use crate::{
    control::{pawn_at, pawn_holding},
    engine::*,
    math::{Pose, Vec3},
    net::{
        state::{frame_of, support_of, Ids},
        wire::{Flags, Glimpse, Id, News, Record},
    },
    nodes,
    projectile::Projectile,
    script::{Runs, Schedule},
};
use fyrox::{
    fxhash::{FxHashMap, FxHashSet},
    scene::{
        animation::AnimationPlayer,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// For so many seconds in the air, a pawn is still sent within what it last stood on.
const LONGEST_HOP: f32 = 2.0;

/// A node that has moved, or could at any time.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub id: Id,
    pub record: Record,
    /// The frame in which that last changed.
    pub changed: u32,
    pub position: Vec3,
}

struct Watched {
    id: Id,
    node: Handle<Node>,
    /// As a client has them at first, and now.
    flags: [Flags; 2],
    parent: Handle<Node>,
    script_count: usize,
    /// Whether its pose is the server's to tell.
    is_followed: bool,
    local: Pose,
    body: Option<Body>,
}

/// What a pawn has done since the last snapshot.
#[derive(Default)]
struct Deeds {
    teleports: u8,
    pressed: u64,
    was: (bool, Handle<Node>),
    /// What it last stood on, and the seconds since.
    footing: (Handle<Node>, f32),
}

#[derive(Default)]
pub(super) struct Bodies {
    watched: Vec<Watched>,
    moving: FxHashSet<Handle<Node>>,
    /// Those that a clip moves.
    animated: FxHashSet<Handle<Node>>,
    deeds: FxHashMap<Handle<Node>, Deeds>,
    /// So many of `watched` have been asked whether they are followed.
    reviewed: usize,
}

impl Bodies {
    /// `original` is the node as a client has it at first, and `parent` its parent there.
    pub fn add(&mut self, id: Id, node: Handle<Node>, original: &Node, parent: Id) {
        let flags = Flags { parent, is_enabled: original.is_enabled(), is_visible: Some(original.visibility()) };
        let clips = original.cast::<AnimationPlayer>().into_iter().flat_map(|player| player.animations().iter());
        self.animated.extend(clips.flat_map(|clip| clip.track_bindings().values()).map(|binding| binding.target()));
        self.watched.push(Watched {
            id,
            node,
            flags: [flags; 2],
            parent: Handle::NONE,
            script_count: original.script_count(),
            is_followed: false,
            local: nodes::local_pose(original),
            body: None,
        });
    }

    /// Call it in each tick for each pawn that is awake. Returns whether its life has taken a turn.
    pub fn notice_deeds(&mut self, graph: &Graph, node: Handle<Node>, dt: f32) -> bool {
        let Some(pawn) = pawn_at(graph, node) else { return false };
        let deeds = self.deeds.entry(node).or_default();
        deeds.teleports = deeds.teleports.wrapping_add(pawn.was_teleported().into());
        deeds.pressed |= bits(pawn.intent().coded().filter(|action| action.2).map(|action| action.0));
        let support = support_of(graph, node);
        let (stood_on, since) = deeds.footing;
        deeds.footing = if pawn.was_teleported() || pawn.seat().is_some() {
            Default::default()
        } else if support.is_none() && since < LONGEST_HOP {
            (stood_on, since + dt)
        } else {
            (support, 0.0)
        };
        let now = (pawn.is_dead(), pawn.seat());
        std::mem::replace(&mut deeds.was, now) != now || pawn.was_teleported()
    }

    /// What a pawn's pose is sent within, if that is not its parent.
    pub fn base_of(&self, graph: &Graph, ids: &Ids, node: Handle<Node>) -> Handle<Node> {
        let stood_on = || self.deeds.get(&node).map_or(Handle::NONE, |deeds| deeds.footing.0);
        let support = Some(support_of(graph, node)).filter(|support| support.is_some()).unwrap_or_else(stood_on);
        let is_seat = pawn_at(graph, node).is_some_and(|pawn| pawn.seat() == support);
        let base =
            nodes::lineage(graph, support).find(|&it| (is_seat && ids.id(it).is_some()) || self.moving.contains(&it));
        base.filter(|&base| nodes::lineage(graph, base).all(|above| above != node)).unwrap_or_default()
    }

    /// Returns the changes of flags, and the nodes whose scripts have come or gone.
    pub fn survey(&mut self, graph: &Graph, ids: &Ids, schedule: &Schedule) -> (Vec<News>, Vec<(Id, Handle<Node>)>) {
        self.forget_the_gone(graph);
        let (mut news, mut rescripted): (Vec<News>, Vec<(Id, Handle<Node>)>) = Default::default();
        let has_moved_house = |it: &Watched| graph[it.node].parent() != it.parent;
        let first_to_review = if self.watched[..self.reviewed].iter().any(has_moved_house) { 0 } else { self.reviewed };
        for watched in &mut self.watched[first_to_review..] {
            watched.review(graph, schedule, &self.animated);
        }
        self.reviewed = self.watched.len();
        for watched in &mut self.watched {
            let node = &graph[watched.node];
            let before = watched.flags[1];
            let has_moved = std::mem::replace(&mut watched.parent, node.parent()) != node.parent();
            let now = Flags {
                parent: has_moved.then(|| ids.id(node.parent())).flatten().unwrap_or(before.parent),
                is_enabled: node.is_enabled(),
                is_visible: before.is_visible.map(|_| node.visibility()),
            };
            watched.flags[1] = now;
            news.extend((now != before).then_some(News::Flags(watched.id, now)));
            let has_others = std::mem::replace(&mut watched.script_count, node.script_count()) != node.script_count();
            rescripted.extend(has_others.then_some((watched.id, watched.node)));
        }
        (news, rescripted)
    }

    /// Brings the records up to `frame`, which is `interval` after the last.
    pub fn record(&mut self, graph: &Graph, ids: &Ids, frame: u32, interval: u32) -> Vec<Body> {
        for place in 0..self.watched.len() {
            let Watched { id, node, is_followed: true, local, body, .. } = self.watched[place] else { continue };
            let now = nodes::local_pose(&graph[node]);
            let is_due = match body {
                Some(body) if Glimpse::from(body.record).moving_since.is_some() => true,
                Some(_) => pawn_at(graph, node).is_some_and(|pawn| !pawn.is_resting()),
                None => can_move(graph, node),
            };
            if !is_due && now == local {
                continue;
            }
            let mut glimpse = self.glimpse(graph, ids, node);
            let has_moved = body.map_or(now != local, |body| !body.record.is_placed_as(&glimpse.into()));
            let since = body.and_then(|body| Glimpse::from(body.record).moving_since);
            glimpse.moving_since = has_moved.then(|| since.unwrap_or(frame - interval));
            let record = Record::from(glimpse);
            let changed = body.filter(|body| body.record == record).map_or(frame, |body| body.changed);
            self.watched[place].local = now;
            self.watched[place].body = Some(Body { id, record, changed, position: nodes::pose(graph, node).position });
            self.moving.insert(node);
        }
        self.watched.iter().filter_map(|watched| watched.body.filter(|_| watched.is_followed)).collect()
    }

    /// For one who joins now.
    pub fn changed_flags(&self) -> impl Iterator<Item = News> + '_ {
        self.watched.iter().filter(|it| it.flags[0] != it.flags[1]).map(|it| News::Flags(it.id, it.flags[1]))
    }

    fn glimpse(&mut self, graph: &Graph, ids: &Ids, node: Handle<Node>) -> Glimpse {
        let base = self.base_of(graph, ids, node);
        let pose = frame_of(graph, node, base).inverse() * nodes::pose(graph, node);
        let glimpse = Glimpse { pose, base: ids.reference(base), ..Glimpse::default() };
        let Some(pawn) = pawn_at(graph, node) else { return glimpse };
        let deeds = self.deeds.entry(node).or_default();
        let held = bits(pawn.intent().coded().filter(|action| action.1 >= 0.5).map(|action| action.0));
        Glimpse {
            teleports: deeds.teleports,
            look: pawn.control_rotation(),
            movement: pawn.intent().movement,
            held: held | std::mem::take(&mut deeds.pressed),
            is_driven: pawn.is_driven(),
            is_dead: pawn.is_dead(),
            ..glimpse
        }
    }

    fn forget_the_gone(&mut self, graph: &Graph) {
        let count = self.watched.len();
        let gone_before = self.watched[..self.reviewed].iter().filter(|it| !graph.is_valid_handle(it.node)).count();
        self.watched.retain(|watched| graph.is_valid_handle(watched.node));
        self.reviewed -= gone_before;
        if self.watched.len() < count {
            self.moving.retain(|&node| graph.is_valid_handle(node));
            self.animated.retain(|&node| graph.is_valid_handle(node));
            self.deeds.retain(|&node, _| graph.is_valid_handle(node));
        }
    }
}

impl Watched {
    /// Each machine moves for itself the parts of pawns, shots, what its own scripts hold, and clips with nothing solid.
    fn review(&mut self, graph: &Graph, schedule: &Schedule, animated: &FxHashSet<Handle<Node>>) {
        let pawn = pawn_holding(graph, self.node);
        let is_apart = |node: &Node| {
            let runs_apart = |id: Uuid| schedule.kind(id).is_some_and(|kind| kind.runs == Runs::Apart);
            node.has_script::<Projectile>()
                || (!node.is_rigid_body() && node.scripts().any(|script| runs_apart(script.id())))
        };
        let is_for_show =
            || animated.contains(&self.node) && graph.traverse_iter(self.node).all(|(_, node)| !node.is_rigid_body());
        self.is_followed = pawn == self.node
            || (pawn.is_none() && !nodes::lineage(graph, self.node).any(|it| is_apart(&graph[it])) && !is_for_show());
        let is_told = pawn.is_none() && self.is_followed;
        for flags in &mut self.flags {
            flags.is_visible = is_told.then(|| flags.is_visible.unwrap_or(true));
        }
    }
}

fn can_move(graph: &Graph, node: Handle<Node>) -> bool {
    let body = graph[node].cast::<RigidBody>();
    pawn_at(graph, node).is_some() || body.is_some_and(|body| body.body_type() != RigidBodyType::Static)
}

fn bits(codes: impl Iterator<Item = u64>) -> u64 {
    codes.filter(|&code| code < u64::BITS.into()).fold(0, |bits, code| bits | 1 << code)
}
