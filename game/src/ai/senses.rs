use pawnkit::{
    control::{pawn_at, pawn_holding},
    nodes,
    prelude::*,
    script::{EventKind, Heard, Noise, Runs, Sighted, Subject},
};

/// Seconds between two looks.
const LOOK_EVERY: f32 = 0.1;

/// The eyes and ears of the pawn that it is under, or else of its own node. It tells of pawns that come into sight and
/// go out of it, and of shots. A pawn with no collider, such as a camera, is not seen, and nor is a dead one.
/// A rider is seen as the pawn that carries it.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "b7d41e62-3c95-4f08-a6d3-19e5c8027f4b")]
#[visit(optional)]
pub struct Senses {
    /// How far it sees, in m.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(25.0.into())]
    pub range: Setting<f32>,
    /// The whole width of the cone that it sees in, in degrees. 360 is all round.
    #[reflect(min_value = 0.0, max_value = 360.0)]
    #[default(120.0.into())]
    pub angle: Setting<f32>,
    /// How far off it hears a shot, through walls too, in m. 0 is deaf.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(25.0.into())]
    pub hearing_range: Setting<f32>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    seen: Vec<Handle<Node>>,
    /// Where each of those was when it last looked.
    places: Vec<Vec3>,
    heard: Option<Noise>,
    until_looking: Option<f32>,
    #[visit(skip)]
    seen_now: Vec<(f32, Handle<Node>)>,
}

impl Senses {
    /// The one on `pawn`, or on a child of that.
    pub fn of(graph: &Graph, pawn: Handle<Node>) -> Option<&Self> {
        let children = graph.try_get_node(pawn).ok()?.children().iter();
        let mut enabled =
            [&pawn].into_iter().chain(children).map(|&node| &graph[node]).filter(|node| node.is_enabled());
        enabled.find_map(|node| node.try_get_script())
    }

    /// The pawns in its sight, the nearest first.
    pub fn seen(&self) -> &[Handle<Node>] {
        &self.live.seen
    }

    /// Where one of those was when it last looked.
    pub fn place_of(&self, pawn: Handle<Node>) -> Option<Vec3> {
        self.live.places.get(self.live.seen.iter().position(|&seen| seen == pawn)?).copied()
    }

    /// The nearest noise that another made in the last tick, if it heard any.
    pub fn heard(&self) -> Option<Noise> {
        self.live.heard
    }

    fn look(&mut self, tick: &mut Tick, owner: Handle<Node>, eye: Option<Pose>) {
        let mut now = std::mem::take(&mut self.live.seen_now);
        now.clear();
        if let Some(eye) = eye {
            let graph = tick.graph();
            let own_carrier = pawn_at(graph, owner).map_or(Handle::NONE, Pawn::carrier);
            let filter = Filter::ignoring(owner).and_ignoring(own_carrier);
            let riders =
                tick.riders().filter_map(|it| Some((pawn_at(graph, it)?.carrier(), nodes::outline(graph, it))));
            for (body, shape) in tick.solids().moving_near(eye.position, *self.range, filter).chain(riders) {
                let is_alive = || pawn_at(graph, body).is_some_and(|pawn| !pawn.is_dead());
                let is_clear = |point: Vec3| {
                    tick.solids().ray(eye.position, point - eye.position, filter.and_ignoring(body)).is_none()
                };
                let mut in_view =
                    [shape.end, shape.centre()].into_iter().filter(|&point| self.has_in_view(&eye, point)).peekable();
                if in_view.peek().is_some()
                    && body != owner
                    && body != own_carrier
                    && is_alive()
                    && now.iter().all(|&(_, known)| known != body)
                    && in_view.any(is_clear)
                {
                    now.push(((shape.centre() - eye.position).norm(), body));
                }
            }
        }
        now.sort_by(|one, other| one.0.total_cmp(&other.0));
        let lost =
            self.live.seen.iter().filter(|&&pawn| now.iter().all(|&(_, seen)| seen != pawn)).map(|&pawn| (pawn, false));
        let found = now.iter().filter(|(_, pawn)| !self.live.seen.contains(pawn)).map(|&(_, pawn)| (pawn, true));
        for (pawn, is_in_sight) in lost.chain(found) {
            tick.send(Sighted::new(owner, pawn, is_in_sight));
            let kind = if is_in_sight { EventKind::See } else { EventKind::Lose };
            tick.record(kind, Subject::Node(owner), pawn, nodes::pose(tick.graph(), pawn).position, ZERO);
        }
        self.live.seen.clear();
        self.live.seen.extend(now.iter().map(|&(_, pawn)| pawn));
        self.live.places.clear();
        self.live.places.extend(now.iter().map(|&(_, pawn)| nodes::pose(tick.graph(), pawn).position));
        self.live.seen_now = now;
    }

