use super::{starts::join, *};
use pawnkit::{control::PlayerController, script::Destination};

const GLTF: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/contact/flat_2m_grid.glb");

/// In `one.rgs`, a hero with health has an exit with these fields 3 m ahead. `two.rgs` has two starts.
fn two_levels(exit: &str) -> OwnProject {
    let project = OwnProject::with_stock_files();
    make_level(&project, "one.rgs", |rig| {
        let hero = mortal(rig, "first_person", [0.0; 3]);
        rig.graph_mut()[hero].set_name("hero");
        let node = rig.spawn("exit", [0.0, 0.0, 3.0]);
        rig.set(node, exit);
    });
    make_level(&project, "two.rgs", |rig| {
        spawn_named(rig, "player_start", "West", [10.0, 0.0, 0.0]);
        spawn_named(rig, "player_start", "East gate", facing([-10.0, 0.0, 5.0], -90.0));
        rig.spawn("drone", [0.0, 5.0, 0.0]);
    });
    project
}

fn level_name(rig: &Rig) -> String {
    rig.level().unwrap().file_name().unwrap().to_string_lossy().into_owned()
}

fn walk_on_with_60_health(rig: &mut Rig) {
    let hero = rig.start().possessed();
    hurt(rig, hero, 40.0);
    rig.hold(Key::W).run_until(2.0, |rig| level_name(rig) != "one.rgs");
    rig.release(Key::W);
}

#[test]
fn an_exit_takes_the_player_to_the_named_start_with_their_health() {
    let project = two_levels("level = 'Two.RGS', start = ' east GATE'");
    for rate in TICK_RATES {
        let mut rig = play(&project, "one.rgs", rate);
        walk_on_with_60_health(&mut rig);
        let pawn = rig.run(0.5).possessed();

        assert_eq!((level_name(&rig).as_str(), rig.graph()[pawn].name()), ("two.rgs", "third_person"));
        assert_near!(rig.position(pawn), Vec3::new(-10.0, 0.0, 5.0), 0.05);
        assert_near!(rig.view().pose.angles().yaw, -90.0, 0.1);
        assert_eq!((health(&rig, pawn), rig.cameras(), rig.notices()), (60.0, 1, &[][..]));
        assert_eq!(rig.engine().scenes.iter().count(), 1);
    }
}

#[test]
fn with_a_missing_or_damaged_level_or_a_missing_start_the_player_stays_and_is_told_once() {
    let cases = [
        ("level = 'three.rgs'", "three.rgs: there is no such level"),
        ("level = 'cut.rgs'", "cut short or damaged"),
        ("level = 'two.rgs', start = 'Est gate'", "it has no start \"Est gate\". Did you mean \"East gate\"?"),
    ];
    for (exit, cause) in cases {
        let project = two_levels(exit);
        project.write("data/levels/cut.rgs", "FTAX:0;__ROOT__[]{Scene[");
        let mut rig = play(&project, "one.rgs", 60.0);
        walk_on_with_60_health(&mut rig);

        let hero = rig.find("hero");
        assert_eq!((level_name(&rig).as_str(), rig.possessed(), health(&rig, hero)), ("one.rgs", hero, 60.0));
        assert!(rig.position(hero).z > 6.0);
        assert!(rig.hud().contains("The level cannot be opened") && rig.hud().contains(cause), "{}", rig.hud());
        assert_eq!(rig.notices().iter().filter(|notice| notice.contains(cause)).count(), 1);
    }
}

#[test]
fn with_no_start_the_player_keeps_their_kind_of_pawn_and_is_put_on_the_ground() {
    let project = OwnProject::with_stock_files();
    make_level(&project, "high.rgs", |rig| {
        let floor = rig.find("floor");
        rig.remove(floor).add(Block::new([300.0, 39.5, 200.0], [30.0, 1.0, 30.0]));
        rig.spawn("orbit", [0.0; 3]);
    });
    for (level, ground) in [(GLTF, 0.0), ("high.rgs", 40.0)] {
        for (prefab, height) in [("first_person", 0.0), ("car", 0.0), ("drone", 1.2)] {
            let mut rig = Rig::with(project.kit(), 60.0);
            spawn_named(&mut rig, prefab, "mine", [5.0, 50.0, 0.0]);
            let pawn = rig.open_level(level).unwrap().run(1.0).possessed();

            assert_eq!((rig.graph()[pawn].name(), rig.pawn(pawn).bindings.is_empty()), ("mine", false));
            assert_near!(rig.position(pawn).y, ground + height, 0.1);
            assert_eq!(rig.notices(), [""; 0], "{prefab} in {level}");
        }
    }
}

#[test]
fn with_no_start_cars_arrive_side_by_side_on_top_of_even_ground() {
    let project = OwnProject::with_stock_files();
    make_level(&project, "rough.rgs", |rig| {
        let floor = rig.find("floor");
        rig.remove(floor).add(Block::new([0.0, 7.8, 0.0], [60.0, 0.4, 60.0]).as_mesh(true));
        rig.add(Block::new([0.0, 8.0, 0.0], [5.0, 3.0, 5.0]).turned(Angles::new(0.0, 25.0, 0.0)));
        rig.add(Block::new([0.0, 30.0, 0.0], [60.0, 1.0, 60.0]));
    });
    let mut rig = Rig::with(project.kit().with_players(2), 60.0);
    rig.add(Block::floor(100.0));
    rig.spawn("car", [0.0; 3]);
    rig.run(0.1).open_level("rough.rgs").unwrap().tick();

    let places = [1, 2].map(|player| rig.pawn(rig.possessed_by(player)).reset_point().position);
    places.iter().for_each(|place| assert_near!(place.y, 8.0, 1e-3));
    assert_in!((places[0] - places[1]).norm(), 2.0..10.0);
}

