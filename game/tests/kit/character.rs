use crate::support::*;
use pawnkit::pawns::Character;

pub fn is_grounded(rig: &Rig, pawn: Handle<Node>) -> bool {
    rig.script::<Character>(pawn).movement.ground.is_grounded()
}

/// A first-person character on a floor, at each tick rate, on boxes and on meshes.
fn on_floors() -> impl Iterator<Item = (Rig, Handle<Node>, bool)> {
    boxes_and_meshes().map(|(mut rig, is_mesh)| {
        rig.add(Block::floor(400.0).as_mesh(is_mesh));
        let pawn = rig.spawn("first_person", [0.0; 3]);
        (rig, pawn, is_mesh)
    })
}

fn apex(rig: &mut Rig, pawn: Handle<Node>, seconds: f32) -> f32 {
    let mut apex = f32::MIN;
    rig.watch(seconds, |rig| apex = apex.max(rig.position(pawn).y));
    apex
}

fn assert_rests(rig: &mut Rig, pawn: Handle<Node>) {
    let place = rig.position(pawn);
    rig.watch(2.0, |rig| assert_near!(rig.position(pawn), place, 0.001));
}

#[test]
fn it_walks_level_at_one_speed_whichever_way_it_goes_and_looks() {
    for (mut rig, name) in each(["first_person", "third_person"]) {
        rig.add(Block::floor(200.0));
        let pawn = rig.spawn(name, [0.0; 3]);

        assert_near!(rig.hold(Key::W).run(0.2).velocity(pawn), FORWARD * 6.0, 0.12);
        assert_near!(rig.hold(Key::A).run(0.5).velocity(pawn), (FORWARD + LEFT).normalize() * 6.0, 0.01);
        assert_near!(rig.angles(pawn).yaw, if name == "third_person" { 45.0 } else { 0.0 }, 0.1);
        assert_near!(rig.release(Key::A).mouse(0.0, -450.0).run(0.5).velocity(pawn), FORWARD * 6.0, 0.01);
        assert_near!(rig.hold(Key::ShiftLeft).run(0.5).velocity(pawn).z, 9.6);
    }
}

#[test]
fn it_walks_600_m_without_a_snag() {
    for (mut rig, (pieces, is_mesh)) in each([(1, false), (620, false), (1, true), (620, true)]) {
        let length = 620.0 / pieces as f32;
        for piece in 0..pieces {
            rig.add(
                Block::new([0.1, -0.5, (piece as f32 + 0.5) * length - 5.0], [length, 1.0, length]).as_mesh(is_mesh),
            );
        }
        let pawn = rig.spawn("first_person", [0.0; 3]);

        rig.hold(Key::W).run(0.2).watch(100.0, |rig| {
            assert_in!(rig.velocity(pawn).z, 5.94..6.06);
            assert_near!(rig.position(pawn).y, 0.0, 0.002);
        });
    }
}

#[test]
fn a_jump_reaches_the_height_that_its_speed_gives() {
    for (mut rig, pawn, _) in on_floors() {
        assert_near!(apex(rig.run(0.1).tap(Key::Space), pawn, 1.0), 0.899);
        assert!(is_grounded(&rig, pawn));
    }
}

#[test]
fn it_can_jump_just_after_an_edge_but_not_in_mid_air() {
    for (mut rig, (wait, jumps)) in each([(0.1, true), (0.3, false)]) {
        rig.add(Block::floor(4.0));
        let pawn = rig.spawn("first_person", [0.0; 3]);
        rig.run(0.1).hold(Key::W).run_until(2.0, |rig| !is_grounded(rig, pawn)).unwrap();

        rig.run(wait).tap(Key::Space).run(0.1);

        assert_eq!(rig.velocity(pawn).y > 2.0, jumps);
    }
}

#[test]
fn a_jump_just_before_landing_is_kept_and_an_earlier_one_is_not() {
    let fall_time = (2.0 * 3.0 / GRAVITY).sqrt();
    for (mut rig, (early, height)) in each([(0.1, 0.899), (0.4, 0.0)]) {
        rig.add(Block::floor(40.0));
        let pawn = rig.spawn("first_person", [0.0, 3.0, 0.0]);

        rig.run(fall_time - early).tap(Key::Space).run(early + 0.05);

        assert_near!(apex(&mut rig, pawn, 1.0), height, 0.018);
    }
}

#[test]
fn a_ceiling_ends_a_jump_at_once() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        rig.add(Block::new([0.0, 2.7, 0.0], [10.0, 1.0, 10.0]).as_mesh(is_mesh));

        rig.run(0.1).tap(Key::Space).run_until(1.0, |rig| rig.position(pawn).y > 0.398).unwrap();
        let fall = rig.run_until(1.0, |rig| is_grounded(rig, pawn)).unwrap();

        assert_near!(fall, (2.0 * 0.4 / GRAVITY).sqrt(), rig.dt() + 0.006);
    }
}