    fn has_in_view(&self, eye: &Pose, point: Vec3) -> bool {
        let offset = point - eye.position;
        offset.norm() <= *self.range && offset.angle(&eye.forward()).to_degrees() <= *self.angle / 2.0
    }

    fn listen(&mut self, tick: &mut Tick, owner: Handle<Node>, eye: Option<Pose>) {
        let distance = |noise: &Noise| eye.map_or(f32::MAX, |eye| (noise.point - eye.position).norm());
        let audible = tick.noises().filter(|noise| noise.maker != owner && distance(noise) < *self.hearing_range);
        self.live.heard = audible.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        if let Some(noise) = self.live.heard {
            tick.send(Heard::new(owner, noise));
        }
    }
}

fn owner_of(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    Some(pawn_holding(graph, node)).filter(|pawn| pawn.is_some()).unwrap_or(node)
}

/// `None` for a pawn that is dead.
fn eye_of(graph: &Graph, owner: Handle<Node>) -> Option<Pose> {
    match pawn_at(graph, owner) {
        Some(pawn) => (!pawn.is_dead()).then(|| pawn.sight(graph, owner)),
        None => Some(nodes::pose(graph, owner)),
    }
}

impl ScriptTrait for Senses {}

impl Part for Senses {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::OnServer;

    fn after_physics(&mut self, tick: &mut Tick) {
        // Each looks in other ticks.
        let first = (tick.node.index() as f32 * 0.618).fract() * LOOK_EVERY;
        let until_looking = self.live.until_looking.unwrap_or(first) - tick.dt;
        self.live.until_looking = Some(if until_looking > 0.0 { until_looking } else { LOOK_EVERY });
        self.live.heard = None;
        if until_looking <= 0.0 || tick.noises().next().is_some() {
            let owner = owner_of(tick.graph(), tick.node);
            let eye = eye_of(tick.graph(), owner);
            self.listen(tick, owner, eye);
            if until_looking <= 0.0 {
                self.look(tick, owner, eye);
            }
        }
    }

    fn check(&self, check: &mut Check) {
        let sees = *self.range > 0.0 && *self.angle > 0.0;
        check.require(
            sees || *self.hearing_range > 0.0,
            "it neither sees nor hears. Raise `range` and `angle`, or `hearing_range`.",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let graph = gizmos.graph;
        let owner = owner_of(graph, gizmos.node);
        // No pawn has a view before play, so it looks as it is placed.
        let head = pawn_at(graph, owner).map(|pawn| *pawn.head).filter(|&head| graph.is_valid_handle(head));
        let eye = Pose { position: nodes::pose(graph, head.unwrap_or(owner)).position, ..nodes::pose(graph, owner) };
        let yaws = (-16..=16).map(|step: i8| f32::from(step) * *self.angle / 32.0);
        let rim = yaws.map(|yaw| eye.point(Angles::from_yaw(yaw).rotation() * FORWARD * *self.range));
        gizmos.color = Color::opaque(255, 90, 70);
        gizmos.path([eye.position].into_iter().chain(rim).chain([eye.position]));
        gizmos.color = Color::opaque(120, 120, 200);
        gizmos.circle(nodes::pose(graph, owner).position, eye.rotation * UP, *self.hearing_range);
    }
}
