use super::{
    idling::Idling,
    journey::Journey,
    traveller::{Traveller, Trip},
    Physique,
};
use pawnkit::{
    ai::{Goal, Pilot},
    control::pawn_at,
    environment::Volume,
    navigation::{Locomotion, Path},
    nodes,
    prelude::*,
    script::Waymarks,
};

/// Seconds between two looks about.
const THINK_EVERY: f32 = 0.1;
/// A goal that moves so many m in a tick is another goal.
const LEAP: f32 = 3.0;
/// The upward part of the up of a pawn that the mesh holds for.
const UPRIGHT: f32 = 0.95;

/// The feet of an AI: it finds a path for a pawn and follows it, round others, through doors and over links.
/// The goals are yours to pick. Keep one for each pawn in a `Live`, and use it from `Phase::Controllers`.
///
/// ```
/// use pawnkit::{ai::{Guide, Trip}, prelude::*, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(100.0));
/// rig.add(Block::new([0.0, 1.0, 5.0], [8.0, 2.0, 0.2]));
/// rig.spawn("fixed_camera", [0.0, 20.0, 0.0]);
/// let walker = rig.start().spawn("third_person", [0.0; 3]);
///
/// let trip = Trip::new(FORWARD * 10.0, 0.5);
/// let mut guide = Guide::default();
/// rig.watch(6.0, |rig| {
///     let intent = rig.with_tick(|tick| {
///         guide.plan(tick, walker, &trip);
///         guide.intent(tick, walker, guide.distance_left().map_or(4.0, |left| 4.0_f32.min(2.0 * left)))
///     });
///     rig.pawn_mut(walker).drive(intent);
/// });
/// assert!((rig.position(walker) - trip.goal).norm() < 0.5);
/// ```
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Guide {
    pilot: Pilot,
    until_thinking: Option<f32>,
    is_thinking: bool,
    journey: Option<Journey>,
    idling: Idling,
    #[visit(skip)]
    physique: Option<Physique>,
}

impl Guide {
    /// Keeps its path up to date. Call it once a tick, before the rest.
    /// A pawn with no body, or one that stands under another gravity, is led in a straight line.
    pub fn plan(&mut self, tick: &mut Tick, pawn: Handle<Node>, trip: &Trip) {
        let is_new = self
            .journey
            .as_ref()
            .is_none_or(|known| known.target != trip.target || (known.goal - trip.goal).norm() > LEAP);
        if is_new || self.physique.is_none() {
            self.physique = Physique::of(tick.graph(), pawn);
        }
        self.pass_time(tick.dt, pawn);
        self.idling = Idling::default();
        let version = tick.ways_version();
        let answer = tick.take_path().filter(|_| !is_new);
        let awaits = tick.awaits_path() && !is_new;
        let mut journey = self.journey.take().filter(|_| !is_new).unwrap_or_else(|| Journey::new(trip));
        let request = match self.traveller(tick, pawn, trip.target) {
            Some(me) => journey.update(&me, trip, answer, (!awaits).then_some(version)),
            None => {
                journey = Journey::new(trip);
                journey.distance_left = straight_offset(tick, pawn, trip.goal).map(|offset| offset.norm());
                None
            }
        };
        self.journey = Some(journey);
        request.into_iter().for_each(|request| tick.ask_for_path(request));
    }

    /// What takes the pawn along its path at up to `speed` m/s. Hand it to `Pawn::drive`.
    pub fn intent(&mut self, tick: &Tick, pawn: Handle<Node>, speed: f32) -> Intent {
        let Some(mut journey) = self.journey.take() else { return Intent::default() };
        let mut pilot = self.pilot;
        let intent = match self.traveller(tick, pawn, journey.target) {
            Some(me) if !journey.track.path.legs.is_empty() => Some(journey.intent(&me, &mut pilot, speed.max(0.0))),
            _ => straight_offset(tick, pawn, journey.goal).zip(pawn_at(tick.graph(), pawn)).map(|(offset, found)| {
                pilot.intent(found, &nodes::pose(tick.graph(), pawn), Goal::new(offset, speed), tick.dt)
            }),
        };
        self.pilot = pilot;
        self.journey = Some(journey);
        intent.unwrap_or_default()
    }

    /// Ends its trip. Call it in each tick with none: it gives the step by which a walker makes way for another.
    pub fn stand_by(&mut self, tick: &Tick, pawn: Handle<Node>) -> Option<Intent> {
        self.journey = None;
        self.pass_time(tick.dt, pawn);
        if self.physique.is_none() && self.is_thinking {
            self.physique = Physique::of(tick.graph(), pawn);
        }
        let mut idling = self.idling;
        let mut pilot = self.pilot;
        let me =
            self.traveller(tick, pawn, Handle::NONE).filter(|me| me.physique.gauge.locomotion == Locomotion::Walks)?;
        let intent = idling.intent(&me, &mut pilot);
        self.idling = idling;
        self.pilot = pilot;
        intent
    }

    /// The m to the goal along its path, and 0 when it is as near as there is room for.
    /// `None` while it has no path that gets there.
    pub fn distance_left(&self) -> Option<f32> {
        self.journey.as_ref()?.distance_left
    }

    /// Whether it has stopped: at the nearest point to a goal with no way to it, or after long being stuck.
    /// It goes on by itself if a way opens.
    pub fn is_stranded(&self) -> bool {
        self.journey.as_ref().is_some_and(Journey::is_stranded)
    }

    /// The path that it is on.
    pub fn path(&self) -> Option<&Path> {
        self.journey.as_ref().filter(|journey| journey.has_answer).map(|journey| &journey.track.path)
    }

    /// Has paths keep off the places that it has failed to get past on this trip. Call it from `Part::mark_ways`.
    pub fn mark_snags(&self, marks: &mut Waymarks) {
        let radius = self.physique.map_or(0.0, |physique| physique.gauge.radius);
        for &centre in self.journey.iter().flat_map(|journey| &journey.snags) {
            marks.ways.keep_off(Volume::Sphere { centre, radius });
        }
    }

    /// Each pawn thinks in other ticks.
    fn pass_time(&mut self, dt: f32, pawn: Handle<Node>) {
        let first = (pawn.index() as f32 * 0.618).fract() * THINK_EVERY;
        let left = self.until_thinking.unwrap_or(first) - dt;
        self.is_thinking = left <= 0.0;
        self.until_thinking = Some(if self.is_thinking { (left + THINK_EVERY).max(0.0) } else { left });
    }

    fn traveller<'a>(&'a self, tick: &'a Tick, node: Handle<Node>, target: Handle<Node>) -> Option<Traveller<'a>> {
        let graph = tick.graph();
        let physique = self.physique.as_ref()?;
        let is_mapped = |pawn: &&Pawn| physique.gauge.locomotion == Locomotion::Flies || pawn.up().vector().y > UPRIGHT;
        let pawn = pawn_at(graph, node).filter(is_mapped)?;
        let pose = nodes::pose(graph, node);
        Some(Traveller {
            graph,
            solids: tick.solids(),
            node,
            pawn,
            pose,
            physique,
            target,
            dt: tick.dt,
            is_thinking: self.is_thinking,
        })
    }
}

fn straight_offset(tick: &Tick, node: Handle<Node>, goal: Vec3) -> Option<Vec3> {
    let pawn = pawn_at(tick.graph(), node)?;
    let offset = goal - nodes::pose(tick.graph(), node).position;
    Some(if matches!(pawn.handling(), Handling::Flies | Handling::Glides | Handling::Soars) {
        offset
    } else {
        pawn.up().horizontal(offset)
    })
}
