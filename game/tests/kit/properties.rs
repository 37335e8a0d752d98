//! What must hold in any geometry. Overlaps are measured with parry, not with the kit's own queries.

use crate::support::*;
use parry3d::{
    math::{Pose as Isometry, Vector},
    query::PointQuery,
    shape::Cuboid,
};
use pawnkit::projectile::{Projectile, ShotPool};
use proptest::{collection::vec, prelude::*};

#[derive(Clone, Debug)]
struct Clutter {
    centre: [f32; 3],
    size: [f32; 3],
    angles: [f32; 3],
    is_mesh: bool,
}

impl Clutter {
    fn rotation(&self) -> Angles {
        Angles::new(self.angles[0], self.angles[1], self.angles[2])
    }

    fn block(&self) -> Block {
        Block::new(self.centre, self.size).turned(self.rotation()).as_mesh(self.is_mesh)
    }

    /// Negative inside.
    fn distance(&self, point: Vec3) -> f32 {
        let local = Pose::new(self.centre, self.rotation()).local_point(point);
        Cuboid::new(Vector::from_array(self.size) / 2.0).distance_to_point(
            &Isometry::IDENTITY,
            Vector::from_array(local.into()),
            false,
        )
    }
}

/// Blocks in a closed room that reaches `half` from the origin, and from height 0 up to `half`.
fn room(half: f32, highest: f32) -> impl Strategy<Value = Vec<Clutter>> {
    let tilt = || prop_oneof![Just(0.0), -70.0_f32..70.0];
    let block = (
        (-half..half, -0.3..highest, -half..half),
        [0.02_f32..4.0, 0.02_f32..2.5, 0.02_f32..4.0],
        (-180.0_f32..180.0, tilt(), tilt()),
        any::<bool>(),
    );
    let block = block.prop_map(|(centre, size, angles, is_mesh)| Clutter {
        centre: centre.into(),
        size,
        angles: angles.into(),
        is_mesh,
    });
    (vec(block, 25..45), any::<bool>(), 0.01_f32..1.0).prop_map(move |(mut blocks, is_mesh, thickness)| {
        for (axis, side) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let (mut centre, mut size) = ([0.0, half / 2.0, 0.0], [half * 3.0; 3]);
            centre[axis] += side * (if axis == 1 { half / 2.0 } else { half } + thickness / 2.0);
            size[axis] = thickness;
            blocks.push(Clutter { centre, size, angles: [0.0; 3], is_mesh });
        }
        blocks
    })
}

fn furnished(rate: f32, mut blocks: Vec<Clutter>, clear: &[Vec3]) -> (Rig, Vec<Clutter>) {
    let mut rig = Rig::at(rate);
    blocks.retain(|block| clear.iter().all(|&point| block.distance(point) > 0.6));
    for block in &blocks {
        rig.add(block.block());
    }
    (rig, blocks)
}

fn tick_rate() -> impl Strategy<Value = f32> {
    proptest::sample::select(&TICK_RATES[..])
}

type Move = (Vec<Key>, f32, f32);
type Throw = (f32, f32, f32);

#[test]
fn a_character_in_clutter_is_never_inside_a_solid_or_too_fast() {
    const KEYS: [Key; 7] = [Key::W, Key::A, Key::S, Key::D, Key::Space, Key::ShiftLeft, Key::ControlLeft];
    let moves = vec((proptest::sample::subsequence(&KEYS[..], 1..4), -900.0_f32..900.0, 0.05_f32..0.8), 40);
    let walk = |(blocks, moves, rate): (Vec<Clutter>, Vec<Move>, f32)| {
        let (mut rig, blocks) = furnished(rate, blocks, &[UP * 0.8, UP * 1.4, UP * 2.0]);
        let pawn = rig.spawn("first_person", [0.0, 0.3, 0.0]);
        let (mut before, mut walked) = (rig.position(pawn), 0.0);
        for (keys, turn, seconds) in moves {
            rig.input(RawInput::Focus(false)).input(RawInput::Focus(true)).mouse(turn, 0.0);
            keys.into_iter().for_each(|key| _ = rig.hold(key));
            rig.watch(seconds, |rig| {
                let (feet, script) = (rig.position(pawn), rig.script::<pawnkit::pawns::Character>(pawn));
                let Capsule { start, end, radius } = script.movement.ground.shape(feet);
                for point in (0..=8).map(|part| start.lerp(&end, part as f32 / 8.0)) {
                    let gap = blocks.iter().map(|block| block.distance(point)).fold(f32::MAX, f32::min) - radius;
                    assert!(gap > -0.003, "{gap} m inside at {feet:?} after {} s", rig.time());
                }
                assert!(feet.amax() < 8.0 && feet.y > -0.003, "out of the room at {feet:?}");
                // A sprint, and what a steep slope makes of a fall from the ceiling.
                let (moved, fall) = (feet - before, (2.0 * GRAVITY * 8.0).sqrt());
                let slide = if script.movement.ground.is_grounded() && moved.y >= 0.0 { 0.0 } else { fall / 2.0 };
                assert_in!(level(moved).norm() / rig.dt(), 0.0..9.6 * 1.02 + slide);
                assert_in!(moved.y.abs(), 0.0..0.46 + (9.6 + fall) * rig.dt());
                (before, walked) = (feet, walked + moved.norm());
            });
        }
        assert!(walked > 2.0, "it was stuck at its start");
        Ok(())
    };
    seeded(60).run(&(room(8.0, 2.0), moves, tick_rate()), walk).unwrap();
}

