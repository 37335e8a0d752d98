//! Saved games, after a designer has worked on their level.

use super::*;
use pawnkit::{parts::Door, pawns::Character};

/// With `extras` crates before all else, so that every node has another handle than without.
fn design(project: &OwnProject, extras: usize, wall_at: f32, speed: f32, has_drone: bool) {
    make_level(project, "one.rgs", |rig| {
        (0..extras).for_each(|index| _ = spawn_named(rig, "crate", "new", [-20.0, 0.4, index as f32 * 2.0]));
        rig.add(wall([0.0, 0.0, wall_at], 0.0, 1.0));
        rig.spawn("door", [30.0, 0.0, wall_at]);
        if has_drone {
            rig.spawn("drone", [15.0, 3.0, 0.0]);
        }
        let hero = mortal(rig, "third_person", [0.0; 3]);
        rig.set(hero, &format!("'movement.speed' = {speed}, 'pawn.auto_possess' = true"));
        [5.0, 7.0].into_iter().for_each(|x| _ = rig.spawn("crate", [x, 0.4, 0.0]));
    });
}

fn crates(rig: &Rig, name: &str) -> Vec<Vec3> {
    rig.graph().pair_iter().filter(|(_, node)| node.name() == name).map(|(node, _)| rig.position(node)).collect()
}

#[test]
fn a_save_loads_after_a_wall_is_moved_crates_are_added_and_a_pawn_is_tuned_or_removed() {
    let project = OwnProject::with_stock_files();
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("slot.save");
    design(&project, 0, 20.0, 5.0, true);
    let mut rig = play(&project, "one.rgs", 60.0);
    let [hero, first_crate, door] = ["third_person", "crate", "door"].map(|name| rig.find(name));
    hurt(&mut rig, hero, 40.0);
    rig.script_mut::<Door>(door).set_open(true);
    rig.remove(first_crate).spawn("ball", [-5.0, 9.0, 0.0]);
    let saved_at = rig.hold(Key::W).run(1.0).save(&file).unwrap().position(hero);

    design(&project, 9, 12.0, 2.0, false);
    let mut rig = play(&project, "one.rgs", 60.0);
    assert_eq!(rig.load(&file).unwrap().possessed(), hero);

    assert_eq!((rig.position(hero), health(&rig, hero)), (saved_at, 60.0));
    assert_eq!(*rig.script::<Character>(hero).movement.speed, 2.0);
    assert_near!(rig.position(rig.find("door/Collider")), Vec3::new(31.6, 1.2, 12.0), 1e-3);
    assert!(matches!(crates(&rig, "crate")[..], [left] if (left.x - 7.0).abs() < 0.01));
    assert_eq!((crates(&rig, "new").len(), crates(&rig, "ball").len()), (9, 1));
    assert!(rig.notices().iter().all(|notice| notice.contains("no longer has a place")), "{:?}", rig.notices());
    assert!(rig.notices()[0].contains("\"drone\""));
    // It walks up to the wall where that now is, with its own camera behind it.
    let radius = *rig.script::<Character>(hero).movement.ground.radius;
    assert_near!(rig.hold(Key::W).run(6.0).position(hero).z, 12.0 - radius, 0.02);
    assert_in!((rig.view().pose.position - rig.position(hero)).norm(), 3.0..6.0);

    let at_the_wall = rig.release(Key::W).run(1.0).save(&file).unwrap().position(hero);
    assert_eq!(rig.load(&file).unwrap().position(hero), at_the_wall);
    assert_eq!((crates(&rig, "new").len(), crates(&rig, "crate").len(), rig.notices()), (9, 1, &[][..]));
}

#[test]
fn a_game_saved_in_a_level_that_was_reached_by_an_exit_opens_that_level() {
    let project = OwnProject::with_stock_files();
    let folder = tempfile::TempDir::new().unwrap();
    design(&project, 0, 20.0, 5.0, true);
    let mut rig = play(&project, "one.rgs", 60.0);
    let hero = rig.find("third_person");
    hurt(&mut rig, hero, 40.0);
    spawn_under(&mut rig, "belonging", hero);
    let gltf = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/contact/flat_2m_grid.glb");
    let hero = rig.keep_saves_in(folder.path()).tick().open_level(gltf).unwrap().hold(Key::W).run(1.0).possessed();
    let saved_at = rig.release(Key::W).run(1.0).tap(Key::F5).run(0.1).position(hero);

    let mut rig = play(&project, "one.rgs", 60.0);
    rig.keep_saves_in(folder.path()).tap(Key::F9).run(1.0);
    assert!(rig.level().unwrap().ends_with("flat_2m_grid.glb"));
    assert_near!(rig.position(hero), saved_at, 1e-4);
    assert_eq!((health(&rig, hero), rig.graph()[rig.find("belonging")].parent()), (60.0, hero));
    assert_eq!(rig.notices(), [""; 0]);
}
