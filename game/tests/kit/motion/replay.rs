//! A step needs no tick, and from a copy of its state gives the same bits again.

use crate::support::*;
use fyrox::core::visitor::VisitorFlags;
use pawnkit::{collide::Solids, math::Random, motion::*};
use std::fmt::Debug;

const DT: f32 = 1.0 / 60.0;

/// A floor with blocks strewn on it, clear of the origin.
fn clutter(seed: u64, is_mesh: bool) -> Graph {
    let mut random = Random::seeded(seed);
    let mut graph = Graph::new();
    Block::floor(400.0).as_mesh(is_mesh).build(&mut graph);
    for _ in 0..40 {
        let centre = direction(horizontal(random.direction())) * (4.5 + random.unit() * 5.0);
        let angles = Angles::new(random.signed() * 180.0, random.unit() * 50.0, 0.0);
        Block::new(centre, [3.0, 0.2 + random.unit() * 2.0, 2.0]).turned(angles).as_mesh(is_mesh).build(&mut graph);
    }
    graph
}

/// As a snapshot keeps it and brings it back.
fn stored<State: Default + Visit>(mut state: State) -> State {
    let mut writer = Visitor::new();
    writer.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    state.visit("State", &mut writer).unwrap();
    let mut read = State::default();
    read.visit("State", &mut Visitor::load_binary_from_memory(&writer.save_binary_to_vec().unwrap()).unwrap()).unwrap();
    read
}

/// Plays 360 steps, and again from copies of the state on the way. `step` gets numbers that change twice a second.
/// Returns all that the steps gave, as text, which tells every two floats apart.
fn replays<State: Clone + Debug + Default + Visit, Output: Debug>(
    first: State,
    step: impl Fn(&mut State, &mut Random, &Surroundings) -> Output,
) -> String {
    let mut all = String::new();
    for (seed, is_mesh) in [(1, false), (2, true), (3, false), (4, true)] {
        let graph = clutter(seed, is_mesh);
        let solids = Solids::of(&graph);
        let play = |state: &mut State, number: u64| {
            let around = Surroundings::new(&graph, &solids).at_time(number as f64 * f64::from(DT));
            let output = step(state, &mut Random::seeded(seed * 100 + number / 30), &around);
            format!("{state:?} {output:?}")
        };
        let mut state = first.clone();
        let (before, results): (Vec<State>, Vec<String>) =
            (0..360).map(|number| (state.clone(), play(&mut state, number))).unzip();
        for from in (0..240).step_by(23) {
            for mut copy in [before[from].clone(), stored(before[from].clone())] {
                for (number, result) in results.iter().enumerate().skip(from).take(120) {
                    assert_eq!(play(&mut copy, number as u64), *result, "step {number}, from {from}, with seed {seed}");
                }
            }
        }
        all.extend(results);
    }
    all
}

/// A quarter of the time it is no way at all.
fn wander(random: &mut Random) -> Vec3 {
    if random.unit() < 0.25 {
        ZERO
    } else {
        random.direction() * 2.0
    }
}

fn heading(random: &mut Random) -> Quat {
    Angles::from_yaw(random.signed() * 180.0).rotation()
}

#[test]
fn a_character_replays() {
    let movement = CharacterMovement::default();

    let all = replays(CharacterState::default(), |state, random, around| {
        let stride =
            Stride { direction: wander(random), sprint: true, crouch: random.unit() < 0.2, jump: random.unit() < 0.3 };
        let moved = movement.advance(state, CharacterInput::new(stride, heading(random)), around, DT);
        (moved, movement.ground.follow_physics(&mut state.ground, around, DT))
    });

    assert!(["wall: Some", "bump: Some", "support: None", "stood: Some"].iter().all(|seen| all.contains(seen)));
}

