use pawnkit::{
    ai::{Autopilot, Senses, Spot, Status},
    control::pawn_at,
    nodes,
    prelude::*,
    script::Runs,
};

/// As it searches it aims so many degrees to the left of its view, which takes that round in 4 s.
const SCAN_LEAD: f32 = 10.0;

/// A mind for the pawn that it is on: it patrols, chases a player whom it sees, shoots, searches where it last saw or
/// heard them, and goes back. It needs an Autopilot on the same node, and Senses on that or under it.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "2f6a9d14-e8b3-4c57-91a0-7d3c5be48f26")]
#[visit(optional)]
pub struct Guard {
    /// How fast it chases and searches, in m/s. It patrols at its Autopilot's `cruise_speed`.
    #[reflect(min_value = 0.1, max_value = 1000.0)]
    #[default(4.5.into())]
    pub chase_speed: Setting<f32>,
    /// Seconds from seeing a player to its first shot.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(0.6.into())]
    pub reaction_time: Setting<f32>,
    /// Seconds for which it looks round where it lost them.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(4.0.into())]
    pub search_time: Setting<f32>,
    #[reflect(hidden)]
    live: Live<State>,
    /// Its pawn's reset point, on the ground there.
    #[reflect(hidden)]
    post: Live<Option<Spot>>,
}

/// What a [`Guard`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[non_exhaustive]
pub enum Duty {
    /// It walks its waypoints. With none, it stands where it was placed.
    #[default]
    Patrol,
    /// It goes after this pawn, and shoots at it.
    Chase(Handle<Node>),
    /// It goes to this point, and looks round.
    Search(Vec3),
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    duty: Duty,
    /// Of chasing, or of looking round.
    seconds: f32,
    last_seen_at: Vec3,
    /// Where it searches, on the ground there.
    searched: Option<Spot>,
}

impl Guard {
    /// What it is doing.
    pub fn duty(&self) -> Duty {
        self.live.duty
    }

    /// Has it search at a point, as an alarm would, unless it sees a player.
    pub fn alert(&mut self, point: Vec3) {
        *self.live = State { duty: Duty::Search(point), ..State::default() };
    }

    fn decide(&mut self, tick: &Tick) {
        let Some(senses) = Senses::of(tick.graph(), tick.node) else { return };
        let player = senses.seen().iter().copied().find(|&pawn| is_player(tick, pawn));
        match (player, self.live.duty) {
            (Some(player), Duty::Chase(_)) => self.live.duty = Duty::Chase(player),
            (Some(player), _) => *self.live = State { duty: Duty::Chase(player), ..State::default() },
            (None, Duty::Chase(lost)) if is_player(tick, lost) => self.alert(self.live.last_seen_at),
            (None, Duty::Chase(_)) => *self.live = State::default(),
            (None, Duty::Search(_)) if self.live.seconds > *self.search_time => *self.live = State::default(),
            _ => {}
        }
        self.live.last_seen_at = player.and_then(|player| senses.place_of(player)).unwrap_or(self.live.last_seen_at);
        if let Some(noise) = senses.heard().filter(|noise| player.is_none() && is_player(tick, noise.maker)) {
            self.alert(noise.point);
        }
    }

