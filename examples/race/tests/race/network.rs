//! The race's own pawn and rules have no line of network code.

use pawnkit::{input::Key, Link, NetRig};

#[test]
fn the_wasp_is_predicted_with_its_dash_and_seen_by_another() {
    let mut net = NetRig::new(race::kit(), Link::BAD);
    let wasp = net.server().spawn("wasp", [0.0; 3]);
    net.server().set(wasp, "max_speed = 10, dash_boost = 2, dash_time = 1");
    net.join(2).run(1.0).client(1).tap(Key::ShiftLeft);
    let [own, seen] = [1, 2].map(|number| net.twin(number, wasp));

    assert!(net.tick().client(1).velocity(own).z > 0.0);
    net.watch(5.0, |net| assert!(net.correction(1) < 0.01));

    let there = net.server().position(wasp);
    assert!(there.z > 15.0 && (net.client(2).position(seen) - there).norm() < 0.01);
}

#[test]
fn a_client_sees_the_clock_of_the_race() {
    let mut net = NetRig::new(race::game(), Link::FAIR);

    let hud = net.join(1).run(0.5).client(1).hud();

    assert!(hud.lines().any(|line| line.contains("Rings left") && line.contains('8')), "{hud}");
}
