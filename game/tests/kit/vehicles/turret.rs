use super::*;
use pawnkit::pawns::Turret;

#[test]
fn it_turns_to_the_view_at_its_rate_and_fires_along_its_barrel() {
    for mut rig in floors() {
        let turret = rig.spawn("turret", [0.0; 3]);
        rig.add(Block::new([20.0, 5.0, 0.0], [1.0, 10.0, 6.0]).named("mark"));
        rig.add(Block::new([0.0, 5.0, 20.0], [6.0, 10.0, 1.0]).named("ahead"));
        rig.run(0.2).pawn_mut(turret).set_control_rotation(Angles::from_yaw(90.0));

        assert_near!(rig.tap(Key::MouseLeft).run(0.5).script::<Turret>(turret).angles().yaw, 45.0, 3.1);
        assert_near!(rig.run(1.0).script::<Turret>(turret).angles().yaw, 90.0, 0.5);
        rig.tap(Key::MouseLeft).run(1.0);

        let struck: Vec<String> = rig.events(EventKind::Hit).into_iter().map(|hit| hit.other).collect();
        assert!(struck[0] == "ahead" && struck.contains(&"mark".to_owned()), "{struck:?}");
    }
}

#[test]
fn the_side_of_the_trucks_bed_leads_to_the_gun_which_stays_on_it() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(400.0));
    let hero = rig.spawn("third_person", facing([2.5, 0.0, -1.5], -90.0));
    let truck = rig.spawn("truck", [0.0; 3]);
    let turret = rig.find("truck_turret");
    assert_eq!(rig.run(0.3).tap(Key::F).tick().possessed(), turret);

    rig.watch(4.0, |rig| rig.pawn_mut(truck).drive(Intent::moving([0.3, 0.0, 1.0])));
    rig.tap(Key::R).run(4.0);

    assert!(rig.position(truck).norm() > 15.0);
    assert_near!(rig.pose(truck).local_point(rig.position(turret)), Vec3::new(0.0, 1.28, -1.5), 1e-3);
    assert_eq!(rig.tap(Key::F).run(0.5).possessed(), hero);
    assert_near!(rig.position(hero).y, 0.0, 0.02);
}

#[test]
fn one_that_is_dropped_on_a_car_does_not_hold_it() {
    let mut rig = floors().nth(1).unwrap();
    let [car, turret] = [("car", 0.0), ("turret", 1.3)].map(|(name, y)| rig.spawn(name, [0.0, y, 0.0]));
    rig.graph_mut().link_nodes(turret, car);

    assert_in!(rig.hold(Key::W).run(3.0).position(turret).z, 15.0..30.0);
    assert_in!(tilt(&rig, car), 0.0..2.0);
}
