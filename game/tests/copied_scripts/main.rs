//! The stock scripts as a game has them after copying their files out. This is another crate, so a file that names
//! anything private, or names it through `crate::` or `super::`, does not compile here.

use pawnkit::{control::PlayerController, input::Key, prelude::*, Block, Pawnkit, Rig};
use std::{collections::BTreeSet, path::Path};

/// Includes each file as a module. One that is a folder is included whole, by its `mod.rs`.
macro_rules! copy {
    ($($path:literal as $folder:ident: $($file:ident),+;)+) => {
        $(
            #[path = $path]
            #[allow(dead_code, unused_imports)]
            mod $folder {
                $(pub mod $file;)+
            }
        )+

        const COPIED: &[(&str, &[&str])] = &[$((stringify!($folder), &[$(stringify!($file)),+])),+];
    };
}

copy! {
    "../../src/ai" as ai: autopilot, click_to_walk, guard, guide, pilot, senses, spot;
    "../../src/parts" as parts: camera_rig, camera_zone, checkpoint, collapse, door, exit, figure, gravity_zone, health, hull, jump_pad, ladder, monitor, rotors,
        seat, sound, spring_arm, switch, threshold, throttle, thruster, trigger, turning, using, vantage, water, wind, wing;
    "../../src/pawns" as pawns: boat, car, character, cruiser, drone, fixed_camera, floater, orbit, plane, quadcopter, shoulder,
        side_scroller, travel, turret;
    "../../src/playground" as playground: mover, target, windsock;
    "../../src/projectile" as projectile: node_shot, payload, pool, weapon;
}

#[test]
fn no_file_of_those_folders_is_left_out() {
    for (folder, copied) in COPIED {
        let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder).read_dir().unwrap();
        let names = entries.map(|entry| entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned());

        let found: BTreeSet<String> = names.filter(|name| name != "mod").collect();

        assert_eq!(found, copied.iter().map(|&name| name.to_owned()).collect(), "in {folder}");
    }
}

/// A kit with none of the stock pawns or parts, only the copies. They have the same UUIDs, so the prefabs find them.
fn kit_of_copies() -> Pawnkit {
    Pawnkit::default()
        .register::<PlayerController>()
        .register::<pawns::car::Car>()
        .register::<pawns::character::Character>()
        .register::<parts::seat::Seat>()
        .register::<parts::spring_arm::SpringArm>()
}

/// The poses of the pawn and its view, after each tick of going forward, and then to the left with Space held.
fn play<Script: ScriptTrait>(kit: Pawnkit, prefab: &str) -> Vec<[Pose; 2]> {
    let mut rig = Rig::with(kit, 60.0);
    rig.add(Block::floor(500.0));
    let pawn = rig.spawn(prefab, [0.0; 3]);
    assert!(rig.graph()[pawn].has_script::<Script>());
    assert_eq!(rig.faults(), [""; 0]);
    let mut poses = Vec::new();
    let mut note = |rig: &mut Rig| poses.push([rig.pose(pawn), rig.view().pose]);
    rig.hold(Key::W).watch(3.0, &mut note).hold(Key::A).hold(Key::Space).watch(1.0, &mut note);
    poses
}

#[test]
fn the_copied_car_drives_as_the_stock_one_does() {
    let copied = play::<pawns::car::Car>(kit_of_copies(), "car");

    assert!(copied.last().unwrap()[0].position.z > 15.0);
    assert!(copied == play::<pawnkit::pawns::Car>(Pawnkit::new(), "car"));
}

#[test]
fn the_copied_character_runs_and_jumps_as_the_stock_one_does() {
    let copied = play::<pawns::character::Character>(kit_of_copies(), "third_person");

    assert!(copied.iter().any(|[pawn, _]| pawn.position.y > 0.85 && pawn.position.z > 15.0));
    assert!(copied == play::<pawnkit::pawns::Character>(Pawnkit::new(), "third_person"));
}