#[test]
fn a_ground_mover_replays() {
    let movement = GroundMovement::default();

    let all = replays(GroundState::default(), |state, random, around| {
        movement.advance(state, GroundInput::new(wander(random) * 6.0, heading(random)), around, DT)
    });

    assert!(all.contains("wall: Some") && all.contains("stood: Some"));
}

#[test]
fn a_floater_replays() {
    let movement = FloatingMovement::default();

    let all = replays(FloatingState::new([0.0, 0.5, 0.0].into()), |state, random, around| {
        let effects = movement.advance(state, FloatingInput::new(wander(random) - UP, heading(random)), around, DT);
        (effects, movement.follow_physics(state, around, DT))
    });

    assert!(all.contains("bump: Some"));
}

/// A car without physics. It stays level and goes straight, which is enough to work its springs and its gears.
#[derive(Clone, Debug, Default, Visit)]
struct Trolley {
    position: Vec3,
    velocity: Vec3,
    wheels: WheelsState,
    engine: DrivetrainState,
}

impl Trolley {
    const KILOGRAMS: f32 = 1200.0;

    fn new() -> Self {
        let places = [[0.8, 0.34, 1.4], [-0.8, 0.34, 1.4], [0.8, 0.34, -1.4], [-0.8, 0.34, -1.4]];
        Self { wheels: WheelsState::new(places.map(Pose::from), ZERO), ..Self::default() }
    }

    fn step(&mut self, throttle: f32, around: &Surroundings) -> Traction {
        let push =
            Drivetrain::default().advance(&mut self.engine, DrivetrainInput::new(throttle, self.velocity.z, 0.34), DT);
        let mass = Mass::of_block(Self::KILOGRAMS, Vec3::new(0.9, 0.5, 2.0), ZERO);
        let mut body = BodyMotion::new(self.position.into(), mass);
        body.velocity = self.velocity;
        let input = WheelsInput::new(body, Pedals::driving(Drive::All, push), ZERO);
        let traction = Wheels::default().advance(&mut self.wheels, input, around, DT);
        self.velocity += (traction.force / Self::KILOGRAMS + around.gravity) * DT;
        self.position += self.velocity * DT;
        traction
    }
}

#[test]
fn wheels_and_a_drivetrain_replay() {
    let all = replays(Trolley::new(), |trolley, random, around| trolley.step(random.unit(), around));

    assert!(all.contains("fixed_ground: Some") && all.contains("fixed_ground: None"));
}

#[test]
fn wheels_with_no_node_bear_the_weight_of_their_body() {
    for is_mesh in [false, true] {
        let graph = clutter(1, is_mesh);
        let solids = Solids::of(&graph);
        let mut trolley = Trolley::new();

        for _ in 0..120 {
            trolley.step(0.0, &Surroundings::new(&graph, &solids));
        }

        assert_near!(trolley.position, ZERO, 0.002);
        trolley.wheels.wheels().iter().for_each(|wheel| assert_near!(wheel.load, Trolley::KILOGRAMS * GRAVITY / 4.0));
    }
}

#[test]
fn a_push_comes_back_as_a_value() {
    let mut graph = Graph::new();
    Block::floor(100.0).build(&mut graph);
    let pushed = Block::new([0.0, 0.5, 1.0], [1.0; 3]).weighing(20.0).build(&mut graph);
    let solids = Solids::of(&graph);
    let around = Surroundings::new(&graph, &solids).at_time(1.0);
    let movement = GroundMovement::default();
    let mut state = GroundState::default();

    let input = GroundInput::new(FORWARD * 3.0, Quat::identity());
    let mut steps = (0..10).map(|_| movement.advance(&mut state, input, &around, DT).1);
    let effects = steps.find(|effects| effects.push.is_some()).unwrap();

    let Some(Push::Impulse { body, impulse }) = effects.push else { panic!("{effects:?}") };
    assert_eq!(body, pushed);
    assert_near!(impulse, FORWARD * *movement.push_force * DT, 1e-3);
    assert_near!(effects.bump.unwrap().speed, 3.0);
}
