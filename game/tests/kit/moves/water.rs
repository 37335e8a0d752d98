use super::*;
use fyrox::scene::collider::{Collider, ColliderShape};
use pawnkit::projectile::Projectile;

/// 30 m deep, with its surface at height 0.
fn sea(rig: &mut Rig, fields: &str) -> Handle<Node> {
    part(rig, "water", [0.0, -15.0, 0.0], &format!("size = [200, 30, 200], {fields}"))
}

fn swimmer(rig: &mut Rig, name: &str) -> Handle<Node> {
    let hero = rig.spawn(name, [0.0, -1.44, 0.0]);
    rig.run(1.0);
    hero
}

#[test]
fn after_a_fall_into_deep_water_it_floats_steadily_with_its_eyes_out() {
    for mut rig in rigs() {
        sea(&mut rig, "");
        let hero = rig.spawn("first_person", [0.0, 10.0, 0.0]);

        let floating = rig.run(6.0).position(hero).y;

        assert_in!(rig.view().pose.position.y, 0.1..0.4);
        assert_eq!(mode(&rig, hero), "swim");
        rig.watch(3.0, |rig| assert_near!(rig.position(hero).y, floating, 0.02));
    }
}

#[test]
fn it_swims_at_its_speed_and_drifts_with_a_current() {
    for (mut rig, name) in each(["first_person", "third_person"]) {
        let water = sea(&mut rig, "");
        let hero = swimmer(&mut rig, name);
        assert_near!(rig.hold(Key::W).run(1.5).velocity(hero), FORWARD * 3.0, 0.01);

        rig.release(Key::W).set(water, "current = [1, 0, 0]");
        assert_near!(rig.run(1.5).velocity(hero), LEFT, 0.01);
    }
}

#[test]
fn it_dives_where_it_looks_and_goes_up_and_down_but_not_out() {
    for mut rig in rigs() {
        sea(&mut rig, "");
        let hero = swimmer(&mut rig, "first_person");
        rig.pawn_mut(hero).set_control_rotation(Angles::new(0.0, -45.0, 0.0));

        assert_near!(rig.hold(Key::W).run(1.5).velocity(hero), direction(FORWARD - UP) * 3.0, 0.01);
        assert_near!(rig.release(Key::W).hold(Key::ControlLeft).run(1.5).velocity(hero), UP * -3.0, 0.01);
        assert_near!(rig.release(Key::ControlLeft).hold(Key::Space).run(1.5).velocity(hero), UP * 3.0, 0.01);
        rig.watch(5.0, |rig| assert_eq!(mode(rig, hero), "swim"));
    }
}

#[test]
fn it_gets_out_on_a_low_bank_and_not_on_a_high_one() {
    for (height, gets_out) in [(-0.5, true), (0.4, true), (0.5, true), (0.6, false)] {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            sea(&mut rig, "");
            rig.add(Block::new([0.0, height - 5.0, 53.0], [100.0, 10.0, 100.0]).as_mesh(is_mesh));
            let hero = swimmer(&mut rig, "third_person");
            rig.pawn_mut(hero).set_control_rotation(Angles::new(0.0, -24.0, 0.0));

            rig.hold(Key::W).watch(3.0, |rig| assert_is_clear(rig, hero));

            assert_eq!(mode(&rig, hero), if gets_out { "walk" } else { "swim" }, "at {height} m");
            assert_near!(rig.position(hero).y, if gets_out { height } else { -1.44 }, 0.01);
        }
    }
}

#[test]
fn it_wades_in_and_out_over_a_beach_with_one_change_each_way() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        sea(&mut rig, "");
        rig.add(slope([0.0; 3], 180.0, 15.0).as_mesh(is_mesh));
        let hero = rig.spawn("third_person", [0.0, 0.02, 0.0]);
        listen_on(rig.run(0.3), hero);

        rig.hold(Key::W).run(3.0).release(Key::W).hold(Key::S).run(5.0);

        let modes: Vec<&str> = rig.script::<Listener>(hero).modes.iter().map(|change| &*change.mode).collect();
        assert_eq!(modes, ["swim", "walk"]);
        assert!(rig.position(hero).y > 0.0);
    }
}

