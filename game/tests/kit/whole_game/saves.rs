use super::*;
use pawnkit::{control::PlayerController, parts::Door, playground::Mover, projectile::ShotPool};
use proptest::prelude::*;
use std::{fs, path::Path};
use tempfile::TempDir;

/// Where each pawn, shot and loose body is.
fn places(rig: &Rig) -> Vec<(Handle<Node>, Vec3)> {
    let graph = rig.graph();
    let moves = |node: Handle<Node>| {
        let is_shot = graph[node].has_script::<pawnkit::projectile::Projectile>();
        is_shot
            || pawnkit::control::pawn_at(graph, node).is_some()
            || graph[node].is_rigid_body() && graph[node].tag().is_empty()
    };
    let mut all: Vec<_> =
        graph.pair_iter().filter(|&(node, _)| moves(node)).map(|(node, _)| (node, rig.position(node))).collect();
    for (node, pool) in graph.pair_iter().filter_map(|(node, it)| Some((node, it.try_get_script::<ShotPool>()?))) {
        all.extend(pool.shots().map(|shot| (node, shot.position())));
    }
    all
}

/// Saves, loads that in `fresh`, and plays both on for 2 s with the keys that are held.
#[track_caller]
fn assert_goes_on_alike(rig: &mut Rig, mut fresh: Rig, held: &[Key]) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("slot.save");
    fresh.load(rig.save(&file).map(|_| &file).unwrap()).unwrap();
    held.iter().for_each(|&key| _ = fresh.hold(key));
    assert_eq!((fresh.possessed(), fresh.time()), (rig.possessed(), rig.time()));
    for tick in 0..(2.0 / rig.dt()) as u32 {
        let [unbroken, loaded] = [rig.tick(), fresh.tick()].map(|rig| places(rig));
        assert_eq!(unbroken.len(), loaded.len(), "in tick {tick}");
        for ((node, one), (_, other)) in unbroken.into_iter().zip(loaded) {
            let gap = (one - other).norm();
            assert!(gap < 0.01, "{} is {gap} m off in tick {tick}", rig.graph()[node].name());
        }
        assert_near!(rig.view().pose.position, fresh.view().pose.position, 0.01);
    }
    assert_eq!(fresh.notices(), [""; 0]);
}

#[test]
fn a_game_saved_in_mid_jump_goes_on_alike() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(200.0).as_mesh(is_mesh));
        rig.spawn("third_person", [0.0; 3]);
        rig.hold(Key::W).mouse(200.0, 30.0).run(0.7).tap(Key::Space).run(0.2);
        let fresh = rig_at(1.0 / rig.dt());
        assert_goes_on_alike(&mut rig, fresh, &[Key::W]);
    }
}

#[test]
fn a_game_saved_in_any_moving_pawn_goes_on_alike() {
    for (mut rig, name) in each(MOVING_PAWNS) {
        rig.add(Block::floor(2000.0).as_mesh(name == "car"));
        place_over_floor(&mut rig, name, 170.0);
        rig.hold(Key::W).run(2.0).hold(Key::A).run(0.7);
        let fresh = rig_at(1.0 / rig.dt());
        assert_goes_on_alike(&mut rig, fresh, &[Key::W, Key::A]);
    }
}

#[test]
fn a_game_saved_with_each_kind_of_shot_in_the_air_goes_on_alike() {
    for (mut rig, weapon) in each(0..4) {
        rig.add(Block::floor(400.0));
        rig.add(wall([0.0, 0.0, 30.0], 20.0, 1.0));
        rig.spawn("first_person", [0.0; 3]);
        (0..weapon).for_each(|_| _ = rig.tap(Key::Q).run(0.1));
        rig.mouse(0.0, -100.0).run(0.5).tap(Key::MouseLeft).run(0.1);
        assert_eq!(rig.events(EventKind::Fire).len(), 1);
        let fresh = rig_at(1.0 / rig.dt());
        assert_goes_on_alike(&mut rig, fresh, &[]);
    }
}

#[test]
fn a_game_saved_on_a_moving_lift_goes_on_alike() {
    for mut rig in rigs() {
        let lift = rig.add(Block::new([0.0, -0.5, 0.0], [6.0, 1.0, 6.0]).moving([0.0; 3]));
        rig.graph_mut()[lift].add_script(Mover::default());
        rig.set(lift, "travel = [8, 3, 0], wait_time = 0, spin = 20");
        rig.spawn("third_person", [1.0, 0.0, 1.0]);
        let fresh = rig_at(1.0 / rig.run(1.3).dt());
        assert_goes_on_alike(&mut rig, fresh, &[]);
    }
}

