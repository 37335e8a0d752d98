//! Zones, cutscenes, and walking relative to their views.

use super::*;

const HIGH: [f32; 3] = [6.0, 5.0, 0.0];
const LOW: [f32; 3] = [-6.0, 3.0, 0.0];

#[test]
fn the_higher_of_two_wins_then_the_lower_then_the_pawns_own_and_never_with_a_jump() {
    for (mut rig, hero) in stages() {
        add_zone(&mut rig, [0.0; 3], "size = [10, 6, 6], priority = 2", facing(HIGH, 0.0));
        let [_, lower] = add_zone(&mut rig, [0.0; 3], "size = [10, 6, 60], priority = 1", facing(LOW, 60.0));
        assert_eq!(eye(rig.run(0.5)), Vec3::from(HIGH));

        // A blend of 0.6 s is fastest in its middle, at 1.5 times its mean.
        let [speed, turn] = fastest(rig.hold(Key::W), 1.5);
        assert_in!(speed, 20.0..1.51 * 12.2 / 0.6);
        assert_near!(turn, 1.5 * 60.0 / 0.6);
        assert_eq!(eye(rig.release(Key::W).run(0.5)), Vec3::from(LOW));

        let degrees = degrees_between(rig.view().pose, rig.pawn(hero).eye());
        let [speed, turn] = fastest(rig.remove(lower), 1.0);
        assert_in!(speed, 10.0..1.51 * 9.0 / 0.6);
        assert_near!(turn, 1.5 * degrees / 0.6);
        assert_eq!((rig.view().pose, rig.notices()), (rig.pawn(hero).eye(), &[][..]));
    }
}

#[test]
fn of_equal_zones_the_one_entered_last_wins_whichever_was_placed_first() {
    for way in [1.0, -1.0] {
        let (mut rig, hero) = stage();
        let eyes = [(4.0, HIGH), (-4.0, LOW)]
            .map(|(z, eye)| add_zone(&mut rig, [0.0, 0.0, z], "size = [10, 6, 12], blend_time = 0", eye.into()));
        for z in [-6.0 * way, 0.0] {
            rig.start().pawn_mut(hero).teleport([0.0, 0.0, z].into());
            rig.run(0.1);
        }

        assert_eq!(rig.script::<PlayerController>(rig.player()).camera(), eyes[usize::from(way < 0.0)][1]);
    }
}

#[test]
fn standing_on_the_edge_does_not_flicker() {
    let (mut rig, hero) = stage();
    add_zone(&mut rig, [0.0, 0.0, 5.0], "size = [10, 6, 10], blend_time = 0", HIGH.into());
    for tick in 0..60 {
        rig.start().pawn_mut(hero).teleport([0.0, 0.0, if tick % 2 == 0 { 0.1 } else { -0.1 }].into());

        assert_eq!(eye(rig.tick()), Vec3::from(HIGH));
    }
}

#[test]
fn with_forward_held_it_walks_on_through_a_zone_whose_camera_faces_back() {
    for (mut rig, name) in each(["third_person", "first_person", "floater", "top_down", "car"]) {
        rig.add(Block::floor(200.0));
        let pawn = rig.spawn(name, [0.0, if name == "floater" { 1.0 } else { 0.0 }, 0.0]);
        add_zone(&mut rig, [0.0, 0.0, 8.0], "size = [10, 6, 10]", facing([0.0, 3.0, 20.0], 180.0));

        rig.hold(Key::W).watch(5.0, |rig| assert!(rig.velocity(pawn).z > -0.05 && rig.position(pawn).x.abs() < 0.01));

        assert!(rig.position(pawn).z > 20.0);
    }
}

