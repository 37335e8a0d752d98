use super::*;
use pawnkit::{
    parts::Thruster,
    pawns::{FlightMode, Quadcopter},
};

const PLACE: Vec3 = Vec3::new(0.0, 50.0, 0.0);

fn hovering(mode: FlightMode) -> impl Iterator<Item = (Rig, Handle<Node>)> {
    rigs().map(move |mut rig| {
        let craft = rig.spawn("quadcopter", PLACE);
        *rig.script_mut::<Quadcopter>(craft).flight_mode = mode;
        (rig, craft)
    })
}

fn thrusts(rig: &Rig, craft: Handle<Node>) -> Vec<f32> {
    let rotors = rig.script::<Quadcopter>(craft).thrusts();
    rotors.map(|(rotor, _)| rig.script::<Thruster>(rotor).thrust(rig.graph(), rotor)).collect()
}

fn set_rotors(rig: &mut Rig, craft: Handle<Node>, places: &[Vec3]) {
    for index in 1..=4 {
        let rotor = rig.find(&format!("Rotor{index}"));
        rig.remove(rotor);
    }
    for &place in places {
        let rotor = add_pivot(rig, "rotor", place);
        rig.graph_mut().link_nodes(rotor, craft);
        rig.graph_mut()[rotor].add_script(Thruster::default());
    }
}

fn ring(count: u32) -> Vec<Vec3> {
    (0..count)
        .map(|index| Angles::from_yaw(10.0 + 360.0 * index as f32 / count as f32).rotation() * FORWARD * 0.3)
        .collect()
}

#[test]
fn it_hovers_on_a_quarter_of_its_weight_a_rotor() {
    for (mut rig, craft) in hovering(FlightMode::Position) {
        assert_near!(rig.run(5.0).position(craft), PLACE, 0.01);
        assert_eq!(thrusts(&rig, craft).len(), 4);
        thrusts(&rig, craft).into_iter().for_each(|newtons| assert_near!(newtons, GRAVITY / 4.0));
    }
}

#[test]
fn it_holds_its_place_in_wind_and_leans_into_that() {
    for (mut rig, craft) in hovering(FlightMode::Position) {
        let wind = rig.run(1.0).spawn("wind", [0.0; 3]);
        rig.set(wind, "everywhere = true, velocity = [5, 0, 0], gust_speed = 0");

        rig.watch(10.0, |rig| assert_near!(rig.position(craft), PLACE, 0.3));

        // Its drag is 0.35 N for each m/s.
        assert_near!((rig.pose(craft).rotation * UP).x, -(0.35 * 5.0 / GRAVITY).atan().sin());
    }
}

#[test]
fn in_position_it_goes_at_its_speed_turns_climbs_and_stops() {
    for (mut rig, craft) in hovering(FlightMode::Position) {
        assert_near!(rig.hold(Key::W).run(8.0).velocity(craft), FORWARD * 12.0, 0.2);
        let stopped = rig.release(Key::W).run(5.0).position(craft);
        assert_near!(rig.run(3.0).position(craft), stopped, 0.1);
        assert_near!(rig.hold(Key::A).run(1.0).release(Key::A).run(1.0).angles(craft).yaw, 110.0, 15.0);
        assert_near!(rig.hold(Key::Space).run(3.0).velocity(craft), UP * 5.0, 0.1);
    }
}

#[test]
fn in_angle_it_tilts_by_30_degrees_holds_its_height_and_levels() {
    for (mut rig, craft) in hovering(FlightMode::Angle) {
        rig.hold(Key::W).watch(6.0, |rig| assert_near!(rig.position(craft).y, PLACE.y, 1.0));
        assert_near!(rig.angles(craft).pitch, -30.0);

        assert_in!(tilt(rig.release(Key::W).run(1.0), craft), 0.0..1.0);
    }
}

#[test]
fn in_rate_a_second_of_forward_is_one_flip() {
    for (mut rig, craft) in hovering(FlightMode::Rate) {
        let mut turned = 0.0;
        rig.run(0.2).hold(Key::W).watch(1.0, |rig| turned += body(rig, craft).ang_vel().x.to_degrees() * rig.dt());
        assert_near!(turned, 360.0, 54.0);
        assert_in!(tilt(rig.release(Key::W).run(1.0), craft), 0.0..15.0);
    }
}

#[test]
fn thrown_upside_down_it_is_level_in_2_s_and_hovers() {
    for (mut rig, (pitch, roll)) in each([(0.0, 180.0), (60.0, 150.0), (-89.0, 0.0)]) {
        let craft = rig.spawn("quadcopter", Pose::new(PLACE, Angles::new(20.0, pitch, roll)));
        body(rig.tick(), craft).set_ang_vel(Vec3::new(3.0, -2.0, 4.0));
        rig.pawn_mut(craft).launch(Vec3::new(2.0, 3.0, 0.0));

        assert!(rig.run_until(2.0, |rig| tilt(rig, craft) < 5.0).is_some());
        // It may still lean to brake the throw.
        let rest = 2.0 - rig.time();
        rig.run(rest).watch(1.0, |rig| assert_in!(tilt(rig, craft), 0.0..10.0));

        let place = rig.run(4.0).position(craft);
        assert_near!(rig.run(2.0).position(craft), place, 0.05);
        assert_in!(place.y, 40.0..55.0);
    }
}

