//! Random play in the stock level.

use crate::{heap, support::*};
use proptest::{collection::vec, prelude::*, strategy::ValueTree};

const KEYS: [Key; 21] = [
    Key::W,
    Key::W,
    Key::A,
    Key::S,
    Key::D,
    Key::Space,
    Key::ControlLeft,
    Key::ShiftLeft,
    Key::MouseLeft,
    Key::MouseLeft,
    Key::MouseRight,
    Key::Q,
    Key::E,
    Key::R,
    Key::F,
    Key::Tab,
    Key::Backquote,
    Key::Digit4,
    Key::PadSouth,
    Key::F1,
    Key::F5,
];
const MOST_PAWNS: usize = 14;
const MOST_PARTS: usize = 8;
const PART: &str = "Part of the soak";
/// An exit would end the level, and a controller take a pawn of its own.
const LEFT_OUT: [&str; 2] = ["exit.rgs", "player_controller.rgs"];

/// The stock prefabs of some folders, in turn.
struct Prefabs {
    paths: Vec<String>,
    taken: usize,
}

impl Prefabs {
    fn of(folders: &[&str]) -> Self {
        let root = pawnkit::level::Project::find().root().join("data");
        let files = folders.iter().flat_map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
        let mut paths: Vec<String> = files.map(|file| file.unwrap().path().display().to_string()).collect();
        paths.retain(|path| path.ends_with(".rgs") && LEFT_OUT.iter().all(|name| !path.ends_with(name)));
        paths.sort();
        Self { paths, taken: 0 }
    }

    fn next(&mut self) -> &str {
        self.taken += 1;
        &self.paths[self.taken % self.paths.len()]
    }
}

fn parts(rig: &Rig) -> Vec<Handle<Node>> {
    rig.graph().pair_iter().filter(|(_, node)| node.name() == PART).map(|(node, _)| node).collect()
}

/// Beside the player's pawn, or under it if it is made to go there.
fn add_part<'a>(rig: &'a mut Rig, prefab: &str, [x, y]: [f32; 2]) -> &'a mut Rig {
    if let Some(&oldest) = parts(rig).first().filter(|_| parts(rig).len() >= MOST_PARTS) {
        rig.remove(oldest);
    }
    let pawn = rig.possessed();
    let is_for_pawns =
        ["autopilot", "belonging", "health", "hull", "seat", "senses", "wing"].iter().any(|it| prefab.contains(it));
    let is_mounted = is_for_pawns && rig.graph().is_valid_handle(pawn);
    let near =
        if is_mounted { ZERO } else { pawnkit::nodes::pose(rig.graph(), pawn).position + Vec3::new(x, 0.0, y) * 4.0 };
    let part = rig.spawn(prefab, facing(near.into(), y * 180.0));
    rig.graph_mut()[part].set_name(PART);
    if is_mounted {
        rig.graph_mut().link_nodes(part, pawn);
    }
    rig
}

fn pawns(rig: &Rig) -> Vec<Handle<Node>> {
    let all = rig.graph().pair_iter().filter(|(_, node)| node.try_get_script_component::<Pawn>().is_some());
    all.map(|(node, _)| node).collect()
}

fn act(rig: &mut Rig, what: u32, [x, y]: [f32; 2], [new_pawns, new_parts]: &mut [Prefabs; 2]) {
    let pick = |count: usize| ((x + 1.0) / 2.0 * count as f32) as usize % count;
    let pawns = pawns(rig);
    match what {
        0..=39 => rig.hold(KEYS[pick(KEYS.len())]),
        40..=69 => rig.release(KEYS[pick(KEYS.len())]),
        70..=80 => rig.mouse(x * 600.0, y * 200.0),
        81 | 82 => rig.input(RawInput::Touch(what % 2, Vec2::new(640.0 + x * 500.0, 440.0 + y * 280.0))),
        83 => rig.input(RawInput::Lift(u32::from(x > 0.0))),
        84 => add_part(rig, new_parts.next(), [x, y]),
        85..=87 => rig.input(RawInput::Wheel(x * 4.0)),
        88 | 89 => rig.input(RawInput::Stick(pawnkit::input::Stick::Left, Vec2::new(x, y))),
        90 => rig.input(RawInput::Focus(false)).run(0.2).input(RawInput::Focus(true)),
        91 => rig.tap(Key::Escape).run(0.2).tap(Key::Escape),
        92 => rig.input(RawInput::PadUnplugged),
        93 => rig.stall(0.1 + 5.0 * y.abs()),
        94 | 95 => rig.remove(if y > 0.0 { rig.possessed() } else { pawns[pick(pawns.len())] }),
        _ if pawns.len() >= MOST_PAWNS => rig,
        96 | 97 => rig.tap(Key::T).tap(Key::G),
        _ => {
            rig.spawn(new_pawns.next(), facing([y * 30.0, 1.0, x * 30.0], y * 180.0));
            rig
        }
    };
}

