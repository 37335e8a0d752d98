use super::*;

/// A block whose face is 2 m ahead, with a ladder on that.
fn tower(rig: &mut Rig, height: f32, is_mesh: bool) -> [Handle<Node>; 2] {
    let block = rig.add(Block::new([0.0, height / 2.0, 22.0], [40.0, height, 40.0]).moving(ZERO).as_mesh(is_mesh));
    [block, rig.spawn("ladder", facing([0.0, 0.0, 2.0], 180.0))]
}

#[test]
fn walking_into_a_ladder_gets_it_on_top_within_3_s() {
    for height in [4.0, 3.0, 4.3] {
        for (mut rig, hero, is_mesh) in heroes() {
            tower(&mut rig, height, is_mesh);
            assert_eq!(rig.faults(), [""; 0]);

            assert_near!(rig.hold(Key::W).run(1.0).velocity(hero), UP * 2.0, 0.01);
            rig.watch(2.0, |rig| assert_is_clear(rig, hero));

            assert_eq!(mode(&rig, hero), "walk");
            assert_near!(rig.position(hero).y, height, 0.002);
        }
    }
}

#[test]
fn it_stays_when_let_go_comes_down_on_back_and_walks_off() {
    for (mut rig, hero, is_mesh) in heroes() {
        tower(&mut rig, 4.0, is_mesh);
        let half_way = rig.hold(Key::W).run(1.3).release(Key::W).tick().position(hero);

        assert_near!(rig.run(2.0).position(hero), half_way, 0.001);
        assert_eq!(mode(&rig, hero), "climb");
        assert_near!(rig.hold(Key::S).run(0.5).velocity(hero), UP * -2.0, 0.01);
        assert_near!(rig.run(1.5).velocity(hero), FORWARD * -6.0, 0.01);
    }
}

#[test]
fn a_jump_or_a_launch_lets_go_and_it_falls_clear() {
    for is_launched in [false, true] {
        for (mut rig, hero, is_mesh) in heroes() {
            tower(&mut rig, 4.0, is_mesh);
            rig.hold(Key::W).run(1.3).release(Key::W).run(0.1);

            match is_launched {
                true => rig.pawn_mut(hero).launch(FORWARD * -3.0),
                false => _ = rig.tap(Key::Space),
            }

            let end = landing(&mut rig, hero);
            assert!(end.y.abs() < 0.002 && end.z < 0.5, "{end:?}");
            assert_eq!(mode(rig.hold(Key::W).run(1.0), hero), "climb");
        }
    }
}

#[test]
fn it_gets_on_from_the_top_and_goes_down() {
    for (mut rig, hero, is_mesh) in heroes() {
        tower(&mut rig, 4.0, is_mesh);
        rig.start().pawn_mut(hero).teleport(facing([0.1, 4.0, 5.0], 180.0));

        rig.hold(Key::W).watch(3.2, |rig| assert!(rig.velocity(hero).y > -2.5 && mode(rig, hero) != "air"));

        assert_eq!(mode(&rig, hero), "walk");
        assert_near!(rig.position(hero).y, 0.0, 0.002);
    }
}

#[test]
fn walking_past_one_or_at_the_wall_beside_it_climbs_nothing() {
    for (start, yaw) in [([-3.0, 0.0, 1.65], 90.0), ([0.6, 0.0, 0.0], 0.0)] {
        for (mut rig, hero, is_mesh) in heroes() {
            tower(&mut rig, 4.0, is_mesh);
            rig.start().pawn_mut(hero).teleport(facing(start, yaw));

            assert_near!(apex(rig.hold(Key::W), hero, 1.5), 0.0, 0.002);
        }
    }
}

#[test]
fn with_no_room_at_its_top_it_is_named_and_the_climber_stops_there() {
    for (mut rig, hero, is_mesh) in heroes() {
        tower(&mut rig, 4.0, is_mesh);
        rig.add(Block::new([0.0, 5.1, 0.0], [40.0, 0.2, 40.0]).as_mesh(is_mesh));

        assert!(matches!(&rig.faults()[..], [fault] if fault.contains("no room to stand at its top")));
        rig.hold(Key::W).watch(4.0, |rig| assert_is_clear(rig, hero));

        assert_eq!(mode(&rig, hero), "climb");
        assert_near!(rig.position(hero).y, 5.0 - 1.8, 0.01);
    }
}

#[test]
fn it_goes_along_with_a_ladder_that_moves_and_drops_from_one_that_is_removed() {
    for velocity in [LEFT * 2.0, FORWARD * -1.0, FORWARD, UP] {
        for (mut rig, hero, is_mesh) in heroes() {
            let [block, ladder] = tower(&mut rig, 4.0, is_mesh);
            let placed = rig.pose(ladder);
            rig.graph_mut().link_nodes(ladder, block);
            pawnkit::nodes::set_pose(rig.graph_mut(), ladder, placed);
            rig.hold(Key::W).run(1.3).release(Key::W).run(0.1);
            body(&mut rig, block).set_lin_vel(velocity);

            assert_near!(rig.run(1.5).velocity(hero), velocity, 0.02);
            assert_eq!(mode(&rig, hero), "climb");
            assert_eq!(mode(rig.remove(ladder).run(0.1), hero), "air");
        }
    }
}

#[test]
fn its_model_is_as_tall_as_it_is() {
    for height in [0.4, 4.0, 7.3] {
        let mut rig = rig_at(60.0);
        let ladder = part(&mut rig, "ladder", [0.0; 3], &format!("height = {height}"));

        rig.run(0.1);

        let shown = rig.graph().traverse_iter(ladder).filter(|(_, node)| node.is_mesh() && node.visibility());
        let top =
            shown.map(|(mesh, _)| pawnkit::nodes::drawn_bounds(rig.graph(), mesh).unwrap().max.y).fold(0.0, f32::max);
        assert_near!(top, height, 0.001);
    }
}