#[test]
fn a_motor_takes_its_lag_to_get_63_percent_of_the_way() {
    for (mut rig, craft) in hovering(FlightMode::Position) {
        rig.run(1.0).set(craft, "motor_lag = 0.5, rotor_thrust = 3");
        // It then asks for all that its rotors have, until it has stopped falling.
        body(&mut rig, craft).set_lin_vel(UP * -30.0);

        let expected = 3.0 - (3.0 - GRAVITY / 4.0) / std::f32::consts::E;
        thrusts(rig.run(0.5), craft).into_iter().for_each(|newtons| assert_near!(newtons, expected));
    }
}

#[test]
fn each_rotor_spins_and_sounds_by_its_own_thrust() {
    let (mut rig, craft) = hovering(FlightMode::Rate).last().unwrap();
    let rotors: Vec<_> = rig.run(0.5).script::<Quadcopter>(craft).thrusts().map(|(rotor, _)| rotor).collect();
    let under = |rig: &Rig, rotor: Handle<Node>, is_it: fn(&Node) -> bool| {
        *rig.graph()[rotor].children().iter().find(|&&child| is_it(&rig.graph()[child])).unwrap()
    };
    let turn = |rig: &Rig, rotor| **rig.graph()[under(rig, rotor, Node::is_mesh)].local_transform().rotation();
    rig.hold(Key::W).run(0.02);
    let before: Vec<Quat> = rotors.iter().map(|&rotor| turn(&rig, rotor)).collect();

    let newtons = thrusts(rig.tick(), craft);

    let spins: Vec<f32> = rotors.iter().zip(before).map(|(&rotor, was)| turn(&rig, rotor).angle_to(&was)).collect();
    let pitch = |rotor| rig.graph()[under(&rig, rotor, Node::is_sound)].as_sound().pitch();
    let [weak, strong] = [f32::min, f32::max].map(|pick| {
        let wanted = newtons.iter().copied().reduce(pick);
        newtons.iter().position(|&own| Some(own) == wanted).unwrap()
    });
    assert!(newtons[strong] > 1.3 * newtons[weak] && pitch(rotors[strong]) > pitch(rotors[weak]), "{newtons:?}");
    // Thrust grows with the square of a rotor's speed.
    assert_near!((spins[weak] / spins[strong]).powi(2), newtons[weak] / newtons[strong]);
}

#[test]
fn without_one_thruster_it_cannot_hold_its_heading() {
    for (mut rig, craft) in hovering(FlightMode::Position) {
        let rotor = rig.run(1.0).find("Rotor2");
        let mut most_off: f32 = 0.0;

        rig.remove(rotor).watch(2.0, |rig| {
            most_off = most_off.max(rig.angles(craft).yaw.abs());
            assert!(thrusts(rig, craft).iter().all(|newtons| (0.0..=8.0).contains(newtons)));
        });

        assert_in!(most_off, 45.0..=180.0);
    }
}

#[test]
fn any_balanced_set_of_rotors_flies() {
    let stretched = [[0.2, 0.4], [-0.2, 0.4], [0.3, -0.2], [-0.3, -0.2]].map(|[x, z]| Vec3::new(x, 0.0, z)).to_vec();
    for places in [ring(6), ring(8), stretched] {
        for (mut rig, craft) in hovering(FlightMode::Position) {
            set_rotors(&mut rig, craft, &places);
            assert_eq!(rig.faults(), [""; 0]);

            assert_near!(rig.run(2.0).position(craft), PLACE, 0.02);
            assert_near!(thrusts(&rig, craft).iter().sum::<f32>(), GRAVITY);
            assert_near!(rig.hold(Key::W).run(8.0).velocity(craft), FORWARD * 12.0, 0.3);
        }
    }
}

#[test]
fn the_checks_name_rotors_that_cannot_balance_or_lift_it() {
    let one_sided: Vec<Vec3> = ring(4).into_iter().map(|place| place + LEFT).collect();
    for places in [vec![], ring(2), ring(3), one_sided, vec![ZERO; 4]] {
        let (mut rig, craft) = hovering(FlightMode::Position).next().unwrap();
        set_rotors(&mut rig, craft, &places);
        assert_fault(&mut rig, "rotors cannot balance");
        assert!(rig.hold(Key::W).run(2.0).pose(craft).is_finite());
    }
    let (mut rig, craft) = hovering(FlightMode::Position).next().unwrap();
    body(&mut rig, craft).set_mass(4.0);
    assert_fault(&mut rig, "it weighs 39.2 N, and they lift 32.0 N");
}
