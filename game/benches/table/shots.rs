use crate::{
    heap,
    measure::{cost, medians, milliseconds, row, Cost, RATE},
    scenes::{self, scatter, ARENA},
};
use fyrox::{
    core::algebra::Isometry3,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        rigidbody::RigidBodyBuilder,
    },
};
use pawnkit::{
    prelude::*,
    projectile::{Projectile, Shot, ShotPool},
    Block, Pawnkit, Rig,
};

const RADIUS: f32 = 0.05;
const BOUNCINESS: f32 = 0.8;

/// From the open upper half of the arena, any way, at 10 to 50 m/s.
fn launch(index: usize) -> (Vec3, Vec3) {
    let [x, y, z, yaw, rise, speed] = [10, 11, 12, 13, 14, 15].map(|salt| scatter(index, salt));
    let way = Angles::new(180.0 * yaw, rise.asin().to_degrees(), 0.0).rotation() * FORWARD;
    (Vec3::new(29.0 * x, 2.5 + 7.0 * y, 29.0 * z), way * (30.0 + 20.0 * speed))
}

fn escaped(positions: impl Iterator<Item = Vec3>, count: usize) -> usize {
    count - positions.filter(|position| (position.abs() - ARENA / 2.0).max() < 0.0).count()
}

struct Pooled {
    rig: Rig,
    shots: Vec<Shot>,
    cost: Cost,
    megabytes: f64,
}

/// With so many targets that drift and spin through its upper half.
fn arena(targets: usize) -> Rig {
    let mut rig = scenes::rig(Pawnkit::new(), &scenes::arena());
    for index in 0..targets {
        let centre = [20.0 * scatter(index, 16), 3.0 + 3.0 * scatter(index, 17), 20.0 * scatter(index, 18)];
        let velocity = [2.0 * scatter(index, 19), 0.0, 2.0 * scatter(index, 20)];
        rig.add(Block::new(centre, [1.0, 2.0, 1.0]).moving(velocity).spinning(45.0));
    }
    rig
}

fn pooled(count: usize, bounces: bool, targets: usize) -> Pooled {
    let (mut rig, mut ball) = (arena(targets), Projectile::default());
    (*ball.should_bounce, *ball.bounciness, *ball.friction, *ball.radius) = (bounces, BOUNCINESS, 0.0, RADIUS);
    let node = ShotPool::find_or_add(rig.graph_mut());
    let pool = rig.set(node, &format!("capacity = {count}")).forget_events().tick().script_mut::<ShotPool>(node);
    let (kind, before) = (pool.kind("ball", &ball), heap::held());
    (0..count).map(launch).for_each(|(position, velocity)| pool.launch(kind, position, velocity, Handle::NONE));
    let cost = cost(rig.run(if bounces { 0.0 } else { 5.0 }), |_| {});
    let megabytes = (heap::held() - before) as f64 / 1e6;
    let shots: Vec<Shot> = rig.script::<ShotPool>(node).shots().copied().collect();
    assert_eq!(escaped(shots.iter().map(Shot::position), count), 0);
    assert!(bounces || shots.iter().all(Shot::is_stopped));
    Pooled { rig, shots, cost, megabytes }
}

/// The time of a tick, and how many got out.
fn rigid_bodies(count: usize, targets: usize) -> (f64, usize) {
    use fyrox::scene::collider::{BitMask, InteractionGroups};
    let mut rig = arena(targets);
    let add = |(position, velocity): (Vec3, Vec3)| {
        // Like pooled shots, they pass through each other.
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_collision_groups(InteractionGroups::new(BitMask(2), BitMask(1)));
        let collider =
            collider.with_shape(ColliderShape::ball(RADIUS)).with_restitution(2.0 * BOUNCINESS).build(rig.graph_mut());
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
            .with_ccd_enabled(true)
            .with_lin_vel(velocity);
        let body = body.build(rig.graph_mut()).to_base();
        pawnkit::nodes::set_pose(rig.graph_mut(), body, position.into());
        body
    };
    let bodies: Vec<Handle<Node>> = (0..count).map(launch).map(add).collect();
    (cost(&mut rig, |_| {}).engine, escaped(bodies.iter().map(|&body| rig.position(body)), count))
}

/// One cast over each shot's next step, and nothing else.
fn bare_casts(Pooled { rig, shots, .. }: &Pooled) -> f64 {
    let (graph, ball) = (rig.graph(), parry3d::shape::Ball::new(RADIUS));
    let cast = |shot: &Shot| {
        let from = Isometry3::from(shot.position());
        std::hint::black_box(graph.physics.cast_shape(
            graph,
            &ball,
            &from,
            &shot.velocity(),
            1.0 / RATE,
            false,
            Default::default(),
        ));
    };
    medians(|| [milliseconds(|| shots.iter().for_each(cast))])[0]
}

pub fn compare() {
    let runs = [(1_000, None, None), (10_000, Some(0.02), Some(1.5)), (100_000, None, Some(0.5))].map(
        |(count, of_bodies, of_casts)| {
            let (run, work) = (pooled(count, true, 0), format!("{count} bouncing shots"));
            if count <= 10_000 {
                let (time, lost) = rigid_bodies(count, 0);
                row(
                    &work,
                    run.cost.kit,
                    &format!("Rigid bodies with CCD, of which {lost} escaped"),
                    time,
                    "ms",
                    of_bodies,
                );
            }
            row(&work, run.cost.kit, "One bare `cast_shape` a shot", bare_casts(&run), "ms", of_casts);
            assert_eq!(run.cost.allocations, 0.0);
            (run.cost.kit, run.megabytes)
        },
    );
    let among_targets = pooled(10_000, true, 20).cost;
    let work = "10000 bouncing shots among 20 moving targets, the whole tick";
    row(
        work,
        among_targets.kit + among_targets.engine,
        "Rigid bodies there",
        rigid_bodies(10_000, 20).0,
        "ms",
        Some(0.007),
    );
    row("10000 stopped shots", pooled(10_000, false, 0).cost.kit, "The same ones moving", runs[1].0, "ms", Some(0.2));
    row("100000 shots", runs[2].0, "10000", runs[1].0, "ms", Some(12.0));
    row("100000 shots", runs[2].1, "10000", runs[1].1, "MB", Some(12.0));
}
