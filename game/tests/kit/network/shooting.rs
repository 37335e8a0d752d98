use super::*;
use pawnkit::projectile::{Projectile, ShotPool};

fn shots_in(rig: &mut Rig) -> usize {
    rig.with_tick(|tick| {
        tick.all::<ShotPool>().map(|(_, pool)| pool.passing().count()).sum::<usize>() + tick.all::<Projectile>().count()
    })
}

#[test]
fn no_press_is_lost_or_doubled_on_the_bad_link() {
    let (mut net, _) = playing(["first_person"], Link::BAD);

    for _ in 0..50 {
        net.client(1).tap(Key::Space);
        net.run(0.55).client(1).tap(Key::MouseLeft);
        net.run(0.55);
    }

    assert_eq!([EventKind::Jump, EventKind::Fire].map(|kind| net.run(0.5).server().events(kind).len()), [50, 50]);
}

#[test]
fn the_shooter_sees_each_kind_of_shot_at_once_and_once_only_and_others_see_it_too() {
    for switches in 0..3 {
        let (mut net, _) = playing(["first_person"; 2], Link::FAIR);
        for _ in 0..switches {
            net.client(1).tap(Key::Q);
            net.run(0.2);
        }
        net.client(1).mouse(0.0, -600.0);
        net.run(0.5).client(1).tap(Key::MouseLeft);

        assert_eq!(shots_in(net.tick().client(1)), 1, "{switches}");
        net.watch(0.9, |net| assert_eq!(shots_in(net.client(1)), 1, "{switches}"));
        assert_eq!([shots_in(net.server()), shots_in(net.client(2))], [1, 1], "{switches}");
    }
}

#[test]
fn a_shot_that_leads_a_runner_as_they_are_drawn_hits() {
    for seed in 1..=4 {
        let (mut net, [shooter, runner]) = playing(["first_person", "third_person"], Link::FAIR.seeded(seed));
        net.server().pawn_mut(runner).teleport(facing([-14.0, 0.0, 12.0], 90.0));
        // With nothing under the crosshair, a shot arcs over the runner towards a far point.
        net.server().add(wall([0.0, 0.0, 14.0], 0.0, 1.0));
        net.run(1.0).client(2).hold(Key::W);
        let speed = {
            let bullet = net.server().spawn("bullet", [0.0, 50.0, 0.0]);
            let speed = *net.server().script::<Projectile>(bullet).initial_speed;
            net.server().remove(bullet);
            speed
        };

        net.run_until(5.0, |net| seen(net, 1, runner).x >= -6.0 * (12.0 / speed + 1.0 / 60.0)).unwrap();
        net.client(1).tap(Key::MouseLeft);

        let hits = net.run(1.0).server().events(EventKind::Hit);
        assert_eq!(hits.first().map(|hit| &*hit.other), Some("third_person"), "seed {seed}");
        assert!(net.server().position(shooter).norm() < 0.1);
    }
}

#[test]
fn the_server_looks_no_further_back_than_its_limit() {
    // The shooter sees a round trip and 0.1 s into the past.
    for (latency, struck) in [(0.07, "third_person"), (0.15, "wall"), (0.3, "wall")] {
        let (mut net, [_, runner]) = playing(["first_person", "third_person"], Link::new(latency, 0.0, 0.0));
        net.server().pawn_mut(runner).teleport(facing([-14.0, 0.0, 3.0], 90.0));
        net.server().add(wall([0.0, 0.0, 5.0], 0.0, 1.0));
        net.run(2.0).client(2).hold(Key::W);

        net.run_until(6.0, |net| seen(net, 1, runner).x >= -0.3).unwrap();
        net.client(1).tap(Key::MouseLeft);

        assert_eq!(net.run(1.5).server().events(EventKind::Hit)[0].other, struck);
    }
}