    fn command(&mut self, autopilot: &mut Autopilot, tick: &Tick, pawn: &Pawn) {
        let graph = tick.graph();
        let known = self.post.filter(|post| post.taken() == pawn.reset_point());
        let post = *self.post.insert(known.unwrap_or_else(|| Spot::at(tick, pawn.reset_point())));
        let eye = pawn.sight(graph, tick.node).position;
        let mut aim: Option<Vec3> = None;
        match self.live.duty {
            Duty::Chase(player) => {
                self.live.seconds += tick.dt;
                autopilot.go_after(player);
                aim = Some(middle_of(tick, player));
            }
            Duty::Search(point) => {
                let spot = *self.live.searched.get_or_insert_with(|| Spot::at(tick, point.into()));
                if go_and_stop(autopilot, tick, spot) {
                    self.live.seconds += tick.dt;
                    let yaw = pawn.control_rotation().yaw + SCAN_LEAD;
                    aim = Some(eye + pawn.in_world(Angles::from_yaw(yaw)) * FORWARD);
                }
            }
            Duty::Patrol if autopilot.has_route(graph, tick.node) => autopilot.go_as_set(),
            Duty::Patrol => {
                let has_stopped = go_and_stop(autopilot, tick, post);
                let post = post.pose(graph);
                let is_turned = pawn.sight(graph, tick.node).forward().angle(&post.forward()).to_degrees() > 1.0;
                aim = (has_stopped && is_turned).then(|| eye + post.forward());
            }
        }
        let is_chasing = matches!(self.live.duty, Duty::Chase(_));
        autopilot.aim_at(aim);
        autopilot.set_firing(is_chasing && self.live.seconds > *self.reaction_time);
        autopilot.set_speed((self.live.duty != Duty::Patrol).then_some(*self.chase_speed));
    }
}

/// Returns whether it is as near as it gets.
fn go_and_stop(autopilot: &mut Autopilot, tick: &Tick, spot: Spot) -> bool {
    let point = spot.pose(tick.graph()).position;
    // A point that moves is a new order in each tick, at which it would arrive again and again.
    if point != spot.taken().position && (point - tick.pose().position).norm() <= *autopilot.reach_radius {
        autopilot.pause();
        return true;
    }
    autopilot.go_to(point);
    matches!(autopilot.status(), Status::Arrived | Status::NoPath)
}

/// Whether a player has this pawn, or rides in it.
fn is_player(tick: &Tick, node: Handle<Node>) -> bool {
    let graph = tick.graph();
    let is_played =
        |node: Handle<Node>| pawn_at(graph, node).is_some_and(|pawn| pawn.is_possessed() && !pawn.is_dead());
    let is_aboard = |rider: Handle<Node>| {
        pawn_at(graph, rider).is_some_and(|it| it.carrier() == node && (is_played(rider) || is_played(it.vehicle())))
    };
    is_played(node) || tick.riders().any(is_aboard)
}

/// A turret has no collider of its own, only its stand's.
fn middle_of(tick: &Tick, pawn: Handle<Node>) -> Vec3 {
    let graph = tick.graph();
    let parts = nodes::first_collider(graph, pawn).is_none().then(|| tick.solids().box_under(graph, pawn)).flatten();
    parts.map_or_else(|| nodes::centre(graph, pawn), |(middle, _)| nodes::pose(graph, pawn).point(middle))
}

impl ScriptTrait for Guard {}

impl Part for Guard {
    const PHASE: Phase = Phase::Weapons;
    const RUNS: Runs = Runs::OnServer;

    /// Its senses have looked by now, and its autopilot takes the orders in the next tick.
    fn after_physics(&mut self, tick: &mut Tick) {
        let node = tick.node;
        let shooter = tick.hits_on(node).map(|hit| hit.shooter).last().filter(|&shooter| is_player(tick, shooter));
        if let (Some(shooter), Duty::Patrol | Duty::Search(_)) = (shooter, self.live.duty) {
            self.alert(nodes::pose(tick.graph(), shooter).position);
        }
        self.decide(tick);
        tick.with_script(node, |autopilot: &mut Autopilot, tick| match pawn_at(tick.graph(), node) {
            Some(pawn) if !pawn.is_dead() => self.command(autopilot, tick, pawn),
            _ => *self.live = State::default(),
        });
    }

    fn check(&self, check: &mut Check) {
        let Check { graph, node, .. } = *check;
        check.require(pawn_at(graph, node).is_some(), "it is on no pawn. Put it on a character's own node.");
        check.require(graph[node].has_script::<Autopilot>(), "it cannot move. Add an Autopilot script to this node.");
        check.require(Senses::of(graph, node).is_some(), "it is blind. Add the `senses` prefab under this node.");
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let post = gizmos.pose();
        gizmos.color = Color::opaque(255, 90, 70);
        gizmos.circle(post.position, post.rotation * UP, 0.8);
        gizmos.arrow(post.position, post.forward() * 1.5);
    }
}
