use crate::support::*;

fn on_platform(rig: &mut Rig, platform: Block, name: &str) -> (Handle<Node>, Handle<Node>) {
    (rig.add(platform), rig.spawn(name, [1.0, 0.0, 0.5]))
}

fn platform() -> Block {
    Block::floor(6.0)
}

#[test]
fn a_lift_or_a_platform_carries_it() {
    for velocity in [UP * 2.0, UP * -2.0, LEFT * 3.0] {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            let (platform, pawn) = on_platform(&mut rig, platform().moving(velocity).as_mesh(is_mesh), "first_person");

            rig.watch(5.0, |rig| {
                assert_near!(rig.position(pawn) - rig.position(platform), Vec3::new(1.0, 0.5, 0.5), 0.02)
            });

            assert_near!(rig.position(platform), velocity * 5.0 - UP * 0.5, 0.01);
        }
    }
}

#[test]
fn a_platform_that_starts_and_stops_carries_it() {
    for (mut rig, name) in each(["first_person", "cruiser"]) {
        let (platform, pawn) = on_platform(&mut rig, platform().moving(ZERO), name);

        for velocity in [ZERO, Vec3::new(3.0, 2.0, 0.0), ZERO, Vec3::new(0.0, -3.0, -4.0), UP * 3.0] {
            body(&mut rig, platform).set_lin_vel(velocity);
            rig.watch(1.0, |rig| {
                assert_near!(rig.position(pawn) - rig.position(platform), Vec3::new(1.0, 0.5, 0.5), 0.02)
            });
        }
    }
}

#[test]
fn a_turntable_carries_it_round_and_turns_its_view() {
    for (mut rig, name) in each(["first_person", "third_person"]) {
        let (table, pawn) = on_platform(&mut rig, platform().spinning(45.0), name);

        rig.watch(5.0, |rig| {
            assert_near!(rig.pose(table).local_point(rig.position(pawn)), Vec3::new(1.0, 0.5, 0.5), 0.02)
        });

        assert_near!(rig.view().pose.angles().yaw, -135.0, 0.5);
        assert_near!(rig.angles(pawn).yaw, -135.0, 0.5);
    }
}

#[test]
fn a_jump_adds_to_a_lifts_speed_and_lands_where_it_began_on_a_platform() {
    for mut rig in rigs() {
        let (platform, pawn) = on_platform(&mut rig, platform().moving([3.0, 2.0, 0.0]), "first_person");
        let mut apex = 0.0_f32;

        rig.run(0.5)
            .tap(Key::Space)
            .watch(1.5, |rig| apex = apex.max(rig.position(pawn).y - rig.position(platform).y - 0.5));

        assert_near!(apex, 0.899);
        assert_near!(rig.position(pawn) - rig.position(platform), Vec3::new(1.0, 0.5, 0.5), 3.0 * rig.dt() + 0.02);
    }
}

#[test]
fn a_moving_wall_pushes_it_and_is_never_entered() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0));
        let pusher = rig.add(Block::new([0.0, 1.5, 2.0], [6.0, 3.0, 0.2]).moving([0.0, 0.0, -3.0]).as_mesh(is_mesh));
        let pawn = rig.spawn("first_person", [0.0; 3]);
        let is_clear = |rig: &mut Rig| assert_in!(rig.position(pusher).z - rig.position(pawn).z, 0.398..2.0);

        rig.watch(2.0, is_clear).hold(Key::W).watch(2.0, is_clear);

        assert_near!(rig.position(pawn), FORWARD * -10.4, 0.01);
    }
}