#[test]
fn the_playground_saved_at_any_moment_goes_on_alike_and_its_file_is_small() {
    let playground = || Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);
    let keys = prop::sample::subsequence(vec![Key::W, Key::A, Key::ShiftLeft], 0..3);
    let outcome = seeded(4).run(
        &(prop::sample::select(vec!["drone", "third_person", "cruiser"]), keys, 0.1..1.5_f32),
        |(pawn, keys, seconds)| {
            let mut rig = playground();
            let pawn = rig.find(pawn);
            rig.possess(pawn).run(4.0);
            keys.iter().for_each(|&key| _ = rig.hold(key));
            assert_goes_on_alike(rig.run(seconds), playground(), &keys);

            let folder = TempDir::new().unwrap();
            let file = folder.path().join("slot.save");
            let bytes = rig.save(&file).map(|_| fs::metadata(&file).unwrap().len()).unwrap();
            println!("{bytes} bytes");
            prop_assert!(bytes < fs::metadata("../data/levels/playground.rgs").unwrap().len() / 50);
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn all_that_play_has_changed_comes_back_and_what_came_later_is_gone() {
    let project = OwnProject::with_stock_files();
    make_level(&project, "one.rgs", |rig| {
        mortal(rig, "third_person", [0.0; 3]);
        spawn_named(rig, "crate", "doomed", [5.0, 0.4, 0.0]);
        spawn_named(rig, "floater", "other", [9.0, 2.0, 0.0]);
        rig.spawn("door", [0.0, 0.0, 20.0]);
        let bank = add_pivot(rig, "bank", [0.0; 3]);
        rig.graph_mut()[bank].add_script(Purse::default());
    });
    let mut rig = play(&project, "one.rgs", 60.0);
    let [hero, doomed, other, door, bank] =
        ["third_person", "doomed", "other", "door", "bank"].map(|name| rig.find(name));
    hurt(&mut rig, hero, 25.0);
    let added = rig.run(0.1).with_tick(|tick| tick.spawn("target", [0.0, 0.0, -9.0])).unwrap();
    let model = rig.find("target/Body");
    rig.remove(doomed).remove(model).possess(other).set(added, "down_time = 9, model = ''");
    rig.graph_mut()[bank].set_name("vault");
    rig.graph_mut()[bank].set_visibility(false);
    rig.graph_mut().link_nodes(bank, added);
    rig.graph_mut()[other].add_script(Purse::default());
    rig.script_mut::<Door>(door).set_open(true);
    let purse = rig.script_mut::<Purse>(bank);
    (*purse.size, *purse.coins, *purse.giver) = (3, vec![1, 2], added);
    rig.with_tick(|tick| _ = tick.hud().counter("Coins", 3));
    *rig.graph_mut().physics.gravity = UP * -3.0;
    assert!(rig.run(1.0).tap(Key::F5).run(0.1).hud().contains("Game saved"));

    hurt(&mut rig, hero, 50.0);
    rig.remove(added).possess(hero).spawn("drone", [0.0, 9.0, 0.0]);
    rig.run(0.5).tap(Key::F9).run(0.5);

    assert_eq!((rig.possessed(), health(&rig, hero), rig.script::<Door>(door).openness()), (other, 75.0, 1.0));
    assert_eq!(["doomed", "drone"].map(|name| rig.graph().find_by_name_from_root(name).is_some()), [false; 2]);
    assert_eq!((rig.graph()[added].children().len(), rig.graph()[bank].parent()), (2, added));
    assert_eq!((rig.graph()[bank].name(), rig.graph()[bank].visibility()), ("vault", false));
    assert_eq!(*rig.script::<pawnkit::playground::Target>(added).down_time, 9.0);
    let purse = rig.script::<Purse>(bank);
    assert_eq!((*purse.size, &purse.coins[..], *purse.giver, purse.times_initialised), (3, &[1, 2][..], added, 1));
    assert!(rig.graph()[other].has_script::<Purse>() && rig.hud().contains("Coins 3"));
    assert_eq!((rig.graph().physics.gravity.y, rig.cameras(), rig.notices()), (-3.0, 1, &[][..]));
}

#[test]
fn saving_what_was_loaded_a_hundred_times_adds_nothing() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    rig.spawn("first_person", [0.0; 3]);
    rig.spawn("ladder", [5.0, 0.0, 0.0]);
    rig.run(0.2).tap(Key::MouseLeft).run(9.0);
    let mut after_rounds = |rounds: u32| {
        (0..rounds).for_each(|_| _ = rig.tap(Key::F5).tick().tap(Key::F9).tick().tick().tick());
        (rig.graph().node_count(), rig.graph().capacity())
    };
    let [early, late] = [2, 100].map(&mut after_rounds);
    assert!(early.0 == late.0 && late.1 <= 2 * early.1, "{early:?}, then {late:?}");
}

fn assert_is_refused(rig: &mut Rig, file: &Path, cause: &str) {
    let hero = rig.possessed();
    let before = (rig.position(hero), rig.time());
    let error = rig.load(file).err().unwrap_or_else(|| panic!("it loaded, but should say {cause:?}")).to_string();
    assert!(error.contains(cause) && error.contains("slot.save"), "{error}");
    assert!(rig.hud().contains("The game was not loaded") && rig.notices().contains(&error));
    assert_eq!((rig.position(hero), rig.time()), before);
}

#[test]
fn a_file_that_cannot_be_loaded_gets_a_message_and_play_is_untouched() {
    let project = OwnProject::with_stock_files();
    make_level(&project, "one.rgs", |rig| _ = rig.spawn("third_person", [0.0; 3]));
    let mut rig = play(&project, "one.rgs", 60.0);
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("slot.save");
    assert_is_refused(rig.start(), &file, "there is no such saved game");
    let good = rig.save(&file).map(|_| fs::read(&file).unwrap()).unwrap();
    let title = "Pawnkit saved game, format 1\n".len();
    rig.hold(Key::W).run(1.0);

    let cuts = (0..good.len()).step_by(97).chain([5, title, good.len() - 1]).map(|length| good[..length].to_vec());
    let flips = (title + 10..good.len()).step_by(89).map(|place| {
        let mut flipped = good.clone();
        flipped[place] ^= 0x10;
        flipped
    });
    let later = [b"Pawnkit saved game, format 12\n", &good[title..]].concat();
    let damaged = cuts.chain(flips).map(|bytes| (bytes, "cut short or damaged"));
    for (bytes, cause) in damaged.chain([(later, "a later version"), (b"seconds = 3".to_vec(), "not a saved game")]) {
        fs::write(&file, bytes).unwrap();
        assert_is_refused(&mut rig, &file, cause);
    }
    fs::write(&file, good).unwrap();
    assert_is_refused(rig_at(60.0).run(0.1), &file, "its level, data/levels/one.rgs, is missing");
    let hero = rig.possessed();
    assert!(rig.run(1.0).position(hero).z > 8.0);
}

#[test]
fn saving_replaces_no_other_kind_of_file_and_a_name_stays_in_its_folder() {
    let folder = TempDir::new().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "mine").unwrap();
    let mut rig = rig_at(60.0);
    rig.keep_saves_in(&folder.path().join("saves"));

    for path in [&notes, folder.path(), &notes.join("slot.save")] {
        assert!(rig.save(path).is_err(), "{path:?}");
    }
    for name in ["../out", "", "a.b", "Slot 1"] {
        rig.with_tick(|tick| tick.save_game(name));
    }
    rig.tick();
    let files = walkdir::WalkDir::new(folder.path()).sort_by_file_name();
    let names: Vec<_> = files.into_iter().flatten().skip(1).map(|entry| entry.file_name().to_owned()).collect();
    assert_eq!(names, ["notes.txt", "saves", "slot 1.save"]);
    assert_eq!((fs::read_to_string(notes).unwrap().as_str(), rig.notices().len()), ("mine", 6));
    assert_eq!(rig.engine().plugins()[0].cast::<Pawnkit>().unwrap().saved_games(), ["slot 1"]);
}

#[test]
fn the_menu_saves_and_loads_unless_the_level_forbids_it() {
    let mut rig = rig_at(60.0);
    let floater = rig.spawn("floater", [0.0; 3]);
    rig.run(0.1).tap(Key::Escape).tick().click_on("Save game").run(0.1);
    assert!(rig.hold(Key::W).run(1.0).release(Key::W).position(floater).z > 3.0);
    assert_eq!(rig.tap(Key::Escape).tick().click_on("Load game").run(0.1).position(floater), ZERO);

    let player = rig.player();
    *rig.script_mut::<PlayerController>(player).allow_saving = false;
    assert!(rig.hold(Key::W).run(1.0).tap(Key::F9).run(0.1).position(floater).z > 3.0);
    assert!(!rig.tap(Key::Escape).tick().hud().contains("Save game"));
}
