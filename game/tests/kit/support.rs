//! What many tests share.

use pawnkit::script::{
    Crossing, Crushed, Hit, Impact, Jumped, Landed, ModeChanged, PossessRefused, Possessed, Stopped,
};
pub use pawnkit::{
    input::{Key, RawInput},
    prelude::*,
    script::EventKind,
    Block, Pawnkit, Rig, TICK_RATES,
};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub const GRAVITY: f32 = 9.81;
pub const MOVING_PAWNS: [&str; 8] =
    ["orbit", "travel", "drone", "first_person", "third_person", "floater", "cruiser", "car"];

/// Within 2%, or within the given distance.
macro_rules! assert_near {
    ($actual:expr, $expected:expr) => {
        approx::assert_relative_eq!($actual, $expected, max_relative = 0.02)
    };
    ($actual:expr, $expected:expr, $tolerance:expr) => {
        approx::assert_abs_diff_eq!($actual, $expected, epsilon = $tolerance)
    };
}

macro_rules! assert_in {
    ($actual:expr, $range:expr) => {{
        let (actual, range) = ($actual, $range);
        assert!(range.contains(&actual), "{} is {actual}, not in {range:?}", stringify!($actual));
    }};
}

pub fn rig_at(rate: f32) -> Rig {
    println!("at {rate} ticks a second");
    Rig::with(Pawnkit::new().register::<Listener>(), rate)
}

/// An empty world at each tick rate.
pub fn rigs() -> impl Iterator<Item = Rig> {
    TICK_RATES.into_iter().map(rig_at)
}

/// The same with a floor at height 0.
pub fn floors() -> impl Iterator<Item = Rig> {
    rigs().map(|mut rig| {
        rig.add(Block::floor(2000.0));
        rig
    })
}

/// An empty world for each case, at each tick rate.
pub fn each<T: Copy + std::fmt::Debug>(cases: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Rig, T)> {
    cases.into_iter().flat_map(|case| rigs().map(move |rig| (rig, case))).inspect(|(_, case)| println!("for {case:?}"))
}

/// An empty world at each tick rate, to be built of boxes and then of triangle meshes.
pub fn boxes_and_meshes() -> impl Iterator<Item = (Rig, bool)> {
    each([false, true])
}

/// A slab whose top passes through `point` and rises by `degrees` towards `yaw`.
pub fn slope(point: [f32; 3], yaw: f32, degrees: f32) -> Block {
    let angles = Angles::new(yaw, degrees, 0.0);
    Block::new(Vec3::from(point) - angles.rotation() * UP * 0.5, [200.0, 1.0, 200.0]).turned(angles)
}

/// An upright wall with its near face through `point`, met head on by someone who faces `yaw`.
pub fn wall(point: [f32; 3], yaw: f32, thickness: f32) -> Block {
    let angles = Angles::from_yaw(yaw);
    let centre = Vec3::from(point) + angles.rotation() * FORWARD * (thickness / 2.0);
    Block::new(centre, [200.0, 60.0, thickness]).turned(angles).named("wall")
}

pub fn facing(position: [f32; 3], yaw: f32) -> Pose {
    Pose::new(position, Angles::from_yaw(yaw))
}

/// A pawn that stands on the floor, or hangs above it, with its origin over the world's.
pub fn place_over_floor(rig: &mut Rig, name: &str, yaw: f32) -> Handle<Node> {
    let stands = ["first_person", "third_person", "cruiser", "car"].contains(&name);
    rig.spawn(name, facing([0.0, if stands { 0.0 } else { 3.0 }, 0.0], yaw))
}

/// Runs a property on the same cases every time.
pub fn seeded(cases: u32) -> TestRunner {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

/// A game's own script, which keeps the messages that it hears.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "0c9f6f0e-52a7-4d3b-8e41-6b7d2a9c15f3")]
#[reflect(hide_all)]
pub struct Listener {
    #[visit(skip)]
    pub possessed: Vec<Possessed>,
    #[visit(skip)]
    pub refused: Vec<PossessRefused>,
    #[visit(skip)]
    pub hits: Vec<Hit>,
    #[visit(skip)]
    pub stops: Vec<Stopped>,
    #[visit(skip)]
    pub impacts: Vec<Impact>,
    #[visit(skip)]
    pub crossings: Vec<Crossing>,
    #[visit(skip)]
    pub crushes: Vec<Crushed>,
    #[visit(skip)]
    pub jumps: Vec<Jumped>,
    #[visit(skip)]
    pub landings: Vec<Landed>,
    #[visit(skip)]
    pub modes: Vec<ModeChanged>,
    #[visit(skip)]
    pub on_hit: Option<fn(&mut Graph, Handle<Node>)>,
    #[visit(skip)]
    pub once: Option<fn(&mut Tick)>,
}

impl ScriptTrait for Listener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Possessed>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<PossessRefused>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Hit>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Stopped>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Impact>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Crossing>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Crushed>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Jumped>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Landed>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<ModeChanged>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        self.possessed.extend(message.downcast_ref::<Possessed>());
        self.refused.extend(message.downcast_ref::<PossessRefused>());
        self.stops.extend(message.downcast_ref::<Stopped>());
        self.impacts.extend(message.downcast_ref::<Impact>());
        self.crossings.extend(message.downcast_ref::<Crossing>());
        self.crushes.extend(message.downcast_ref::<Crushed>());
        self.jumps.extend(message.downcast_ref::<Jumped>());
        self.landings.extend(message.downcast_ref::<Landed>());
        self.modes.extend(message.downcast_ref::<ModeChanged>());
        if let Some(hit) = message.downcast_ref::<Hit>() {
            self.hits.push(*hit);
            self.on_hit.inspect(|react| react(&mut ctx.scene.graph, ctx.handle));
        }
        Ok(())
    }
}

impl Part for Listener {
    const PHASE: Phase = Phase::Controllers;

    fn tick(&mut self, tick: &mut Tick) {
        self.once.take().inspect(|action| action(tick));
    }
}

pub fn listen_on(rig: &mut Rig, node: Handle<Node>) -> Handle<Node> {
    rig.graph_mut()[node].add_script(Listener::default());
    node
}

pub fn add_pivot(rig: &mut Rig, name: &str, pose: impl Into<Pose>) -> Handle<Node> {
    let base = fyrox::scene::base::BaseBuilder::new().with_name(name);
    let node = fyrox::scene::pivot::PivotBuilder::new(base).build(rig.graph_mut()).to_base();
    pawnkit::nodes::set_pose(rig.graph_mut(), node, pose.into());
    node
}

pub fn body(rig: &mut Rig, node: Handle<Node>) -> &mut fyrox::scene::rigidbody::RigidBody {
    rig.graph_mut()[node].cast_mut().unwrap()
}

pub fn sounds(rig: &Rig) -> u32 {
    rig.graph().linear_iter().filter(|node| node.is_sound()).count() as u32
}

/// Counts the lines with some text that any test has logged since this call, or since the last count.
pub fn listen_to_log() -> impl Fn(&str) -> usize {
    let (sender, lines) = std::sync::mpsc::channel();
    fyrox::core::log::Log::add_listener(sender);
    move |text| lines.try_iter().filter(|line| line.content.contains(text)).count()
}