#[test]
fn belongings_go_along_with_their_state_and_replace_their_namesakes() {
    let project = two_levels("level = 'two.rgs'");
    make_level(&project, "two.rgs", |rig| {
        rig.spawn("player_start", [10.0, 0.0, 0.0]);
        let score = spawn_named(rig, "belonging", "score", [0.0; 3]);
        rig.graph_mut()[score].add_script(Purse::default());
        (0..40).for_each(|index| _ = rig.spawn("crate", [index as f32, 0.4, 20.0]));
    });
    let mut rig = play(&project, "one.rgs", 60.0);
    let hero = rig.find("hero");
    let [bag, score] = ["bag", "score"].map(|name| spawn_named(&mut rig, "belonging", name, [0.0, 1.0, 0.0]));
    rig.graph_mut().link_nodes(bag, hero);
    let gem = add_pivot(&mut rig, "gem", [0.0, 0.5, 0.0]);
    rig.graph_mut().link_nodes(gem, bag);
    let stranger = rig.spawn("floater", [9.0, 2.0, 0.0]);
    spawn_under(&mut rig, "belonging", stranger);
    for (node, giver) in [(bag, gem), (score, stranger)] {
        rig.graph_mut()[node].add_script(Purse::default());
        let purse = rig.run(0.1).script_mut::<Purse>(node);
        *purse.coins = vec![5, 7];
        *purse.giver = giver;
    }
    walk_on_with_60_health(&mut rig);

    let [bag, score, gem] = ["bag", "score", "gem"].map(|name| rig.run(0.1).find(name));
    assert_eq!([bag, gem].map(|node| rig.graph()[node].parent()), [rig.possessed(), bag]);
    assert_near!(rig.position(gem) - rig.position(rig.possessed()), UP * 1.5, 1e-4);
    let purses = [bag, score].map(|node| rig.script::<Purse>(node));
    assert!(purses.iter().all(|purse| *purse.coins == [5, 7] && purse.times_initialised == 1));
    assert!(*purses[0].giver == gem && !rig.graph().is_valid_handle(*purses[1].giver));
    let count = |name: &str| rig.graph().linear_iter().filter(|node| node.name() == name).count();
    assert_eq!(["score", "belonging", "crate"].map(count), [1, 0, 40]);
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn a_level_that_is_opened_afresh_takes_nothing_along() {
    let project = two_levels("");
    let mut rig = play(&project, "one.rgs", 60.0);
    let hero = rig.find("hero");
    spawn_under(&mut rig, "belonging", hero);
    let pawn = rig.open_level(Destination::new("two.rgs").at("East gate").afresh()).unwrap().possessed();

    assert_near!(rig.position(pawn), Vec3::new(-10.0, 0.0, 5.0), 1e-3);
    assert!(Health::of(rig.graph(), pawn).is_none() && rig.graph().find_by_name_from_root("belonging").is_none());
}

#[test]
fn one_who_arrives_inside_the_way_back_stays_until_they_enter_it_again() {
    let project = two_levels("level = 'two.rgs'");
    make_level(&project, "two.rgs", |rig| {
        rig.spawn("player_start", [0.0; 3]);
        let back = rig.spawn("exit", [0.0; 3]);
        rig.set(back, "level = 'one.rgs'");
    });
    let mut rig = play(&project, "one.rgs", 60.0);
    walk_on_with_60_health(&mut rig);

    assert_eq!(level_name(rig.run(1.0).hold(Key::W).run(0.5).release(Key::W)), "two.rgs");
    assert!(rig.hold(Key::S).run_until(2.0, |rig| level_name(rig) == "one.rgs").is_some());
}

#[test]
fn every_player_goes_along_with_their_device() {
    let project = two_levels("level = 'two.rgs', start = 'West'");
    let mut rig = play(&project, "one.rgs", 60.0);
    join(&mut rig, 3);
    walk_on_with_60_health(&mut rig);

    let controllers = rig.run(0.5).graph().linear_iter().filter_map(|node| node.try_get_script::<PlayerController>());
    let players: Vec<_> = controllers.map(|it| (it.device(), it.pawn())).collect();
    assert!(matches!(players[..], [(None, _), (Some(pawnkit::input::Device::Pad(3)), _)]), "{players:?}");
    assert_in!((rig.position(players[0].1) - rig.position(players[1].1)).norm(), 0.7..2.0);
}

/// In a process of its own, where no other test's memory counts.
#[test]
fn a_hundred_changes_of_level_leave_memory_and_nodes_level() {
    const ALONE: &str = "PAWNKIT_TEST_IS_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let name = std::thread::current().name().unwrap().to_owned();
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args([&name, "--exact", "--nocapture"])
            .env(ALONE, "1")
            .output();
        let output = child.unwrap();
        let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        return assert!(output.status.success() && out.contains("1 passed"), "{out}{errors}");
    }
    let project = two_levels("level = 'two.rgs'");
    let mut rig = play(&project, "one.rgs", 60.0);
    let hero = rig.find("hero");
    spawn_under(&mut rig, "belonging", hero);
    rig.forget_events();
    let mut after_rounds = |rounds: u32| {
        for level in (0..rounds).flat_map(|_| [GLTF, "two.rgs"]) {
            rig.open_level(level).unwrap().forget_events().run(0.1).draw(1.0);
        }
        (crate::heap::held_by_all(), rig.graph().node_count(), rig.graph().capacity())
    };
    let [early, late] = [5, 50].map(&mut after_rounds);

    println!("{early:?}, then {late:?}");
    assert_eq!(early.1, late.1);
    assert!(late.0 - early.0 < 100_000 && late.2 <= early.2 * 2, "{early:?}, then {late:?}");
}
