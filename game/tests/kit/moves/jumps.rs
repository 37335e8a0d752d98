use super::*;

/// 4.2² / 2g.
const JUMP: f32 = 0.899;

#[test]
fn an_air_jump_at_the_apex_doubles_the_height_and_there_is_no_third() {
    for (mut rig, hero, _) in heroes() {
        rig.set(hero, "air_jumps = 1");
        for _ in 0..2 {
            rig.run(0.2).tap(Key::Space).run(4.2 / GRAVITY).tap(Key::Space).run(4.2 / GRAVITY).tap(Key::Space);

            assert_near!(apex(&mut rig, hero, 1.5), 2.0 * JUMP);
        }
    }
}

#[test]
fn letting_go_cuts_a_jump_and_holding_on_does_not() {
    for (mut rig, hero, _) in heroes() {
        rig.set(hero, "jump_cut = 0.5");

        rig.run(0.2).hold(Key::Space).run(0.1).release(Key::Space);
        assert_near!(apex(&mut rig, hero, 1.0), 0.50, 0.03);

        assert_near!(apex(rig.hold(Key::Space), hero, 1.0), JUMP);
        rig.pawn_mut(hero).launch(UP * 10.0);
        assert_near!(apex(rig.release(Key::Space), hero, 1.5), 5.10);
    }
}

/// Jumps at a block 2 m ahead, and returns where it is a second after it has reached it.
fn mantle(rig: &mut Rig, hero: Handle<Node>) -> Vec3 {
    rig.set(hero, "mantle_height = 1.6");
    rig.hold(Key::W).run(0.5).tap(Key::Space).watch(1.0, |rig| assert_is_clear(rig, hero));
    rig.release(Key::W).run(0.5).position(hero)
}

fn ledge(height: f32) -> Block {
    Block::new([0.0, height / 2.0, 12.0], [20.0, height, 20.0])
}

#[test]
fn it_pulls_itself_onto_a_ledge_up_to_its_mantle_height() {
    for (height, end) in [(1.0, 1.0), (1.5, 1.5), (1.6, 1.6), (1.65, 0.0), (1.8, 0.0)] {
        for (mut rig, hero, is_mesh) in heroes() {
            rig.add(ledge(height).as_mesh(is_mesh));

            assert_near!(mantle(&mut rig, hero).y, end, 0.002);
            assert_eq!(mode(&rig, hero), "walk");
        }
    }
}

#[test]
fn it_does_not_under_a_low_roof_or_with_mantling_off() {
    for (mut rig, hero, is_mesh) in heroes() {
        rig.add(ledge(1.5).as_mesh(is_mesh));
        assert_near!(rig.hold(Key::W).run(0.5).tap(Key::Space).run(1.5).position(hero).y, 0.0, 0.002);

        rig.add(Block::new([0.0, 3.0, 12.0], [20.0, 0.2, 20.0]).as_mesh(is_mesh));
        assert_near!(mantle(&mut rig, hero).y, 0.0, 0.002);
    }
}

#[test]
fn it_mantles_from_a_run_at_an_angle_and_onto_a_ledge_that_moves() {
    for velocity in [ZERO, LEFT * 2.0, FORWARD * 1.0, FORWARD * -1.0] {
        for (mut rig, hero, is_mesh) in heroes() {
            rig.add(
                Block::new([0.0, 0.75, 25.0], [60.0, 1.5, 40.0])
                    .turned(Angles::from_yaw(20.0))
                    .moving(velocity)
                    .as_mesh(is_mesh),
            );
            rig.set(hero, "mantle_height = 1.6");

            rig.hold(Key::W).run(0.5).tap(Key::Space).watch(1.3, |rig| assert_is_clear(rig, hero));

            assert_near!(rig.position(hero).y, 1.5, 0.002);
        }
    }
}

#[test]
fn scripts_hear_of_jumps_landings_and_changes_of_mode() {
    for (mut rig, hero, _) in heroes() {
        listen_on(&mut rig, hero);
        rig.set(hero, "air_jumps = 1");

        rig.run(0.2).tap(Key::Space).run(4.2 / GRAVITY).tap(Key::Space).run(2.0);

        let heard = rig.script::<Listener>(hero);
        assert_eq!(
            heard.jumps.iter().map(|jump| (jump.pawn, jump.is_air_jump)).collect::<Vec<_>>(),
            [(hero, false), (hero, true)]
        );
        assert_eq!(
            heard.modes.iter().map(|change| [&*change.previous, &*change.mode]).collect::<Vec<_>>(),
            [["walk", "air"], ["air", "walk"]]
        );
        let [landed] = heard.landings[..] else { panic!("{:?}", heard.landings) };
        assert_near!(landed.speed, (4.0 * GRAVITY * JUMP).sqrt(), GRAVITY * rig.dt() + 0.05);
        assert_eq!([EventKind::Jump, EventKind::Land].map(|kind| rig.events(kind).len()), [2, 1]);
    }
}