#[test]
fn no_shot_escapes_a_closed_room_or_gains_energy() {
    let speed = prop_oneof![0.0_f32..20.0, 0.0_f32..1000.0];
    let throws = vec((-180.0_f32..180.0, -90.0_f32..90.0, speed), 40);
    let design = (
        prop_oneof![Just(0.0), 0.0_f32..0.4],
        prop_oneof![Just(1.0), 0.0_f32..1.0],
        prop_oneof![Just(0.0), 0.0_f32..1.0],
    );
    let fly = |(blocks, throws, (radius, bounciness, friction), rate): (Vec<Clutter>, Vec<Throw>, _, f32)| {
        let (mut rig, blocks) = furnished(rate, blocks, &[UP * 3.0]);
        let (pool, mut ball) = (ShotPool::find_or_add(rig.graph_mut()), Projectile::default());
        (*ball.should_bounce, *ball.radius, *ball.bounciness, *ball.friction) = (true, radius, bounciness, friction);
        let (script, mut energies) = (rig.forget_events().script_mut::<ShotPool>(pool), Vec::new());
        let kind = script.kind("ball", &ball);
        for &(yaw, pitch, speed) in &throws {
            script.launch(kind, UP * 3.0, Angles::new(yaw, pitch, 0.0).rotation() * FORWARD * speed, Handle::NONE);
            energies.push(speed * speed / 2.0 + GRAVITY * 3.0);
        }
        rig.watch(4.0, |rig| {
            let shots = rig.script::<ShotPool>(pool).shots();
            assert_eq!(shots.len(), throws.len());
            for (shot, most) in shots.zip(&energies) {
                let (place, velocity) = (shot.position(), shot.velocity());
                assert!(place.amax() < 6.0 && place.y > 0.0, "out of the room at {place:?}");
                assert!(
                    blocks.iter().all(|block| block.distance(place) > radius - 0.002),
                    "inside a block at {place:?}"
                );
                assert_in!(velocity.norm_squared() / 2.0 + GRAVITY * place.y, 0.0..most * 1.001);
            }
        });
        Ok(())
    };
    seeded(60).run(&(room(6.0, 6.0), throws, design, tick_rate()), fly).unwrap();
}

#[test]
fn a_sweep_stops_where_it_first_touches() {
    let sweeps = vec(([-1.0_f32..1.0, -1.0_f32..1.0, -1.0_f32..1.0], 0.0_f32..0.5), 60);
    let sweep = |(blocks, sweeps): (Vec<Clutter>, Vec<([f32; 3], f32)>)| {
        let (mut rig, blocks) = furnished(60.0, blocks, &[UP * 3.0]);
        let gap = |point: Vec3| blocks.iter().map(|block| block.distance(point)).fold(f32::MAX, f32::min);
        for (way, radius) in sweeps {
            let motion = direction(way.into()) * 30.0;
            let hit = rig.start().solids().sweep(Capsule::ball(UP * 3.0, radius), motion, Filter::default()).unwrap();

            assert_near!(gap(UP * 3.0 + motion * hit.share), radius, 0.001);
            assert_near!(gap(hit.contact.point), 0.0, 0.001);
            assert!((0..100).all(|part| gap(UP * 3.0 + motion * (hit.share * part as f32 / 100.0)) > radius - 0.001));
        }
        Ok(())
    };
    seeded(30).run(&(room(6.0, 6.0), sweeps), sweep).unwrap();
}
