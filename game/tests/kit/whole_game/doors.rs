use super::*;
use pawnkit::{
    control::PlayerController,
    parts::{Door, Switch},
    playground::Mover,
};

fn openness(rig: &Rig, door: Handle<Node>) -> f32 {
    rig.script::<Door>(door).openness()
}

fn uses(rig: &Rig) -> Vec<String> {
    rig.events(EventKind::Use).into_iter().map(|event| event.node).collect()
}

#[test]
fn a_shut_door_bars_the_way_until_it_is_used_also_with_switching_off() {
    for (mut rig, pawn) in each(["first_person", "third_person"]) {
        rig.add(Block::floor(100.0));
        let hero = rig.spawn(pawn, [0.0; 3]);
        let door = rig.spawn("door", [0.0, 0.0, 4.0]);
        let player = rig.start().player();
        *rig.script_mut::<PlayerController>(player).allow_switching = false;
        assert!(!rig.tap(Key::F).run(0.2).hud().contains("Open"));

        assert_in!(rig.hold(Key::W).run(2.0).position(hero).z, 3.4..3.7);
        assert!(rig.hud().contains("[F] Open"), "{}", rig.hud());
        assert!(rig.tap(Key::F).run(2.0).position(hero).z > 7.0);
        assert_eq!((openness(&rig, door), uses(&rig)), (1.0, vec!["door".to_owned()]));
        assert_near!(rig.position(rig.find("door/Collider")), Vec3::new(1.6, 1.2, 4.0), 1e-3);
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn use_takes_the_nearest_thing_within_reach_and_in_sight() {
    let cases = [
        (vec![[0.0, 2.45]], None, Some(0)),
        (vec![[0.0, 2.65]], None, None),
        (vec![[0.0, -1.5]], None, None),
        (vec![[0.0, 2.0], [1.0, 1.0], [0.0, -0.8]], None, Some(1)),
        (vec![[0.0, 2.0]], Some(false), None),
        (vec![[0.0, 2.0]], Some(true), None),
    ];
    for (places, mesh_wall, used) in cases {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(100.0));
        rig.spawn("third_person", [0.0; 3]);
        for (index, [x, z]) in places.iter().enumerate() {
            spawn_named(&mut rig, "switch", &index.to_string(), [*x, 0.0, *z]);
        }
        if let Some(is_mesh) = mesh_wall {
            rig.add(wall([0.0, 0.0, 1.0], 0.0, 0.1).as_mesh(is_mesh));
        }
        assert_eq!(rig.run(0.2).hud().contains("Pull the lever"), used.is_some(), "{places:?}");
        assert_eq!(uses(rig.tap(Key::F).tick()), Vec::from_iter(used.map(|index| index.to_string())), "{places:?}");
    }
}

#[test]
fn a_door_stops_for_a_pawn_or_a_crate_and_goes_on_when_that_is_gone() {
    let cases = ["travel = [1.6, 0, 0]", "travel = [0, 2.4, 0]", "travel = [0, 0, 0], swing = 90"];
    for (mut rig, (way, thing)) in each(cases.into_iter().flat_map(|way| [(way, "third_person"), (way, "crate")])) {
        rig.add(Block::floor(100.0));
        let door = rig.spawn("door", [0.0; 3]);
        rig.set(door, &format!("{way}, starts_open = true")).run(0.2);
        let place = Vec3::new(-0.2, if thing == "crate" { 0.4 } else { 0.0 }, 0.0);
        let obstacle = rig.spawn(thing, place);
        rig.run(0.2).script_mut::<Door>(door).set_open(false);

        assert_in!(openness(rig.run(3.0), door), 0.05..0.95);
        assert_near!(rig.position(obstacle), place, 0.02);
        assert_eq!(rig.events(EventKind::Crush), []);
        assert_eq!(openness(rig.remove(obstacle).run(1.0), door), 0.0);
        assert_near!(rig.position(rig.find("door/Collider")), Vec3::new(0.0, 1.2, 0.0), 2e-3);
    }
}

#[test]
fn a_swinging_door_stays_on_its_hinge_whatever_its_collider_weighs() {
    for (mut rig, density) in each([0.0, 500.0]) {
        let door = rig.spawn("door", [0.0; 3]);
        let [leaf, collider] = ["door/Leaf", "door/Collider"].map(|name| rig.find(name));
        rig.graph_mut()[collider].cast_mut::<fyrox::scene::collider::Collider>().unwrap().set_density(Some(density));
        rig.set(door, "travel = [0, 0, 0], swing = 90").start().script_mut::<Door>(door).set_open(true);

        for _ in 0..(1.0 / rig.dt()) as u32 {
            assert_near!(rig.tick().position(leaf), Vec3::new(0.8, 0.0, 0.0), 1e-3);
        }
        assert_near!(rig.angles(leaf).yaw, 90.0, 0.01);
    }
}

#[test]
fn a_door_that_is_turned_slides_into_its_wall() {
    for yaw in [0.0, 90.0, 135.0, 180.0] {
        let mut rig = rig_at(60.0);
        let pose = facing([3.0, 0.0, 7.0], yaw);
        rig.add(Block::new(pose.point(Vec3::new(2.8, 1.5, 0.0)), [4.0, 3.0, 0.4]).turned(pose.angles()));
        let door = rig.spawn("door", pose);
        rig.start().script_mut::<Door>(door).set_open(true);
        let leaf = rig.find("door/Collider");
        assert_near!(rig.run(1.0).position(leaf), pose.point(Vec3::new(1.6, 1.2, 0.0)), 2e-3);
    }
}

#[test]
fn a_locked_door_opens_only_for_the_switch_beside_it() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    let hero = rig.spawn("third_person", [0.0; 3]);
    let [door, far] = [2.0, 12.0].map(|z| rig.spawn("door", [0.0, 0.0, z]));
    let switch = rig.spawn("switch", [-6.0, 0.0, 2.0]);
    assert!(rig.set(door, "locked = true").run(0.2).hud().contains("Locked"));
    assert_eq!(openness(rig.tap(Key::F).run(1.0), door), 0.0);

    rig.pawn_mut(hero).teleport([-6.0, 0.0, 0.0].into());
    rig.run(0.1).tap(Key::F).run(1.0);
    assert_eq!([door, far].map(|door| openness(&rig, door)), [1.0, 0.0]);
    assert!(rig.script::<Switch>(switch).is_on());
    assert_eq!(openness(rig.tap(Key::F).run(1.0), door), 0.0);
}