#[test]
fn a_jump_on_a_ramp_always_leaves_the_ground() {
    for key in [Key::W, Key::S] {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(slope([0.0; 3], 0.0, 30.0).as_mesh(is_mesh));
            let pawn = rig.spawn("first_person", [0.0, 0.1, 0.0]);
            rig.run(0.3).hold(key).run(0.5);

            for _ in 0..3 {
                assert!(is_grounded(&rig, pawn));
                assert_near!(level(rig.velocity(pawn)).norm(), 6.0);
                rig.tap(Key::Space).watch(0.5, |rig| assert!(!is_grounded(rig, pawn)));
                rig.run_until(3.0, |rig| is_grounded(rig, pawn)).unwrap();
                rig.run(0.13);
            }
        }
    }
}

#[test]
fn it_walks_up_40_degrees_and_stands_without_creep() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        rig.add(slope([0.0, 0.0, 2.0], 0.0, 40.0).as_mesh(is_mesh));

        assert_near!(
            rig.hold(Key::W).run(2.0).velocity(pawn),
            Vec3::new(0.0, 6.0 * 40_f32.to_radians().tan(), 6.0),
            0.1
        );

        assert_rests(rig.release(Key::W).run(0.3), pawn);
    }
}

#[test]
fn it_cannot_climb_50_degrees_even_by_jumping_and_slides_down() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        rig.add(slope([0.0, 0.0, 2.0], 0.0, 50.0).as_mesh(is_mesh));

        assert_in!(apex(rig.hold(Key::W), pawn, 2.0), -0.01..0.01);
        for _ in 0..30 {
            assert_in!(apex(rig.tap(Key::Space), pawn, 0.17), -0.01..0.92);
        }

        rig.release(Key::W).pawn_mut(pawn).teleport([0.0, 6.5, 7.0].into());
        assert_near!(rig.run(3.0).position(pawn).y, 0.0, 0.01);
    }
}

#[test]
fn it_climbs_a_low_step_and_is_blocked_by_a_high_one() {
    for (height, start, yaw) in
        [0.4, 0.5].into_iter().flat_map(|height| [(height, -3.0, 0.0), (height, -0.3, 0.0), (height, -0.8, 70.0)])
    {
        println!("a step of {height} m, from {start} m at yaw {yaw}");
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(Block::floor(100.0).as_mesh(is_mesh));
            rig.add(Block::new([0.0, height / 2.0, 20.0], [80.0, height, 40.0]).as_mesh(is_mesh));
            let pawn = rig.spawn("first_person", facing([0.0, 0.0, start], yaw));

            let end = rig.hold(Key::W).run(2.0).position(pawn);

            assert_near!(end.y, if height < 0.45 { height } else { 0.0 }, 0.002);
            assert_in!(end.z, if height < 0.45 { 2.0..12.0 } else { -0.302..-0.298 });
        }
    }
}

#[test]
fn it_takes_stairs_up_and_down_without_leaving_them_or_jolting_the_view() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        for step in 0..10 {
            let (top, near) = (0.3 * (step + 1) as f32, 2.0 + 0.3 * step as f32);
            rig.add(Block::new([0.0, top - 0.15, near + 10.0], [4.0, 0.3, 20.0]).as_mesh(is_mesh));
        }
        let mut eye = rig.run(0.1).view().pose.position.y;
        let mut stays_down = |rig: &mut Rig| {
            assert!(is_grounded(rig, pawn), "airborne at {:?}", rig.position(pawn));
            let now = rig.view().pose.position.y;
            // The stairs themselves rise at 6 m/s.
            assert_in!((now - eye).abs() / rig.dt(), 0.0..9.0);
            eye = now;
        };

        rig.hold(Key::W).watch(1.5, &mut stays_down);
        assert_near!(rig.position(pawn).y, 3.0, 0.002);
        assert_in!(rig.position(pawn).z, 7.5..9.0);
        rig.release(Key::W).hold(Key::S).watch(2.0, &mut stays_down);
        assert_near!(rig.position(pawn).y, 0.0, 0.002);
    }
}

#[test]
fn it_slides_along_a_wall_and_gains_no_speed() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        rig.add(wall([0.0, 0.0, 2.0], 45.0, 1.0).as_mesh(is_mesh));

        rig.hold(Key::W).run(0.6).watch(2.0, |rig| assert_in!(rig.velocity(pawn).norm(), 4.2..4.25));
    }
}

#[test]
fn it_rests_in_a_corner_and_can_back_out() {
    for half_angle in [45.0, 15.0, 3.0] {
        println!("a corner of {}°", 2.0 * half_angle);
        for (mut rig, pawn, is_mesh) in on_floors() {
            for side in [1.0, -1.0] {
                rig.add(wall([0.1, 0.0, 12.0], side * (90.0 - half_angle), 0.5).as_mesh(is_mesh));
            }

            assert_rests(rig.hold(Key::W).run(3.0), pawn);
            let corner = rig.position(pawn);
            assert_near!(corner, Vec3::new(0.1, 0.0, 12.0 - 0.3 / f32::to_radians(half_angle).sin()), 0.02);

            assert_in!(corner.z - rig.release(Key::W).hold(Key::S).run(0.5).position(pawn).z, 2.0..3.0);
        }
    }
}

