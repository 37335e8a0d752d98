//! Baking, searching and steering.

use crate::{
    heap,
    measure::{medians, milliseconds, row, timed_tick, RATE},
    scenes::{self, scatter, Slab},
};
use pawnkit::{
    ai::Autopilot,
    navigation::{Gauge, Request},
    prelude::*,
    Block, Pawnkit, Rig,
};

/// In m. A town has one house and one ramp to each lot.
const LOT: f32 = 16.0;
const TOWN_WIDTH: f32 = 256.0;
/// It has a tenth of the lots.
const VILLAGE_WIDTH: f32 = 80.0;
const WALKERS: usize = 500;

/// Has the whole mesh baked when its checks run.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "8a41c7d2-5e0b-4f63-b9a8-27d6e1c3f094")]
struct Baker {
    range: f32,
}

impl ScriptTrait for Baker {}

impl Part for Baker {
    const PHASE: Phase = Phase::Parts;

    fn check(&self, check: &mut Check) {
        let lines = check.scout().map(|scout| scout.mesh_lines(Gauge::default(), ZERO, self.range));
        assert!(lines.is_none_or(|lines| !lines.is_empty()));
    }
}

/// Of triangle meshes, about the origin.
fn town(width: f32) -> Rig {
    let mut rig = scenes::rig(Pawnkit::new().register::<Baker>(), &[]);
    rig.add(Block::floor(width).as_mesh(true));
    let across = (width / LOT) as usize;
    for lot in 0..across * across {
        let [x, z] = [lot % across, lot / across].map(|place| (place as f32 + 0.5) * LOT - width / 2.0);
        let house = Block::new([x, 3.0, z], [7.0 + 2.0 * scatter(lot, 0), 6.0, 7.0 + 2.0 * scatter(lot, 1)]);
        rig.add(house.turned(Angles::from_yaw(180.0 * scatter(lot, 2))).as_mesh(true));
        let ramp = Block::new([x + LOT / 2.0, 0.0, z], [2.0, 0.5, 6.0]);
        rig.add(ramp.turned(Angles::new(30.0 * scatter(lot, 3), 20.0, 0.0)).as_mesh(true));
    }
    rig
}

/// The seconds and the megabytes that all within `range` m of the origin takes.
fn bake(mut rig: Rig, range: f32) -> [f64; 2] {
    let root = rig.start().graph().get_root();
    rig.graph_mut()[root].add_script(Baker { range });
    let before = heap::held();
    let time = milliseconds(|| _ = rig.faults());
    [time / 1e3, (heap::held() - before) as f64 / 1e6]
}

/// The longest tick, and the seconds of play, until a first path across a town is found.
fn first_search() -> [f64; 2] {
    let mut rig = town(TOWN_WIDTH);
    let corner = Vec3::new(1.0, 0.0, 1.0) * (TOWN_WIDTH / 2.0 - 1.0);
    rig.run(1.0).with_tick(|tick| tick.ask_for_path(Request::new(Gauge::default(), -corner, corner)));
    let mut longest: f64 = 0.0;
    while rig.with_tick(|tick| (tick.take_path(), tick.awaits_path()).1) {
        longest = longest.max(timed_tick(&mut rig)[0]);
    }
    [longest, f64::from(rig.time() - 1.0)]
}

/// Walkers among walls, whose ways cross.
fn crowd(is_steered: bool) -> (Rig, Vec<Handle<Node>>) {
    let place = |index: usize| Vec3::new((index % 25) as f32 * 3.0, 0.0, (index / 25) as f32 * 3.0);
    let walls = (0..WALKERS).step_by(7).map(|index| Slab {
        pose: Pose::new(place(index) + Vec3::new(1.5, 1.0, 1.5), Angles::from_yaw(180.0 * scatter(index, 0))),
        size: Vec3::new(2.5, 2.0, 0.4),
    });
    let mut rig = scenes::rig(Pawnkit::new(), &walls.chain([scenes::floor()]).collect::<Vec<Slab>>());
    let walkers: Vec<Handle<Node>> = (0..WALKERS).map(|index| rig.spawn("third_person", place(index))).collect();
    for (index, &walker) in walkers.iter().enumerate().filter(|_| is_steered) {
        let mut autopilot = Autopilot::default();
        *autopilot.scripted = true;
        *autopilot.cruise_speed = 3.0;
        rig.graph_mut()[walker].add_script(autopilot);
        let goal = place(index) + Angles::from_yaw(180.0 * scatter(index, 1)).rotation() * FORWARD * 40.0;
        rig.script_mut::<Autopilot>(walker).go_to(goal);
    }
    (rig, walkers)
}

/// The kit's part of a tick with autopilots, and in turn with that, of one in which the same commands are only given.
fn steered_and_moved() -> [f64; 2] {
    let (mut steered, walkers) = crowd(true);
    let (mut moved, twins) = crowd(false);
    let mut play = || {
        let [with_autopilots, ..] = timed_tick(&mut steered);
        for (&walker, &twin) in walkers.iter().zip(&twins) {
            moved.pawn_mut(twin).send(*steered.pawn(walker).command());
        }
        [with_autopilots, timed_tick(&mut moved)[0]]
    };
    (0..4 * RATE as usize).for_each(|_| _ = play());
    let times = medians(play);
    let moving = twins.iter().filter(|&&twin| moved.velocity(twin).norm() > 1.0).count();
    assert!(moving > WALKERS * 3 / 4, "only {moving} are walking");
    times
}

pub fn report() {
    let playground = Rig::with(Pawnkit::new().register::<Baker>().with_level("data/levels/playground.rgs"), RATE);
    row("Baking the playground, 200 m across", bake(playground, 100.0)[0], "A second", 1.0, "s", Some(1.0));
    let [large, small] = [TOWN_WIDTH, VILLAGE_WIDTH].map(|width| bake(town(width), width / 2.0));
    row("Baking a town, 256 m across", large[0], "5 seconds", 5.0, "s", Some(1.0));
    row("The same", large[0], "A tenth of the area", small[0], "s", Some(12.0));
    row("The same", large[1], "A tenth of the area", small[1], "MB", Some(12.0));
    let [longest, seconds] = first_search();
    let work = format!("The longest tick of the {seconds:.1} s in which a first path across it is found");
    row(&work, longest, "A frame", 1e3 / f64::from(RATE), "ms", Some(1.0));
    let [steered, moved] = steered_and_moved();
    row("Steering 500 walkers", steered - moved, "Moving them", moved, "ms", Some(1.0));
}
