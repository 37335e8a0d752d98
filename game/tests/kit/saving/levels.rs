use super::*;

/// Saves the level with a node more, and plays until it is there. Returns the view and pose of the tick before.
fn save_and_wait(studio: &Studio, rig: &mut Rig, change: impl FnOnce(&mut Rig)) -> (Pose, Pose) {
    let mark = Uuid::new_v4().to_string();
    studio.edit(LEVEL, |rig, _| {
        add_pivot(rig, &mark, [0.0; 3]);
        change(rig);
    });
    let mut before = (rig.view().pose, rig.pose(rig.possessed()));
    play_until(rig, |rig| {
        let is_there = has_node(rig, &mark);
        if !is_there {
            before = (rig.view().pose, rig.pose(rig.possessed()));
        }
        is_there
    });
    before
}

fn possessed_name(rig: &Rig) -> &str {
    rig.graph()[rig.possessed()].name()
}

#[test]
fn a_saved_level_keeps_the_pawn_its_place_and_its_view_and_a_reset_goes_to_the_new_start() {
    for name in MOVING_PAWNS {
        println!("for {name}");
        let studio = Studio::new();
        studio.create(LEVEL, |rig| {
            rig.add(Block::floor(2000.0));
            rig.spawn("fixed_camera", [-20.0, 5.0, 0.0]);
            place_over_floor(rig, name, 0.0);
        });
        let mut rig = studio.play(LEVEL);
        rig.tap(Key::Tab).tick().hold(Key::W).run(1.0).release(Key::W).run(1.0).input(RawInput::Wheel(2.0));
        let brakes = [("cruiser", Key::S), ("car", Key::Space)];
        brakes.into_iter().filter(|(pawn, _)| *pawn == name).for_each(|(_, key)| _ = rig.hold(key));
        rig.run(25.0);
        rig.hold(Key::MouseRight).mouse(300.0, 40.0).run(3.0);

        let (view, pose) = save_and_wait(&studio, &mut rig, |rig| {
            let pawn = rig.find(name);
            rig.graph_mut()[pawn].local_transform_mut().offset(LEFT * 50.0);
        });

        for _ in 0..30 {
            assert_eq!((possessed_name(&rig), rig.cameras()), (name, 1));
            assert_near!(rig.position(rig.possessed()), pose.position, 0.02);
            assert_near!(rig.view().pose.position, view.position, 0.02);
            assert_near!(rig.view().pose.forward(), view.forward(), 0.005);
            rig.tick();
        }
        rig.tap(Key::R).tick();
        assert_near!(rig.position(rig.possessed()).x, 50.0, 0.01);
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn the_second_of_two_drones_flies_on_even_when_it_is_renamed() {
    let studio = Studio::new();
    studio.create(LEVEL, |rig| _ = [0.0, 9.0].map(|x| rig.spawn("drone", [x, 10.0, 0.0])));
    let mut rig = studio.play(LEVEL);
    rig.tap(Key::Tab).tick().hold(Key::W).run(8.0);
    let top_speed = rig.velocity(rig.possessed()).z;

    let (_, pose) = save_and_wait(&studio, &mut rig, |_| {});

    assert_near!(rig.position(rig.possessed()), pose.position + FORWARD * top_speed * rig.dt(), 0.02);
    assert_near!(rig.pawn(rig.possessed()).reset_point().position.x, 9.0, 1e-3);
    assert_near!(rig.velocity(rig.possessed()).z, top_speed);
    rig.run(8.0);
    assert_near!(rig.velocity(rig.possessed()).z, top_speed);

    let flown = rig.possessed();
    save_and_wait(&studio, &mut rig, |rig| {
        let first = rig.find("drone");
        assert_ne!(first, flown);
        rig.graph_mut()[first].set_name("leader");
        rig.graph_mut()[flown].set_name("wingman");
    });
    assert_near!(rig.pawn(rig.possessed()).reset_point().position.x, 9.0, 1e-3);
}

#[test]
fn a_fixed_camera_keeps_its_aim_and_zoom_where_the_designer_moves_it() {
    let studio = Studio::new();
    studio.create(LEVEL, |rig| _ = rig.spawn("fixed_camera", [0.0, 5.0, 0.0]));
    let mut rig = studio.play(LEVEL);
    let placed = rig.view().fov;
    let zoomed = rig.hold(Key::A).input(RawInput::Wheel(3.0)).run(0.3).release(Key::A).run(0.1).view();

    save_and_wait(&studio, &mut rig, |rig| _ = rig.set(rig.find("fixed_camera"), "local_position = [4, 5, 0]"));

    assert_near!(rig.view().pose.position - zoomed.pose.position, LEFT * 4.0, 1e-3);
    assert_near!(rig.view().pose.forward(), zoomed.pose.forward(), 1e-3);
    assert_near!(rig.view().fov, zoomed.fov, 1e-3);
    assert_near!(rig.tap(Key::R).tick().view().fov, placed, 1e-3);
}

#[test]
fn a_pawn_that_the_save_takes_out_gives_way_to_the_first() {
    let studio = Studio::new();
    studio.create(LEVEL, |rig| _ = [("orbit", 0.0), ("drone", 9.0)].map(|(name, x)| rig.spawn(name, [x, 5.0, 0.0])));
    let mut rig = studio.play(LEVEL);
    rig.tap(Key::Tab).tick();

    save_and_wait(&studio, &mut rig, |rig| _ = rig.remove(rig.find("drone")));

    assert_eq!(possessed_name(&rig), "orbit");
}

#[test]
fn an_outside_gltf_follows_its_buffer_and_keeps_the_given_pawn_and_then_a_dropped_one() {
    let (studio, elsewhere) = (Studio::new(), tempfile::tempdir().unwrap());
    let level = elsewhere.path().join("export/my town.gltf");
    let name = level.to_str().unwrap();
    studio.export(name, &[("floor", 0.0)], 0.0);
    let mut rig = studio.play(&level);
    let view = rig.hold(Key::A).run(0.3).release(Key::A).mouse(10.0, 5.0).run(3.0).view().pose;

    studio.export_height(name, -1.0);
    play_until(&mut rig, |rig| ground_at(rig, 0.0) == Some(-1.0));

    assert_near!(rig.view().pose.position, view.position, 1e-3);
    assert_near!(rig.view().pose.forward(), view.forward(), 1e-3);
    let walker = rig.spawn("first_person", [3.0, -1.0, 0.0]);
    let stood = rig.possess(walker).hold(Key::W).run(0.5).release(Key::W).run(1.0).position(walker);

    // Some programs export by making the folder anew.
    fs::remove_dir_all(level.parent().unwrap()).unwrap();
    studio.export(name, &[("floor", 0.0), ("annex", 30.0)], -2.0);
    play_until(&mut rig, |rig| ground_at(rig, 30.0) == Some(-2.0) && rig.notices().is_empty());

    assert_eq!(possessed_name(rig.run(2.0)), "first_person");
    assert_near!(rig.position(rig.possessed()), stood - UP, 0.02);
    assert!(rig.hud().contains("Travel"));
}

#[test]
#[cfg(unix)]
fn a_level_that_is_a_link_follows_its_target_and_bindings_follow_their_file() {
    let (studio, elsewhere) = (Studio::new(), tempfile::tempdir().unwrap());
    studio.create(LEVEL, |rig| _ = rig.spawn("floater", [0.0; 3]));
    let target = elsewhere.path().join("real.rgs");
    fs::copy(studio.path(LEVEL), &target).and_then(|_| fs::remove_file(studio.path(LEVEL))).unwrap();
    std::os::unix::fs::symlink(&target, studio.path(LEVEL)).unwrap();
    let mut rig = studio.play(LEVEL);

    save_and_wait(&studio, &mut rig, |_| {});
    studio.write("draft", "[actions]\nmove_forward = ['I']");
    fs::rename(studio.path("draft"), studio.path("data/input.toml")).unwrap();

    play_until(rig.hold(Key::I), |rig| rig.position(rig.possessed()).z > 1.0);
}

#[test]
fn a_saved_level_keeps_every_player_in_their_own_pawn() {
    let studio = Studio::new();
    studio.create(LEVEL, |rig| {
        rig.add(Block::floor(400.0));
        rig.spawn("third_person", [0.0; 3]);
        rig.spawn("floater", [20.0, 3.0, 0.0]);
    });
    let mut rig = Rig::with(studio.kit().with_level(LEVEL).with_players(3), 60.0);
    let pawns = [1, 2].map(|player| rig.start().possessed_by(player));
    for (player, pawn) in [(1, pawns[1]), (2, pawns[0])] {
        let controller = rig.controller_of(player);
        rig.script_mut::<pawnkit::control::PlayerController>(controller).possess(pawn);
    }
    rig.tick().input_of(3, RawInput::Press(Key::S)).run(1.0).input_of(3, RawInput::Release(Key::S)).run(1.0);
    let places = |rig: &Rig| [1, 2, 3].map(|player| rig.position(rig.possessed_by(player)));
    let (before, nodes) = (places(&rig), rig.graph().node_count());

    save_and_wait(&studio, &mut rig, |_| {});

    places(rig.run(0.1)).into_iter().zip(before).for_each(|(now, before)| assert_near!(now, before, 0.01));
    assert_eq!((possessed_name(&rig), rig.cameras(), rig.graph().node_count()), ("floater", 3, nodes + 1));
}
