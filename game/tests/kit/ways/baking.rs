//! What holds for any level.

use super::*;
use pawnkit::{math::Random, navigation::Passage};
use proptest::prelude::*;

#[test]
fn a_gap_of_three_radii_is_open_and_one_of_under_two_is_shut_however_it_lies() {
    let cases = (-180.0..180.0_f32, -20.0..20.0_f32, -20.0..20.0_f32, 0.2..0.9_f32, 0.1..2.0_f32, any::<bool>());
    let property = |(yaw, x, z, radius, thickness, is_mesh): (f32, f32, f32, f32, f32, bool)| {
        for (radii, is_open) in [(3.0, true), (1.7, false)] {
            let (mut site, gap) = (site(is_mesh), facing([x, 0.0, z], yaw));
            for side in [-1.0, 1.0] {
                let middle = gap.point(Vec3::new(side * (5.0 + radii * radius / 2.0), 1.5, 0.0));
                site.add(Block::new(middle, [10.0, 3.0, thickness]).turned(gap.angles()));
            }
            let mut gauge = Gauge::default();
            gauge.radius = radius;

            let path = site.path(gauge, gap.point(FORWARD * -4.0), gap.point(FORWARD * 4.0));

            prop_assert_eq!((path.ending, path.length() < 9.0), (Ending::Goal, is_open), "{} radii", radii);
        }
        Ok(())
    };
    seeded(40).run(&cases, property).unwrap();
}

/// Blocks, ramps and beams at all angles, within 15 m of the origin.
fn rubble(seed: u64) -> Site {
    let (mut site, mut random) = (site(seed % 2 == 1), Random::seeded(seed));
    for index in 0..60 {
        let [x, y, z, width, height, depth, yaw, pitch] = [(); 8].map(|()| random.signed());
        let size = [2.1 + 2.0 * width, 1.3 + 1.2 * height, 2.1 + 2.0 * depth];
        let turn = Angles::new(180.0 * yaw, if index % 2 == 0 { 0.0 } else { 70.0 * pitch }, 0.0);
        site.add(Block::new([13.0 * x, 0.6 + y, 13.0 * z], size).turned(turn));
    }
    site
}

#[test]
fn no_path_through_rubble_passes_through_any_of_it() {
    let property = |(seed, yaw): (u64, f32)| {
        let (mut site, start) = (rubble(seed), Angles::from_yaw(yaw).rotation() * FORWARD * 20.0);

        let path = site.path(Gauge::default(), start, -start);

        prop_assert_eq!((path.ending, site.rig.notices()), (Ending::Goal, &[][..]));
        for (from, leg) in path.points().zip(&path.legs).filter(|(_, leg)| leg.by == Passage::Straight) {
            // A leg that goes over a hump does not follow it.
            let is_on_floor = from.y < 0.1 && leg.to.y < 0.1;
            let hit = site.rig.solids().ray(from + UP * 1.7, leg.to - from, Filter::default());
            prop_assert!(!is_on_floor || hit.is_none_or(|hit| hit.contact.normal.y > 0.7), "{:?}", leg);
        }
        Ok(())
    };
    seeded(20).run(&(any::<u64>(), -180.0..180.0_f32), property).unwrap();
}

#[test]
fn a_walker_gets_across_rubble() {
    let property = |(seed, yaw): (u64, f32)| {
        let (mut site, start) = (rubble(seed), Angles::from_yaw(yaw).rotation() * FORWARD * 20.0);
        let walker = site.walker(start, -start);
        site.trail(walker, 30.0);
        Ok(())
    };
    seeded(20).run(&(any::<u64>(), -180.0..180.0_f32), property).unwrap();
}

#[test]
fn any_gauge_gets_a_finite_answer() {
    let number = || prop::sample::select(vec![f32::NAN, -1.0, 0.0, 0.2, 2.0, 40.0, f32::INFINITY]);
    let property = |(seed, numbers): (u64, [f32; 5])| {
        let mut gauge = Gauge::default();
        [gauge.radius, gauge.height, gauge.step, gauge.slope, gauge.max_drop] = numbers;

        let path = rubble(seed).path(gauge, FORWARD * -18.0, FORWARD * -12.0);

        prop_assert!(!path.legs.is_empty() && path.length().is_finite());
        Ok(())
    };
    seeded(24).run(&(any::<u64>(), [number(), number(), number(), number(), number()]), property).unwrap();
}

#[test]
fn a_post_anywhere_on_a_bare_floor_is_gone_round() {
    let property = |(x, z, width): (f32, f32, f32)| {
        let (mut site, post) = (site(true), Vec3::new(x, 0.0, z));
        site.add(Block::new(post + UP, [width, 2.0, width]));

        let path = site.path(Gauge::default(), post - FORWARD * 3.0, post + FORWARD * 3.0);

        prop_assert_eq!((path.ending, site.rig.notices()), (Ending::Goal, &[][..]));
        prop_assert!(path.points().any(|corner| (corner.x - x).abs() > width / 2.0 + 0.25) && path.length() < 7.0);
        Ok(())
    };
    seeded(40).run(&(0.0..9.0_f32, 0.0..9.0_f32, 0.05..1.0_f32), property).unwrap();
}
