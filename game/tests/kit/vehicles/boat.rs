use super::*;

/// 1,200 kg on 1.7 by 4 m.
const DRAUGHT: f32 = 1.2 / 6.8;

fn afloat() -> impl Iterator<Item = (Rig, Handle<Node>)> {
    rigs().map(|mut rig| {
        add_sea(&mut rig);
        let boat = rig.spawn("boat", [0.0, 0.3, 0.0]);
        (rig, boat)
    })
}

#[test]
fn at_rest_it_lies_steady_at_the_draught_that_its_weight_gives() {
    for (mut rig, kilograms) in each([60.0, 1200.0, 3500.0]) {
        add_sea(&mut rig);
        let boat = rig.spawn("boat", [0.0, 0.1, 0.0]);
        body(&mut rig, boat).set_mass(kilograms);

        rig.run(6.0).watch(10.0, |rig| assert_near!(rig.position(boat), UP * -DRAUGHT * kilograms / 1200.0, 0.005));
    }
}

#[test]
fn at_full_throttle_and_full_turn_it_stays_upright() {
    for (mut rig, boat) in afloat() {
        assert_in!(rig.run(1.0).hold(Key::W).run(10.0).velocity(boat).z, 9.0..15.0);
        assert_near!(rig.position(boat).x, 0.0, 0.1);
        assert_in!(rig.hold(Key::A).run(2.0).angles(boat).yaw, 45.0..150.0);

        rig.watch(10.0, |rig| assert_in!(tilt(rig, boat), 0.0..20.0));
        rig.release(Key::A).hold(Key::D).watch(10.0, |rig| assert_in!(tilt(rig, boat), 0.0..20.0));
    }
}

#[test]
fn it_goes_astern_and_more_slowly_than_ahead() {
    for (mut rig, boat) in afloat() {
        assert_in!(rig.run(1.0).hold(Key::S).run(10.0).velocity(boat).z, -9.0..-2.0);
    }
}

#[test]
fn on_land_it_does_not_move() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        let boat = rig.spawn("boat", [0.0; 3]);

        assert_near!(rig.hold(Key::W).hold(Key::A).run(5.0).position(boat), ZERO, 0.01);
        assert!(rig.hud().contains("Dry"));
    }
}

#[test]
fn it_drifts_with_a_current_and_is_righted_after_a_capsize() {
    for mut rig in rigs() {
        let sea = add_sea(&mut rig);
        rig.set(sea, "current = [1.5, 0, 0]");
        let boat = rig.spawn("boat", [0.0; 3]);
        assert_near!(rig.run(8.0).velocity(boat), LEFT * 1.5, 0.02);

        rig.set(sea, "current = [0, 0, 0]").pawn_mut(boat).teleport(turned_over([0.0, 0.6, 0.0], 180.0));
        assert_in!(tilt(rig.run(4.0), boat), 170.0..181.0);
        assert_in!(tilt(rig.tap(Key::Space).run(5.0), boat), 0.0..1.0);
    }
}

#[test]
fn its_driver_steps_onto_a_jetty_on_either_side_and_with_none_swims() {
    for side in [1.0, -1.0, 0.0] {
        let (mut rig, _) = afloat().nth(1).unwrap();
        if side != 0.0 {
            rig.add(Block::new([side * 2.1, 0.2, 0.0], [2.0, 0.4, 8.0]));
        }
        let hero = rig.spawn("third_person", [30.0, 0.0, 0.0]);
        put_in(rig.run(2.0), "DriverSeat", hero);

        rig.tap(Key::F).run(2.0);

        let mode = rig.script::<pawnkit::pawns::Character>(hero).movement.mode();
        assert_eq!((mode, rig.position(hero).x > 0.0), (if side == 0.0 { "swim" } else { "walk" }, side >= 0.0));
    }
}

#[test]
fn the_check_names_a_boat_too_heavy_for_its_hull() {
    let (mut rig, boat) = afloat().next().unwrap();
    body(&mut rig, boat).set_mass(6000.0);
    assert_fault(&mut rig, "weighs 6000 kg, and sinks, as its hull carries 4760 kg");
    assert!(rig.run(10.0).position(boat).y < -2.0);
}