/// The nodes, sounds and bytes with all pawns but a fresh one gone, and their shots with them.
fn leftovers(rig: &mut Rig) -> (u32, u32, i64) {
    rig.input(RawInput::Focus(false)).input(RawInput::Focus(true));
    // A truck takes its turret along.
    let all = [pawns(rig), parts(rig)].concat();
    rig.graph_mut().remove_nodes(&all);
    let sounds = sounds(rig.run(7.0));
    // The engine keeps a prefab for a minute after its last use, and each holds megabytes.
    rig.run(60.0);
    (
        rig.graph().linear_iter().filter(|node| !node.name().contains("crate")).count() as u32,
        sounds,
        heap::held_by_all(),
    )
}

/// Returns how many bytes were gained over the second half.
fn soak(minutes: u32) -> i64 {
    let mut rig = Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);
    let (mut runner, mut counts) = (seeded(1), Vec::new());
    let mut prefabs = [Prefabs::of(&["pawns"]), Prefabs::of(&["parts", "props"])];
    // Counts compare only within one level.
    let exit = rig.start().find("To the keep");
    rig.remove(exit).forget_events();
    for _ in 0..4 {
        for _ in 0..minutes * 15 {
            for (what, amounts) in
                vec((0_u32..100, [-1.0_f32..1.0, -1.0_f32..1.0]), 10).new_tree(&mut runner).unwrap().current()
            {
                act(&mut rig, what, amounts, &mut prefabs);
                rig.watch(0.1, |rig| {
                    let all = pawns(rig);
                    assert_eq!(
                        all.iter().filter(|&&pawn| rig.pawn(pawn).is_possessed()).collect::<Vec<_>>(),
                        [&rig.possessed()]
                    );
                    for pawn in all {
                        let (name, place, velocity) =
                            (rig.graph()[pawn].name(), rig.position(pawn), rig.velocity(pawn));
                        assert!(place.amax() < 1e6 && velocity.norm().is_finite(), "{name} at {place:?}, {velocity:?}");
                    }
                    assert!(rig.view().pose.point(FORWARD).norm().is_finite() && rig.cameras() == 1);
                });
                rig.draw(0.5);
            }
        }
        assert!(rig.level().unwrap().ends_with("playground.rgs"));
        counts.push(leftovers(&mut rig));
    }
    println!("nodes, sounds and bytes after each quarter: {counts:?}");
    assert!(minutes < 60 || prefabs.iter().all(|prefabs| prefabs.taken >= 4 * prefabs.paths.len()));
    assert_eq!((counts[3].0, counts[3].1), (counts[0].0, counts[0].1));
    counts[3].2 - counts[1].2
}

#[test]
fn four_minutes_of_random_play_break_nothing() {
    soak(4);
}

#[test]
#[ignore = "slow, and other tests beside it would spoil its count of memory"]
fn an_hour_of_random_play_breaks_nothing() {
    assert_in!(soak(60), -2_000_000..2_000_000);
}

#[test]
fn a_stall_is_never_one_huge_tick() {
    let mut rig = Rig::at(60.0);
    let (travel, stone) = (rig.spawn("travel", [0.0; 3]), rig.add(Block::new([9.0; 3], [1.0; 3]).weighing(1.0)));
    let from = rig.hold(Key::W).run(1.0).position(travel);

    rig.stall(5.0);
    assert_near!(rig.position(travel).z - from.z, 12.0 * 0.1);
    assert_near!(rig.velocity(stone).y, -GRAVITY * 1.1);

    assert_near!(rig.run(1.0).velocity(stone).y, -GRAVITY * 2.1);
}

#[test]
fn a_rig_that_is_dropped_lets_its_assets_go() {
    let mut rig = Rig::at(60.0);
    rig.spawn("drone", [0.0; 3]);
    let registry = std::sync::Arc::downgrade(&rig.tick().engine().resource_manager.state().resource_registry);

    drop(rig);

    // A loader's thread may not quite have finished.
    let mut waits = (0..500).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(waits.any(|()| registry.strong_count() == 0));
}