#[test]
fn pools_that_overlap_or_lie_on_each_other_are_one() {
    for mut rig in rigs() {
        part(&mut rig, "water", [0.0, -15.0, 0.0], "size = [50, 10, 50]");
        part(&mut rig, "water", [0.0, -5.0, 0.0], "size = [50, 10, 50]");
        part(&mut rig, "water", [0.0, -6.0, 0.0], "size = [20, 10, 20]");
        let hero = rig.spawn("first_person", [0.0, -15.0, 0.0]);
        let slab = rig.add(Block::new([5.0, -15.0, 0.0], [2.0, 0.5, 2.0]).weighing(800.0));

        assert_near!(rig.run(15.0).position(hero).y, -1.44, 0.01);
        assert_near!(rig.position(slab).y, 0.05, 0.004);
    }
}

#[test]
fn a_slab_settles_as_deep_as_its_weight_of_water() {
    for (mut rig, (kilograms, density)) in each([(800.0, 1000.0), (20.0, 1000.0), (1900.0, 1000.0), (800.0, 500.0)]) {
        sea(&mut rig, &format!("density = {density}"));
        let slab = rig
            .add(Block::new([0.0, 1.0, 0.0], [2.0, 0.5, 2.0]).turned(Angles::new(30.0, 15.0, 0.0)).weighing(kilograms));

        rig.run(10.0);

        assert_near!(0.25 - rig.position(slab).y, kilograms / density / 4.0, 0.004);
        assert!((rig.pose(slab).rotation * UP).y.abs() > 0.9999);
    }
}

#[test]
fn any_shape_of_half_the_waters_density_floats_half_under_and_a_denser_one_sinks() {
    let pi = std::f32::consts::PI;
    let shapes = [
        (ColliderShape::ball(0.5), pi / 6.0),
        (ColliderShape::capsule_x(0.5, 0.5), pi / 6.0 + pi / 4.0),
        (ColliderShape::cylinder(0.2, 1.0), 0.4 * pi),
    ];
    for ((shape, volume), density) in shapes.iter().flat_map(|shape| [(shape, 500.0), (shape, 1200.0)]) {
        for mut rig in rigs() {
            sea(&mut rig, "");
            let block = rig.add(Block::new([0.0, 0.5, 0.0], [1.0; 3]).weighing(volume * density));
            let collider =
                rig.graph()[block].children().iter().copied().find(|&child| rig.graph()[child].is_collider());
            let collider: &mut Collider = rig.graph_mut()[collider.unwrap()].cast_mut().unwrap();
            collider.set_shape(shape.clone());
            collider.set_density(Some(density));
            body(&mut rig, block).set_mass(0.0);

            let height = rig.run(10.0).position(block).y;

            assert_in!(height, if density < 1000.0 { -0.005..0.005 } else { -20.0..-3.0 });
        }
    }
}

#[test]
fn a_raft_drifts_and_sinks_by_its_riders_weight() {
    for mut rig in rigs() {
        sea(&mut rig, "current = [0, 0, 1]");
        let raft = rig.add(Block::new([0.0, 0.05, 0.0], [2.0, 0.5, 2.0]).weighing(800.0));
        let hero = rig.spawn("third_person", [0.0, 0.5, 0.0]);

        rig.run(10.0);

        assert_near!(0.25 - rig.position(raft).y, 0.22, 0.002);
        assert_near!(rig.velocity(hero), FORWARD, 0.01);
    }
}

#[test]
fn a_body_beside_or_under_a_pool_is_dry() {
    for (mut rig, place) in each([[5.6, 0.0, 0.0], [0.0, -2.6, 0.0]]) {
        rig.spawn("water", [0.0; 3]);
        let block = rig.add(Block::new(place, [1.0; 3]).weighing(10.0));

        assert_near!(body(rig.run(1.0), block).lin_vel(), UP * -GRAVITY, 0.01);
    }
}

#[test]
fn a_shot_slows_in_water() {
    for mut rig in rigs() {
        sea(&mut rig, "");
        let fields = "initial_speed = 5, velocity = [0, 0, 1], gravity_scale = 0";
        let [wet, dry] = [-5.0, 5.0].map(|height| part(&mut rig, "ball", [0.0, height, 0.0], fields));

        rig.run(1.0);

        // dv/dt = -2v - 0.3v².
        let fading = (-2.0_f32).exp();
        let expected = 2.0 * 5.0 * fading / (2.0 + 0.3 * 5.0 * (1.0 - fading));
        assert_near!(rig.script::<Projectile>(wet).current_velocity().z, expected);
        assert_near!(rig.script::<Projectile>(dry).current_velocity().z, 5.0);
    }
}
