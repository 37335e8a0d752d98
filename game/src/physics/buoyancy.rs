//! A dynamic body in water: it is pushed up by the weight of what it displaces, and slowed.

use crate::{
    collide::{Solid, Submerged},
    environment::{Waters, Wet},
    math::Vec3,
    motion::BodyMotion,
};

/// How fast the water that a body displaces comes to its velocity, per second.
const DRAG_RATE: f32 = 1.5;
/// The same for each of its own lengths that it goes in a second.
const FORM_DRAG: f32 = 0.5;
/// Bobbing makes waves, which damp it by this share of what would just stop a bounce.
const WAVE_DAMPING: f32 = 0.35;

/// The water that all of a body's colliders displace.
struct Displaced {
    water: Wet,
    under: Submerged,
    /// About how far they reach from their middle, in m.
    radius: f32,
}

/// The force, and the torque about its centre of mass. `None` if it is dry.
pub(super) fn buoy<'a>(
    body: &BodyMotion,
    colliders: impl Iterator<Item = &'a Solid>,
    waters: &Waters,
    gravity: Vec3,
    dt: f32,
) -> Option<(Vec3, Vec3)> {
    let Displaced { water, under, radius } = colliders.filter_map(|solid| displaced(solid, waters)).reduce(together)?;
    let kilograms = body.mass.kilograms;
    let water_kilograms = water.density * under.volume;
    let lift = -gravity * water_kilograms;
    let weight = gravity * (kilograms * body.gravity_scale);
    let velocity = body.velocity - water.current;
    let drag = water_kilograms * (DRAG_RATE + FORM_DRAG * velocity.norm() / radius);
    // In N for each m that it sinks.
    let stiffness = water.density * gravity.norm() * under.waterline;
    let bob_damping = |inertia: f32, stiffness: f32| 2.0 * WAVE_DAMPING * (stiffness * inertia).sqrt() + stiffness * dt;

    let rising = velocity.dot(&water.up);
    let unbalanced = lift + weight;
    let upward = unbalanced.dot(&water.up);
    let force = water.up * steady(upward, rising, drag + bob_damping(kilograms, stiffness), kilograms, dt)
        + steady(unbalanced - water.up * upward, velocity - water.up * rising, drag, kilograms, dt)
        - weight;

    let inertia = body.mass.inertia.diagonal();
    let turning = body.pose.rotation.inverse_transform_vector(&(under.centre - body.centre()).cross(&lift));
    let spin = body.pose.rotation.inverse_transform_vector(&body.spin);
    let arm_squared = radius * radius / 6.0;
    let torque = Vec3::from_fn(|axis, _| {
        let damping = drag * arm_squared + bob_damping(inertia[axis], stiffness * arm_squared);
        steady(turning[axis], spin[axis], damping, inertia[axis], dt)
    });
    Some((force, body.pose.rotation * torque))
}

/// A push less its damping. A body too light for that to be stable goes at once to the speed at which they balance.
fn steady<T>(push: T, speed: T, damping: f32, inertia: f32, dt: f32) -> T
where
    T: std::ops::Sub<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let share = if damping * dt > inertia { inertia / (damping * dt) } else { 1.0 };
    (push - speed * damping) * share
}

fn displaced(solid: &Solid, waters: &Waters) -> Option<Displaced> {
    let ball = solid.bounding_ball();
    let near = waters.near(ball.start, ball.radius)?;
    let under = solid.submerged(ball.start + near.up * near.depth, near.up);
    // Beside a pool or below it, it is under the plane of the surface but not in the water.
    let water = waters.at(under.centre).filter(|_| under.volume > 0.0)?;
    Some(Displaced { water, under, radius: ball.radius })
}

fn together(first: Displaced, second: Displaced) -> Displaced {
    let volume = first.under.volume + second.under.volume;
    let centre = first.under.centre.lerp(&second.under.centre, second.under.volume / volume);
    let apart = (first.under.centre - second.under.centre).norm();
    Displaced {
        water: first.water,
        under: Submerged { volume, centre, waterline: first.under.waterline + second.under.waterline },
        radius: first.radius.max(second.radius).max(apart),
    }
}
