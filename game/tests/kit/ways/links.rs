//! Ladders, drops, jump pads and doors.

use super::*;
use pawnkit::parts::{Door, JumpPad};

#[test]
fn it_climbs_a_ladder_to_the_floor_above_and_comes_down_it() {
    for mut site in sites() {
        site.solid([-4.0, 3.8, -4.0], [4.0, 4.0, 4.0]);
        site.solid([-4.0, 0.0, 3.8], [4.0, 3.8, 4.0]);
        site.rig.spawn("ladder", [2.0, 0.0, 4.0]);
        let walker = site.walker([0.0; 3], [0.0, 4.0, 0.0]);
        assert_eq!(site.rig.faults(), [""; 0]);
        assert_near!(site.trail(walker, 12.0).last().unwrap().y, 4.0, 0.02);

        site.rig.script_mut::<Autopilot>(walker).go_to(ZERO);
        // A fall of 4 m would reach 8.9 m/s.
        site.rig.watch(10.0, |rig| assert!(rig.velocity(walker).y > -4.0));
        assert_near!(site.rig.position(walker), ZERO, REACH);
    }
}

#[test]
fn two_that_meet_on_a_ladder_both_arrive() {
    for mut site in sites() {
        site.solid([-4.0, 0.0, -4.0], [4.0, 4.0, 4.0]);
        site.rig.spawn("ladder", [0.0, 0.0, 4.0]);
        let [top, foot] = [[0.0, 4.0, 0.0], [0.0, 0.0, 8.0]];
        for walker in [site.walker(top, foot), site.walker(foot, top)] {
            site.trail(walker, 20.0);
        }
    }
}

#[test]
fn it_steps_off_a_drop_that_it_can_take_and_stays_above_one_that_it_cannot() {
    for (height, max_drop, goes) in [(2.5, 3.0, true), (3.5, 3.0, false), (2.5, 1.0, false), (6.0, 8.0, true)] {
        for mut site in sites() {
            site.solid([-4.0, 0.0, -4.0], [4.0, height, 4.0]);
            let walker = site.walker([0.0, height, 0.0], [0.0, 0.0, 10.0]);
            *site.rig.script_mut::<Autopilot>(walker).max_drop = max_drop;

            let end = site.rig.run(6.0).position(walker);

            assert_near!(end, if goes { FORWARD * 10.0 } else { Vec3::new(0.0, height, 3.5) }, 0.5);
            assert_eq!(site.count(EventKind::NoPath), usize::from(!goes));
        }
    }
}

#[test]
fn it_keeps_to_a_narrow_bent_bridge() {
    for mut site in voids() {
        site.solid([-0.6, -1.0, -1.0], [0.6, 0.0, 10.0]);
        site.solid([0.6, -1.0, 8.8], [10.0, 0.0, 10.0]);
        site.solid([8.8, -1.0, -1.0], [10.0, 0.0, 8.8]);
        let walker = site.walker([0.0; 3], [9.4, 0.0, 0.0]);
        *site.rig.script_mut::<Autopilot>(walker).cruise_speed = 8.0;

        assert!(site.trail(walker, 10.0).iter().all(|point| point.y > -0.05));
    }
}

#[test]
fn it_takes_a_jump_pad_to_where_nothing_else_leads() {
    for is_aimed in [true, false] {
        for mut site in sites() {
            site.solid([-3.0, 0.0, 15.0], [3.0, 3.0, 21.0]);
            let pad = site.rig.spawn("jump_pad", [0.0, 0.0, 5.0]);
            if is_aimed {
                *site.rig.script_mut::<JumpPad>(pad).target = add_pivot(&mut site.rig, "landing", [0.0, 3.0, 17.0]);
            } else {
                site.rig.set(pad, "velocity = [0, 10, 7]");
            }
            let walker = site.walker([6.0, 0.0, 0.0], [2.0, 3.0, 20.0]);

            site.trail(walker, 8.0);
        }
    }
}

#[test]
fn it_goes_round_a_jump_pad_that_leads_elsewhere() {
    for mut site in sites() {
        let pad = site.rig.spawn("jump_pad", [0.0, 0.0, 5.0]);
        site.rig.set(pad, "velocity = [10, 10, -5]");
        let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);

        assert!(site.trail(walker, 4.0).iter().all(|point| point.y < 0.1));
    }
}

/// A wall across the whole floor, but for a door.
fn doorway(site: &mut Site, fields: &str) -> Handle<Node> {
    site.solid([-10.0, -1.0, -5.0], [10.0, 0.0, 15.0]);
    site.wall([-10.0, 5.0], [2.2, 5.0]);
    site.wall([3.8, 5.0], [10.0, 5.0]);
    let door = site.rig.spawn("door", [3.0, 0.0, 5.0]);
    site.rig.set(door, fields);
    door
}

#[test]
fn it_opens_a_door_however_that_moves() {
    for fields in ["", "travel = [0, 2.4, 0]", "travel = [0, 0, 0], swing = 90", "travel = [0, 0, 0], swing = -90"] {
        for mut site in voids() {
            println!("{fields}");
            doorway(&mut site, fields);
            let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);

            site.trail(walker, 9.0);
            assert_eq!(site.count(EventKind::Use), 1);
        }
    }
}

#[test]
fn it_waits_at_a_locked_door_until_that_is_opened() {
    for mut site in voids() {
        let door = doorway(&mut site, "locked = true");
        let walker = site.walker([0.0; 3], [0.0, 0.0, 10.0]);
        assert_near!(site.rig.run(5.0).position(walker), FORWARD * 4.5, 0.4);
        assert_eq!((site.status(walker), site.count(EventKind::Use)), (Status::NoPath, 0));

        site.rig.script_mut::<Door>(door).set_open(true);

        site.trail(walker, 8.0);
    }
}
