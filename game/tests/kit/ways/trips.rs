//! Seeded trips in a whole level. `TRIPS="100 HALF_WIDTH path/to/level.glb"` takes more of them, in another.

use super::*;
use pawnkit::math::Random;

const PLAYGROUND: &str = "12 40 data/levels/playground.rgs";

/// The ground under a random point, on any floor.
fn ground(rig: &Rig, random: &mut Random, half_width: f32) -> Vec3 {
    loop {
        let mut from = Vec3::new(random.signed() * half_width, 500.0, random.signed() * half_width);
        let mut floors = Vec::new();
        while let Some(hit) = rig.solids().ray(from, UP * -1000.0, Filter::default()).filter(|_| floors.len() < 8) {
            floors.extend((hit.contact.normal.y > 0.8 && !hit.contact.can_move).then_some(hit.contact.point));
            from = hit.contact.point.inf(&from) - UP * 2.0;
        }
        floors.retain(|&feet| {
            let body = Capsule { start: feet + UP * 0.5, end: feet + UP * 1.5, radius: 0.3 };
            rig.solids().overlap(body, 0.0, Filter::default()).is_none()
        });
        if !floors.is_empty() {
            return floors[(random.unit() * floors.len() as f32) as usize];
        }
    }
}

#[test]
fn a_walker_arrives_on_98_of_100_trips_that_have_a_path_and_the_rest_say_why_not() {
    let wanted = std::env::var("TRIPS").unwrap_or(PLAYGROUND.to_owned());
    let [count, half_width, level] = wanted.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{wanted}") };
    let [count, half_width] = [count, half_width].map(|number| number.parse::<f32>().unwrap());
    let mut site = Site { rig: Rig::with(Pawnkit::new().with_level(level), 60.0), is_mesh: true };
    let mut random = Random::seeded(std::env::var("TRIPS_SEED").map_or(1, |seed| seed.parse().unwrap()));
    let (mut tried, mut failed) = (0.0, 0.0);
    while tried < count {
        let [from, to] = [(); 2].map(|()| ground(site.rig.start(), &mut random, half_width));
        let path = site.path(Gauge::default(), from, to);
        if path.ending != Ending::Goal {
            continue;
        }
        let walker = site.walker(from, to);
        let has_ended =
            |rig: &Rig| matches!(rig.script::<Autopilot>(walker).status(), Status::Arrived | Status::NoPath);
        let seconds = site.rig.run_until(90.0 + path.length(), has_ended);
        let end = site.rig.position(walker);
        assert!(seconds.is_some(), "it hangs at {end:?} on {path:?}");
        tried += 1.0;
        if site.status(walker) != Status::Arrived || (end - to).norm() > 1.0 {
            println!(
                "trip {tried} to {to:?} ends {:?} at {end:?} after {seconds:?} s, on {path:.2?}",
                site.status(walker)
            );
            failed += 1.0;
        }
        site.rig.remove(walker).tick();
    }
    println!("{failed} of {tried} failed");
    assert!(failed <= 0.02 * tried);
}