#[test]
fn it_rests_in_a_v_of_steep_slopes_and_can_jump() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        for yaw in [90.0, -90.0] {
            rig.add(slope([0.0; 3], yaw, 60.0).as_mesh(is_mesh));
        }
        let pawn = rig.spawn("first_person", [0.3, 2.0, 0.0]);

        assert_rests(rig.run(2.0), pawn);
        assert_near!(rig.position(pawn).y, 0.3, 0.005);
        assert_near!(apex(rig.tap(Key::Space), pawn, 1.0) - 0.3, 0.899);
    }
}

#[test]
fn it_gets_out_of_a_box_that_it_starts_in_without_being_flung() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        rig.add(Block::new([0.0, 1.0, 1.0], [2.0; 3]).as_mesh(is_mesh));

        rig.watch(0.5, |rig| assert_in!(rig.velocity(pawn).norm(), 0.0..6.0));

        assert_near!(rig.position(pawn), FORWARD * -0.3, 0.01);
        assert_rests(&mut rig, pawn);
    }
}

#[test]
fn a_thin_wall_stops_it_at_600_m_a_second() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        rig.add(wall([0.0, 0.0, 150.0], 0.0, 0.01).as_mesh(is_mesh));

        rig.set(pawn, "speed = 600").hold(Key::W).run(1.0);

        assert_near!(rig.position(pawn), FORWARD * 149.7, 0.002);
    }
}

#[test]
fn it_passes_through_a_sensor_and_pushes_a_crate() {
    for (mut rig, pawn, _) in on_floors() {
        rig.add(Block::new([0.0, 1.0, 3.0], [2.0; 3]).sensor());
        let pushed = rig.add(Block::new([0.0, 0.5, 9.0], [1.0; 3]).weighing(5.0));

        rig.hold(Key::W).run(0.2).watch(1.0, |rig| assert_near!(rig.velocity(pawn).z, 6.0));

        assert_in!(rig.run(1.5).position(pushed).z, 11.0..20.0);
    }
}

#[test]
fn it_stays_crouched_until_it_is_clear_of_a_low_roof() {
    for (mut rig, pawn, is_mesh) in on_floors() {
        rig.add(Block::new([0.0, 1.9, 4.0], [4.0, 1.0, 4.0]).as_mesh(is_mesh));
        assert_in!(rig.hold(Key::W).run(1.0).position(pawn).z, 1.6..1.8);

        rig.hold(Key::ControlLeft).run(0.8).release(Key::ControlLeft).release(Key::W).run(1.0);
        assert_in!(rig.position(pawn).z, 3.0..5.0);
        assert_in!(rig.view().pose.position.y, 0.5..1.3);

        assert_near!(rig.hold(Key::W).run(2.0).view().pose.position.y, 1.65);
    }
}

#[test]
fn in_first_person_the_camera_and_the_weapon_pitch_and_the_body_does_not() {
    for mut rig in floors() {
        let pawn = rig.spawn("first_person", [0.0; 3]);

        rig.mouse(0.0, -1000.0).tick();

        assert_near!(rig.view().pose.angles().pitch, 45.0);
        assert_near!(rig.angles(rig.find("Weapon")).pitch, 45.0);
        assert_near!(rig.angles(pawn).pitch, 0.0, 1e-3);
    }
}

#[test]
fn its_own_body_is_hidden_from_its_own_camera_only() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(20.0));
    rig.spawn("first_person", [0.0; 3]);
    rig.spawn("travel", [0.0, 2.0, -5.0]);
    let is_seen = |rig: &Rig| {
        let [eye, model] = ["Player Camera", "first_person/Body"].map(|name| rig.find(name));
        let mask = rig.graph()[eye].render_mask.0;
        rig.graph().traverse_iter(model).any(|(_, node)| node.is_mesh() && node.render_mask.0 & mask != 0)
    };

    assert!(!is_seen(rig.run(0.1)));
    assert!(is_seen(rig.tap(Key::Tab).run(1.0)));
}

#[test]
fn the_state_machine_follows_what_it_does() {
    use fyrox::scene::animation::absm::AnimationBlendingStateMachine;
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(200.0));
    let pawn = rig.spawn("third_person", [0.0; 3]);
    let state = |rig: &Rig| {
        let node = &rig.graph()[*rig.script::<Character>(pawn).state_machine];
        let layer = &node.cast::<AnimationBlendingStateMachine>().unwrap().machine().layers()[0];
        layer.state(layer.active_state()).name.clone()
    };

    assert_eq!(state(rig.run(0.5)), "Idle");
    assert_eq!(state(rig.hold(Key::W).run(0.5)), "Run");
    assert_eq!(state(rig.tap(Key::Space).run(0.4)), "Jump");
    assert_eq!(state(rig.hold(Key::ControlLeft).run(1.0)), "Sneak");
}
