//! Random play over hills of triangles, among bodies that move and spin.

use super::scenery::*;
use crate::support::*;
use pawnkit::pawns::Character;
use proptest::{collection::vec, prelude::*, sample::subsequence};

/// A place, yaw, pitch and roll, and whether it is a mesh.
type Slab = (Vec3, f32, f32, f32, bool);
/// Its angles, velocity, spin and side.
type Thrown = (Angles, Vec3, Vec3, f32);
type Moves = Vec<(Vec<Key>, f32, f32)>;

fn hills(width: f32) -> impl Strategy<Value = Hills> {
    (width / 100.0..4.0, 0.0_f32..1.5).prop_map(move |(cell, height)| Hills { width, cell, height })
}

fn moves(keys: &'static [Key], count: usize) -> impl Strategy<Value = Moves> {
    vec((subsequence(keys, 1..3), -900.0_f32..900.0, 0.2_f32..1.2), count)
}

fn press(rig: &mut Rig, keys: &[Key]) {
    rig.input(RawInput::Focus(false)).input(RawInput::Focus(true));
    keys.iter().for_each(|&key| _ = rig.hold(key));
}

fn play(rig: &mut Rig, moves: Moves, mut check: impl FnMut(&mut Rig)) {
    for (keys, turn, seconds) in moves {
        press(rig, &keys);
        rig.mouse(turn, 0.0).watch(seconds, &mut check);
    }
}

/// Whether some key takes the pawn away from where it is.
fn can_get_away(rig: &mut Rig, pawn: Handle<Node>, ways: &[&[Key]]) -> bool {
    let start = rig.position(pawn);
    ways.iter().any(|keys| {
        press(rig, keys);
        rig.run_until(2.0, |rig| (rig.position(pawn) - start).norm() > 0.5).is_some()
    })
}

#[test]
fn a_character_is_pushed_no_further_than_what_pushes_it_and_never_through_anything() {
    const KEYS: [Key; 5] = [Key::W, Key::A, Key::S, Key::D, Key::Space];
    let cases = (hills(120.0), vec(mover(UP, 3.0, 0.5..5.0, 7.0, 2.0), 25), moves(&KEYS, 8), tick_rate());
    let walk = |(hills, mut movers, moves, rate): (Hills, Vec<Mover>, Moves, f32)| {
        let mut rig = Rig::at(rate);
        hills.build(&mut rig, 0.7);
        movers.retain(|mover| mover.distance(mover.pose, UP) > 1.5);
        let nodes: Vec<_> = movers.iter().map(|mover| mover.build(&mut rig)).collect();
        let pawn = rig.spawn("first_person", [0.0, 0.1, 0.0]);
        let fastest = movers.iter().map(Mover::top_speed).fold(0.0, f32::max);
        let (mut before, mut highest, mut crushes, mut is_crushed) = (rig.position(pawn), 0.0_f32, 0, false);
        play(&mut rig, moves, |rig| {
            let (feet, time) = (rig.position(pawn), rig.time());
            let Capsule { start, end, radius } = rig.script::<Character>(pawn).movement.ground.shape(feet);
            let gap_to = |(mover, &node): (&Mover, &Handle<Node>)| {
                let along = (0..=24).map(|part| start.lerp(&end, part as f32 / 24.0));
                along.map(|point| mover.distance(rig.pose(node), point) - radius).fold(f32::MAX, f32::min)
            };
            let gap = movers.iter().zip(&nodes).map(gap_to).fold(f32::MAX, f32::min);
            let count = rig.events(EventKind::Crush).len();
            is_crushed = count > std::mem::replace(&mut crushes, count) || (is_crushed && gap < 0.0);
            assert!(is_crushed || gap > -0.025, "{gap} m inside with no crush, after {time} s");
            assert!(!hills.holds(feet) || feet.y > hills.under(feet) - 0.003, "under the ground after {time} s");
            // Its own pace, a fall, and both a ride and a push.
            highest = highest.max(feet.y);
            let fall = (2.0 * GRAVITY * (highest - feet.y)).sqrt();
            assert_in!(level(feet - before).norm() / rig.dt(), 0.0..6.1 + fall + 2.0 * fastest);
            before = feet;
        });
        assert!(can_get_away(&mut rig, pawn, &[&[Key::W], &[Key::S], &[Key::A], &[Key::D]]));
        Ok(())
    };
    seeded(30).run(&cases, walk).unwrap();
}