#[test]
fn once_it_is_let_go_a_direction_is_the_new_views() {
    for (mut rig, hero) in stages() {
        add_zone(&mut rig, [0.0, 0.0, 23.0], "size = [60, 6, 40]", facing([-20.0, 3.0, 20.0], 90.0));
        assert_near!(rig.hold(Key::W).run(2.0).velocity(hero), FORWARD * 6.0, 0.01);

        assert_near!(rig.release(Key::W).tick().hold(Key::W).run(1.0).velocity(hero), LEFT * 6.0, 0.01);
        assert_near!(rig.release(Key::W).hold(Key::D).run(1.0).velocity(hero), FORWARD * 6.0, 0.01);
    }
}

#[test]
fn back_in_its_own_view_the_mouse_steers_a_direction_that_is_still_held() {
    let (mut rig, hero) = stage();
    add_zone(&mut rig, [0.0; 3], "size = [10, 6, 10]", facing([0.0, 3.0, 20.0], 180.0));
    assert_near!(rig.hold(Key::S).run(2.0).velocity(hero), FORWARD * 6.0, 0.01);

    // 900 counts to the left, at 0.25° times a `look_scale` of 0.4.
    assert_near!(rig.mouse(-900.0, 0.0).run(1.0).velocity(hero), LEFT * 6.0, 0.01);
}

#[test]
fn a_zone_as_it_is_dropped_has_a_camera_that_watches_and_one_on_a_train_goes_along() {
    let mut rig = rig_at(60.0);
    let train = rig.add(Block::new([0.0, -0.5, 0.0], [10.0, 1.0, 10.0]).moving(LEFT * 5.0));
    let hero = rig.spawn("third_person", [0.0; 3]);
    let zone = rig.spawn("camera_zone", [0.0, 0.5, 0.0]);
    rig.graph_mut().link_nodes(zone, train);
    let first = eye(rig.start());

    assert_near!(eye(rig.run(4.0)), first + LEFT * 20.0, 0.01);
    assert_near!(rig.view().project(rig.position(hero) + UP * 0.9, SCREEN).unwrap(), SCREEN / 2.0, 0.5);
    assert_eq!(rig.faults(), [""; 0]);
}

#[test]
fn only_the_player_who_is_inside_has_its_view() {
    let mut rig = Rig::with(Pawnkit::new().with_players(2), 60.0);
    rig.add(Block::floor(200.0));
    let pawns = [0.0, 20.0].map(|x| rig.spawn("third_person", [x, 0.0, 0.0]));
    add_zone(&mut rig, [20.0, 0.0, 0.0], "", HIGH.into());

    rig.run(1.0);

    let eyes = [1, 2].map(|player| rig.script::<PlayerController>(rig.controller_of(player)).view().pose.position);
    assert_eq!(eyes, [rig.pawn(pawns[0]).eye().position, HIGH.into()]);
}

#[test]
fn a_script_takes_the_view_over_any_zone_and_gives_it_back() {
    for is_removed in [false, true] {
        let (mut rig, _) = stage();
        add_zone(&mut rig, [0.0; 3], "priority = 1000", LOW.into());
        let camera = spawn_named(&mut rig, "fixed_camera", "cutscene", HIGH);
        let player = rig.run(0.2).player();

        rig.script_mut::<PlayerController>(player).take_view(camera, 2.0);
        assert_near!(eye(rig.run(1.0)), Vec3::new(0.0, 4.0, 0.0), 0.01);
        assert_eq!(eye(rig.run(1.1)), Vec3::from(HIGH));
        match is_removed {
            true => _ = rig.remove(camera),
            false => rig.script_mut::<PlayerController>(player).give_view_back(),
        }

        assert_near!(eye(rig.run(1.0)), Vec3::new(0.0, 4.0, 0.0), 0.01);
        assert_eq!(eye(rig.run(1.1)), Vec3::from(LOW));
    }
}

#[test]
fn the_playtest_of_the_gallery_passes() {
    let mut rig = Rig::playtest(Pawnkit::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../playtests/gallery.toml"));

    assert_eq!(rig.play_out().notices(), [""; 0]);
}
