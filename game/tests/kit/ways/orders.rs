//! A script's orders to an autopilot.

use super::*;

fn scripted(site: &mut Site, prefab: &str) -> Handle<Node> {
    let pawn = site.rig.spawn(prefab, [0.0; 3]);
    let mut autopilot = Autopilot::default();
    *autopilot.scripted = true;
    *autopilot.cruise_speed = SPEED;
    *autopilot.reach_radius = REACH;
    site.rig.graph_mut()[pawn].add_script(autopilot);
    pawn
}

#[test]
fn it_is_sent_paused_and_resumed() {
    for mut site in sites() {
        site.wall([-3.0, 5.0], [3.0, 5.0]);
        let walker = scripted(&mut site, "third_person");
        assert_eq!((site.rig.run(1.0).faults(), site.status(walker)), (Vec::new(), Status::Idle));

        site.rig.script_mut::<Autopilot>(walker).go_to(FORWARD * 20.0);
        assert_near!(site.rig.run(3.0).velocity(walker).norm(), SPEED, 0.1);
        site.rig.script_mut::<Autopilot>(walker).pause();
        let stop = site.rig.run(0.5).position(walker);
        assert_near!(site.rig.run(2.0).position(walker), stop, 0.001);
        site.rig.script_mut::<Autopilot>(walker).resume();

        assert_near!(site.rig.run(6.0).position(walker), FORWARD * 20.0, REACH);
        assert_eq!((site.status(walker), site.count(EventKind::Arrive)), (Status::Arrived, 1));
    }
}

#[test]
fn it_leaves_its_waypoints_for_an_order_and_goes_back_to_them() {
    let mut site = site(false);
    let walker = site.walker(ZERO, FORWARD * 20.0);
    site.rig.run(1.0).script_mut::<Autopilot>(walker).go_to(LEFT * 5.0);
    assert_near!(site.rig.run(5.0).position(walker), LEFT * 5.0, REACH);

    site.rig.script_mut::<Autopilot>(walker).go_as_set();

    site.trail(walker, 8.0);
}

#[test]
fn it_hits_what_it_aims_at_while_it_walks_another_way() {
    for mut site in sites() {
        let walker = scripted(&mut site, "first_person");
        let mark = site.add(Block::new([15.0, 1.0, 5.0], [0.5; 3]).named("mark"));
        listen_on(&mut site.rig, mark);
        let autopilot = site.rig.script_mut::<Autopilot>(walker);
        autopilot.go_to(FORWARD * 20.0);
        autopilot.aim_at(Some(Vec3::new(15.0, 1.0, 5.0)));
        autopilot.set_firing(true);

        site.rig.watch(4.0, |rig| assert_near!(rig.position(walker).x, 0.0, 0.05));

        assert!(site.rig.position(walker).z > 13.0);
        assert!(site.rig.script::<Listener>(mark).hits.len() * 2 > site.count(EventKind::Fire).max(10));
    }
}

#[test]
fn orders_that_make_no_sense_do_no_harm() {
    for prefab in ["third_person", "car", "drone"] {
        for point in [Vec3::repeat(f32::NAN), Vec3::repeat(f32::MAX), FORWARD * 1e9, UP * -1e4, UP * 1e4, ZERO] {
            let mut site = site(false);
            let pawn = scripted(&mut site, prefab);
            let autopilot = site.rig.script_mut::<Autopilot>(pawn);
            autopilot.go_to(point);
            autopilot.aim_at(Some(point));
            autopilot.set_speed(Some(point.x + point.z));

            assert!(site.rig.run(2.0).pose(pawn).is_finite(), "{prefab} to {point}");
        }
    }
}