#[test]
fn crates_that_tumble_over_hills_stay_on_them_and_gain_no_energy() {
    let crates = vec((angles(), vector(10.0), vector(4.0), 0.3_f32..1.2), 6);
    let tumble = |(hills, crates, rate): (Hills, Vec<Thrown>, f32)| {
        let mut rig = Rig::at(rate);
        hills.build(&mut rig, 0.5);
        let mut thrown = Vec::new();
        for (index, (angles, velocity, spin, side)) in crates.into_iter().enumerate() {
            let block = Block::new([index as f32 * 2.2 - 5.0, 3.0, 0.0], [side; 3]).turned(angles);
            let node = rig.add(block.weighing(1.0).moving(velocity));
            body(&mut rig, node).set_ang_vel(spin);
            thrown.push((node, side));
        }
        let energy = |rig: &mut Rig| {
            let of_one = |&(node, side): &(Handle<Node>, f32)| {
                let spin = body(rig, node).ang_vel().norm_squared() * side * side / 6.0;
                (rig.velocity(node).norm_squared() + spin) / 2.0 + GRAVITY * rig.position(node).y
            };
            thrown.iter().map(of_one).sum::<f32>()
        };
        let mut least = energy(&mut rig);
        rig.watch(4.0, |rig| {
            for &(node, _) in &thrown {
                assert!(!hills.holds(rig.position(node)) || rig.position(node).y > hills.under(rig.position(node)));
            }
            // Physics lifts a crate back out of the ground, by at most the 0.3 m that it falls in a tick.
            assert_in!(energy(rig), f32::MIN..least + GRAVITY * 0.3);
            least = least.min(energy(rig));
        });
        Ok(())
    };
    seeded(20).run(&(hills(80.0), crates, tick_rate()), tumble).unwrap();
}

#[test]
fn a_fast_wall_goes_through_no_body() {
    let cases = (
        hills(80.0),
        proptest::sample::select(&["crate", "drone", "car"][..]),
        5.0_f32..60.0,
        any::<bool>(),
        tick_rate(),
    );
    let push = |(hills, name, speed, is_mesh, rate): (Hills, &str, f32, bool, f32)| {
        let mut rig = Rig::at(rate);
        hills.build(&mut rig, 0.5);
        let node = rig.spawn(name, [0.0, 0.6, 0.0]);
        let wall = rig.add(Block::new([0.0, 0.0, -5.0], [60.0, 60.0, 0.05]).moving(ZERO).as_mesh(is_mesh));
        body(rig.run(3.0), wall).set_lin_vel(FORWARD * speed);

        rig.watch(25.0 / speed, |rig| {
            let middle = rig.pose(node).point(UP * if name == "car" { 0.66 } else { 0.0 });
            assert!(
                middle.z > rig.position(wall).z && (!hills.holds(middle) || middle.y > hills.under(middle)),
                "{middle:?}"
            );
        });
        Ok(())
    };
    seeded(24).run(&cases, push).unwrap();
}