#[test]
fn a_trigger_under_a_door_holds_it_open_and_it_shuts_after_its_time() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    let hero = rig.spawn("third_person", [0.0, 0.0, -0.9]);
    let door = rig.spawn("door", [0.0; 3]);
    spawn_under(&mut rig, "trigger", door);
    assert_eq!(openness(rig.set(door, "shuts_after = 2").run(5.0), door), 1.0);
    rig.pawn_mut(hero).teleport([0.0, 0.0, -9.0].into());
    assert_eq!(openness(rig.run(1.9), door), 1.0);
    assert_eq!(openness(rig.run(1.0), door), 0.0);
}

#[test]
fn a_mover_is_started_and_stopped_where_it_is() {
    for mut rig in rigs() {
        let lift = rig.add(Block::new([0.0; 3], [2.0; 3]).moving([0.0; 3]));
        rig.graph_mut()[lift].add_script(Mover::default());
        let switch = rig.spawn("switch", [5.0, 0.0, 0.0]);
        *rig.script_mut::<Switch>(switch).targets = vec![lift];
        rig.set(lift, "travel = [0, 4, 0], travel_time = 2, wait_time = 0, starts_stopped = true");
        assert_eq!(rig.run(1.0).position(lift), ZERO);

        rig.script_mut::<Switch>(switch).set_on(true);
        rig.tick().tick().run(1.0).script_mut::<Mover>(lift).set_running(false);
        assert_near!(rig.run(3.0).position(lift).y, 2.0, 1e-3);
        rig.script_mut::<Mover>(lift).set_running(true);
        assert_near!(rig.run(1.0).position(lift).y, 4.0, 1e-3);
    }
}

#[test]
fn a_games_own_key_and_action_win_over_use_and_the_saving_keys() {
    let project = OwnProject::with_stock_files();
    project.write("data/input.toml", "[buttons]\ntorch = 'F'\nquick_save = 'K'\nmap = 'F9'");
    let mut rig = Rig::with(project.kit(), 60.0);
    rig.add(Block::floor(100.0));
    let hero = rig.spawn("third_person", [0.0; 3]);
    rig.spawn("door", [0.0, 0.0, 1.5]);

    assert!(rig.run(0.1).tap(Key::F).tick().pawn(hero).intent().was_pressed(Action::named("torch")));
    rig.tap(Key::K).tap(Key::F5).tap(Key::F9).run(0.1);
    assert_eq!((uses(&rig), rig.faults()), (vec![], vec![]));
    assert!(!rig.hud().contains("Game saved"));
}
