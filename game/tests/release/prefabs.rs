//! The release's stock prefabs, level and bindings.

use crate::stock::FILES;
use pawnkit::{
    input::{Key, RawInput},
    level::Project,
    script::EventKind,
    Block, Pawnkit, Rig,
};

fn kit() -> Pawnkit {
    // This folder has no `data` of its own.
    Pawnkit::new().with_project(Project::at(std::env!("CARGO_MANIFEST_DIR")).or_built_in(FILES))
}

fn on_floor() -> Rig {
    let mut rig = Rig::with(kit(), 60.0);
    rig.add(Block::floor(400.0));
    rig
}

fn prefabs_in(folder: &str, count: usize) -> Vec<&'static str> {
    let names = FILES.iter().map(|&(name, _)| name);
    let prefabs: Vec<&str> = names.filter(|name| name.starts_with(folder) && name.ends_with(".rgs")).collect();
    assert_eq!(prefabs.len(), count);
    prefabs
}

#[test]
fn every_pawn_spawns_with_no_fault_and_answers_to_its_keys() {
    for prefab in prefabs_in("data/pawns", 9) {
        let mut rig = on_floor();
        let pawn = rig.spawn(prefab, [0.0, 2.0, 0.0]);
        assert_eq!(rig.faults(), [""; 0], "{prefab}");

        rig.run(1.0).hold(Key::W).run(2.0);
        let distance = rig.position(pawn).z;
        let turn = rig.hold(Key::MouseRight).mouse(-100.0, 0.0).tick().view().pose.angles().yaw;

        assert!(if prefab.contains("fixed_camera") { distance == 0.0 } else { distance > 3.0 }, "{prefab}: {distance}");
        assert!(turn > 1.0, "{prefab}: {turn}");
        assert_eq!(rig.notices(), [""; 0], "{prefab}");
    }
}

#[test]
fn the_vehicles_drive_on_a_pads_trigger() {
    for prefab in ["car", "cruiser"] {
        let mut rig = on_floor();
        let pawn = rig.spawn(prefab, [0.0; 3]);

        rig.input(RawInput::Analog(Key::PadRightTrigger, 1.0)).run(2.0);

        assert!(rig.position(pawn).z > 3.0, "{prefab}");
    }
}

#[test]
fn every_projectile_flies_and_hits() {
    for prefab in prefabs_in("data/projectiles", 4) {
        let mut rig = on_floor();
        rig.add(Block::new([0.0, 10.0, 5.0], [20.0, 20.0, 1.0]).named("wall"));
        rig.spawn(prefab, [0.0, 5.0, 0.0]);

        rig.run(1.5);

        // The ball has no speed of its own, so it drops.
        let first_hit = rig.events(EventKind::Hit).remove(0);
        assert_eq!(first_hit.other == "wall", !prefab.contains("ball"), "{prefab}");
        assert_eq!(rig.faults(), [""; 0], "{prefab}");
    }
}

#[test]
fn the_armed_pawns_fire() {
    for prefab in ["first_person", "drone"] {
        let mut rig = on_floor();
        rig.spawn(prefab, [0.0, 2.0, 0.0]);

        rig.tap(Key::MouseLeft).run(0.5);

        assert_eq!(rig.events(EventKind::Fire).len(), 1, "{prefab}");
    }
}

#[test]
fn every_prop_and_part_spawns_with_no_fault() {
    let mut rig = on_floor();
    rig.spawn("orbit", [0.0, 5.0, -20.0]);
    let driven = rig.spawn("cruiser", [-20.0, 0.0, 0.0]);
    for (place, prefab) in [prefabs_in("data/props", 3), prefabs_in("data/parts", 4)].concat().into_iter().enumerate() {
        rig.spawn(prefab, [place as f32 * 10.0, 2.0, 40.0]);
    }
    rig.set(rig.find("autopilot"), "pawn = 'cruiser', follow = 'windsock'");

    assert_eq!(rig.run(2.0).faults(), [""; 0]);
    assert!(rig.velocity(driven).norm() > 1.0);
}

#[test]
fn the_playground_has_no_fault_and_each_of_its_pawns_can_be_taken() {
    let mut rig = Rig::with(kit().with_level("data/levels/playground.rgs"), 60.0);
    let mut taken: Vec<_> = (0..9).map(|_| rig.run(0.1).tap(Key::Tab).tick().possessed()).collect();
    taken.sort();
    taken.dedup();

    assert_eq!(taken.len(), 9);
    assert_eq!(rig.faults(), [""; 0]);
}