#[test]
fn a_car_that_is_driven_hard_over_hills_never_stops_dead() {
    let cases = (
        hills(300.0),
        vec(mover(UP * 12.0, 3.0, 0.5..5.0, 1.0, 2.0), 3),
        -180.0_f32..180.0,
        10.0_f32..35.0,
        tick_rate(),
    );
    let drive = |(hills, movers, heading, speed, rate): (Hills, Vec<Mover>, f32, f32, f32)| {
        let mut rig = Rig::at(rate);
        hills.build(&mut rig, 0.7);
        movers.iter().for_each(|mover| _ = mover.build(&mut rig));
        let car = rig.spawn("car", facing([0.0, 1.5, 0.0], heading));
        let mut before = Angles::from_yaw(heading).rotation() * FORWARD * speed;
        body(&mut rig, car).set_lin_vel(before);

        rig.hold(Key::W).watch(3.5, |rig| {
            let (middle, velocity) = (rig.pose(car).point(UP * 0.66), rig.velocity(car));
            assert!(middle.y > hills.under(middle));
            // These hills rise by at most 20°, so the ground pushes mostly up, and friction is at most 1.05 of that.
            let lift = (velocity.y - before.y + GRAVITY * rig.dt()).abs();
            assert_in!(level(before).norm() - level(velocity).norm(), f32::MIN..2.3 * lift + 0.1);
            before = velocity;
        });
        Ok(())
    };
    seeded(20).run(&cases, drive).unwrap();
}

#[test]
fn a_pawn_can_back_out_of_anywhere_that_it_drove_into() {
    const KEYS: [Key; 6] = [Key::W, Key::W, Key::A, Key::D, Key::Space, Key::ControlLeft];
    const WAYS: [&[Key]; 6] =
        [&[Key::S], &[Key::W], &[Key::Space], &[Key::ControlLeft], &[Key::S, Key::A], &[Key::S, Key::D]];
    let slab = (vector(14.0), -180.0_f32..180.0, -40.0_f32..40.0, -40.0_f32..40.0, any::<bool>());
    let fly = |(hills, slabs, movers, moves, rate): (Hills, Vec<Slab>, Vec<Mover>, Moves, f32)| {
        let mut rig = Rig::at(rate);
        hills.build(&mut rig, 0.7);
        for (place, yaw, pitch, roll, is_mesh) in slabs.into_iter().filter(|slab| level(slab.0).norm() > 6.5) {
            let centre = level(place) + UP * (2.0 + place.y / 10.0);
            rig.add(Block::new(centre, [6.0, 0.4, 6.0]).turned(Angles::new(yaw, pitch, roll)).as_mesh(is_mesh));
        }
        for yaw in [0.0, 90.0, 180.0, 270.0] {
            rig.add(wall((Angles::from_yaw(yaw).rotation() * FORWARD * 16.0).into(), yaw, 1.0));
        }
        rig.add(Block::new([0.0, 6.0, 0.0], [40.0, 1.0, 40.0]));
        movers
            .iter()
            .filter(|mover| mover.distance(mover.pose, UP * 2.0) > 1.5)
            .for_each(|mover| _ = mover.build(&mut rig));
        let drone = rig.spawn("drone", [0.0, 2.0, 0.0]);
        for stretch in moves.chunks(4) {
            play(&mut rig, stretch.to_vec(), |_| {});
            assert!(can_get_away(&mut rig, drone, &WAYS), "stuck at {:?} after {} s", rig.position(drone), rig.time());
        }
        Ok(())
    };
    let movers = vec(mover(UP * 2.0, 1.0, 2.0..10.0, 3.0, 1.0), 2);
    seeded(12).run(&(hills(40.0), vec(slab, 25), movers, moves(&KEYS, 24), tick_rate()), fly).unwrap();
}

#[test]
fn a_car_backs_out_from_under_a_sloping_roof() {
    for (mut rig, (degrees, is_mesh)) in each([(8.0_f32, false), (20.0, true)]) {
        rig.add(Block::floor(200.0).as_mesh(is_mesh));
        rig.add(
            Block::new([0.0, 1.6, 20.0], [10.0, 0.4, 20.0]).turned(Angles::new(0.0, -degrees, 0.0)).as_mesh(is_mesh),
        );
        let car = rig.spawn("car", [0.0; 3]);

        let deepest = rig.hold(Key::W).run(6.0).position(car).z;

        assert_in!(deepest, 18.0..27.0);
        assert!(rig.release(Key::W).hold(Key::S).run(5.0).position(car).z < deepest - 5.0);
    }
}
