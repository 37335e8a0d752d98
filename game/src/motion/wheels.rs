use super::{
    tyres::{self, Chassis, Patch, Row},
    Drive, Mass,
};
use crate::{
    collide::{Contact, Filter},
    engine::*,
    math::{approach, between, direction, wrap_degrees, Angles, Pose, Vec3, LEFT, UP, ZERO},
    nodes,
    script::{Check, Gizmos, Live, Setting, Tick},
};
use std::f32::consts::TAU;

const NAMES: [&str; 4] = ["front_left", "front_right", "rear_left", "rear_right"];
/// How many times stiffer than its spring a wheel's bump stop is.
const BUMP_STOP: f32 = 12.0;
/// Rear tyres grip a little better, so at the limit the car runs wide instead of spinning.
const REAR_GRIP: f32 = 1.12;
/// The drag of tyres and engine, in m/s².
const ROLLING_DRAG: f32 = 0.15;
/// The most that a wheel accelerates what it drives over, in m/s², so that it does not fire off pebbles.
const MOST_PUSH_BACK: f32 = 200.0;

/// Four sprung wheels with tyres, on the rigid body that the script is on.
/// Springs are given as a frequency, so they suit any mass.
#[derive(Clone, Debug, Reflect, SmartDefault, Visit)]
#[visit(optional)]
pub struct Wheels {
    /// A child at the centre of the front left wheel, with the car at rest. Play steers, spins and lifts it.
    pub front_left: Setting<Handle<Node>>,
    /// The same for the front right wheel.
    pub front_right: Setting<Handle<Node>>,
    /// The same for the rear left wheel.
    pub rear_left: Setting<Handle<Node>>,
    /// The same for the rear right wheel.
    pub rear_right: Setting<Handle<Node>>,
    /// In m.
    #[reflect(min_value = 0.01, max_value = 20.0)]
    #[default(0.34.into())]
    pub wheel_radius: Setting<f32>,
    /// How far a wheel rises from rest before its bump stop, in m.
    #[reflect(min_value = 0.005, max_value = 10.0)]
    #[default(0.16.into())]
    pub travel: Setting<f32>,
    /// How fast the body bobs, in Hz: 1.3 is a saloon and 2.5 a racer.
    #[reflect(min_value = 0.1, max_value = 20.0)]
    #[default(1.6.into())]
    pub spring_frequency: Setting<f32>,
    /// The dampers, as a ratio: at 0.2 it wallows, at 1 it does not bounce at all.
    #[reflect(min_value = 0.05, max_value = 5.0)]
    #[default(0.55.into())]
    pub damping: Setting<f32>,
    /// The anti-roll bars, as a multiple of the springs. Raise it to corner flatter.
    #[reflect(min_value = 0.0, max_value = 2.0)]
    #[default(0.5.into())]
    pub anti_roll: Setting<f32>,
    /// The most that a tyre can push, as a multiple of its load: 1 is dry road and 0.2 is ice.
    #[reflect(min_value = 0.0, max_value = 10.0)]
    #[default(1.05.into())]
    pub grip: Setting<f32>,
    /// The share of their grip that the rear tyres keep under the handbrake. Lower it for longer slides.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    #[default(0.45.into())]
    pub handbrake_grip: Setting<f32>,
    /// How hard the brakes can slow it, in m/s², if the tyres grip.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(9.2.into())]
    pub braking: Setting<f32>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    wheels: [Wheel; 4],
    is_measured: bool,
    ground_velocity: Vec3,
    /// The solids' version and the gravity, if every wheel stood on something that cannot move.
    #[visit(skip)]
    fixed_ground: Option<(u32, Vec3)>,
}

/// How one wheel is doing.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Wheel {
    /// The weight on it, in N. Zero in the air.
    pub load: f32,
    /// How far it is above its resting place, in m.
    pub compression: f32,
    /// How fast it slides sideways, in m/s.
    pub slip: f32,
    /// In degrees, positive to the left.
    pub steer: f32,
    rest: Pose,
    /// Of the car's weight, at rest.
    share: f32,
    roll_degrees: f32,
    rolling_speed: f32,
    grip_forces: [f32; 2],
}

/// What the driver and the engine ask of the wheels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pedals {
    /// Of an imagined centre wheel, in degrees.
    pub steer: f32,
    /// In N, over the driven wheels.
    pub push: f32,
    pub drive: Drive,
    pub brake: f32,
    pub handbrake: bool,
}

impl Wheels {
    /// Front left, front right, rear left and rear right.
    pub fn wheels(&self) -> &[Wheel; 4] {
        &self.live.wheels
    }

    /// From the rear axle to the front one, in m.
    pub fn wheelbase(&self) -> f32 {
        (self.axle(0).z - self.axle(2).z).max(0.05)
    }

    /// The mean velocity of what the wheels last stood on.
    pub(crate) fn ground_velocity(&self) -> Vec3 {
        self.live.ground_velocity
    }

    /// Whether nothing that holds the wheels up can have changed since the last step.
    pub(crate) fn have_same_ground(&self, tick: &Tick) -> bool {
        self.live.fixed_ground == Some((tick.solids().fixed_version(), tick.gravity()))
    }

    pub(crate) fn grounded_count(&self) -> usize {
        self.live.wheels.iter().filter(|wheel| wheel.load > 0.0).count()
    }

    pub(crate) fn stop(&mut self) {
        for wheel in &mut self.live.wheels {
            *wheel = Wheel { rest: wheel.rest, share: wheel.share, ..Wheel::default() };
        }
    }

    /// Notes where the designer put the wheels. A missing one mirrors its partner, so the car still stands.
    pub(crate) fn measure(&mut self, tick: &Tick, centre_of_mass: Vec3) {
        if std::mem::replace(&mut self.live.is_measured, true) && !tick.was_put_back() {
            return;
        }
        let placed = self.nodes().map(|node| rest_pose(tick.graph(), tick.node, node));
        for (index, wheel) in self.live.wheels.iter_mut().enumerate() {
            let mirrored = placed[index ^ 1].map(|other| other.position.component_mul(&Vec3::new(-1.0, 1.0, 1.0)));
            let usual = Vec3::new([0.8, -0.8][index % 2], *self.wheel_radius, [1.4, -1.4][index / 2]);
            wheel.rest = placed[index].unwrap_or(mirrored.unwrap_or(usual).into());
        }
        let lever = |own: f32, other: f32, centre: f32| between((centre - other) / (own - other), 0.1, 0.9);
        for index in 0..4 {
            let [own, partner] = [index, index ^ 1].map(|index| self.live.wheels[index].rest.position.x);
            let on_axle = lever(self.axle(index).z, self.axle(index ^ 2).z, centre_of_mass.z);
            self.live.wheels[index].share = on_axle * lever(own, partner, centre_of_mass.x);
        }
    }

    /// The force and torque of the tyres, given the other `force` on the body. Pushes back on the ground.
    pub(crate) fn step(&mut self, tick: &mut Tick, mass: Mass, force: Vec3, pedals: Pedals) -> (Vec3, Vec3) {
        let (pose, dt) = (tick.pose(), tick.dt);
        let Some(body) = nodes::dynamic_body(tick.graph(), tick.node) else { return (ZERO, ZERO) };
        let (gravity, turn) = (tick.gravity() * body.gravity_scale(), pose.rotation.to_rotation_matrix().into_inner());
        let coasting = body.lin_vel() + (gravity + force / mass.kilograms) * dt;
        let mut chassis = Chassis::new(
            coasting,
            body.ang_vel(),
            mass.kilograms,
            &mass.inertia.try_inverse().unwrap_or_default(),
            &turn,
        );
        let (axles, contacts) = (self.steer(pedals.steer), self.feel_ground(tick, &pose, gravity.norm()));
        let velocity_of = |ground: Contact| {
            if ground.can_move {
                tick.solids().velocity_at(ground.collider, ground.point)
            } else {
                ZERO
            }
        };
        let velocities = contacts.map(|contact| contact.map(velocity_of));
        let is_fixed = contacts.iter().all(|ground| ground.is_some_and(|ground| !ground.can_move));
        self.live.fixed_ground = is_fixed.then(|| (tick.solids().fixed_version(), tick.gravity()));
        if let count @ 1.. = velocities.iter().flatten().count() {
            self.live.ground_velocity = velocities.iter().flatten().sum::<Vec3>() / count as f32;
        }
        let (mut patches, centre) = ([None; 4], pose.point(mass.centre));
        for (index, patch) in patches.iter_mut().enumerate() {
            let (Some(contact), Some(ground)) = (&contacts[index], velocities[index]) else { continue };
            let (wheel, along) = (&self.live.wheels[index], direction((turn * axles[index]).cross(&contact.normal)));
            let mut row =
                |axis: Vec3, force: f32| Row::new(&mut chassis, axis, contact.point - centre, ground, force * dt);
            *patch = Some(Patch {
                up: row(contact.normal, wheel.load),
                along: row(along, wheel.grip_forces[0]),
                across: row(contact.normal.cross(&along), wheel.grip_forces[1]),
                ..self.patch(index, mass.kilograms, gravity.norm(), pedals, dt)
            });
        }
        let result = tyres::solve(&mut chassis, &mut patches, dt);
        for (index, wheel) in self.live.wheels.iter_mut().enumerate() {
            let patch = patches[index].unwrap_or_default();
            (wheel.load, wheel.grip_forces) =
                (patch.up.impulse / dt, [patch.along.impulse / dt, patch.across.impulse / dt]);
            if let Some(contact) = contacts[index] {
                let is_locked = pedals.handbrake && index >= 2;
                wheel.rolling_speed = if is_locked { 0.0 } else { patch.along.speed(&chassis) };
                push_back(tick, &contact, -patch.impulse() / dt);
            }
            wheel.slip = patch.across.speed(&chassis);
            wheel.roll_degrees =
                wrap_degrees(wheel.roll_degrees + (wheel.rolling_speed / *self.wheel_radius * dt).to_degrees());
        }
        result
    }

    /// Steers, spins and lifts the wheel nodes.
    pub(crate) fn show(&self, tick: &mut Tick) {
        let car = tick.pose();
        for (node, wheel) in self.nodes().into_iter().zip(&self.live.wheels) {
            if nodes::lineage(tick.graph(), node).skip(1).any(|ancestor| ancestor == tick.node) {
                let moved = Pose::new(
                    wheel.rest.position + UP * wheel.compression,
                    Angles::new(wheel.steer, -wheel.roll_degrees, 0.0),
                );
                let local = Pose { rotation: moved.rotation * wheel.rest.rotation, ..moved };
                if tick.graph()[node].parent() == tick.node {
                    tick.scene.graph[node]
                        .local_transform_mut()
                        .set_position(local.position)
                        .set_rotation(local.rotation);
                } else {
                    nodes::set_pose(&mut tick.scene.graph, node, car * local);
                }
            }
        }
    }

    pub(crate) fn check(&self, check: &mut Check) {
        let placed = self.nodes().map(|node| rest_pose(check.graph, check.node, node));
        for ((name, node), pose) in NAMES.into_iter().zip(self.nodes()).zip(placed) {
            check.node(name, node, "a child at the centre of that wheel", |_| pose.is_some());
        }
        if let [Some(a), Some(b), Some(c), Some(d)] = placed.map(|pose| pose.map(|pose| pose.position)) {
            let is_in_order = a.x > b.x && c.x > d.x && a.z > c.z && b.z > d.z;
            check.require(
                is_in_order,
                "its wheels are in the wrong corners. Put the front ones towards +Z and the left ones towards +X.",
            );
        }
        let (gravity, travel) = (check.graph.physics.gravity.norm(), *self.travel);
        let (sag, enough) = (self.sag(gravity), (gravity / travel).sqrt() / TAU);
        check.require(sag <= travel, format_args!("its springs are too weak for its mass: they sag {sag:.2} m of a `travel` of {travel} m. Raise `spring_frequency` above {enough:.2}."));
    }

    pub(crate) fn gizmos(&self, gizmos: &mut Gizmos) {
        let (car, droop) = (gizmos.pose(), self.droop(gizmos.graph.physics.gravity.norm()));
        let (up, axle) = (car.rotation * UP, car.rotation * LEFT);
        for node in self.nodes().into_iter().filter(|&node| gizmos.graph.is_valid_handle(node)) {
            let centre = nodes::pose(gizmos.graph, node).position;
            let outside = centre + axle * (0.2 * car.local_point(centre).x.signum());
            for (color, rise) in [(Color::GREEN, 0.0), (Color::RED, *self.travel), (Color::BLUE, -droop)] {
                gizmos.color = color;
                gizmos.circle(outside + up * rise, axle, *self.wheel_radius);
                gizmos.path([outside, outside + up * rise]);
            }
        }
    }

    fn nodes(&self) -> [Handle<Node>; 4] {
        [*self.front_left, *self.front_right, *self.rear_left, *self.rear_right]
    }

    /// The middle of the axle that wheel `index` is on.
    fn axle(&self, index: usize) -> Vec3 {
        (self.live.wheels[index].rest.position + self.live.wheels[index ^ 1].rest.position) / 2.0
    }

    fn sag(&self, gravity: f32) -> f32 {
        gravity / (TAU * *self.spring_frequency).powi(2)
    }

    fn droop(&self, gravity: f32) -> f32 {
        self.sag(gravity).clamp(*self.travel * 0.25, *self.travel)
    }

    /// Ackermann's rule: every wheel circles the same point, abeam of the rear axle. Returns the way each axle points.
    fn steer(&mut self, degrees: f32) -> [Vec3; 4] {
        let (curvature, rear, mut axles) = (degrees.to_radians().tan() / self.wheelbase(), self.axle(2), [LEFT; 4]);
        for (wheel, axle) in self.live.wheels[..2].iter_mut().zip(&mut axles) {
            let from_rear = wheel.rest.position - rear;
            *axle = Vec3::new(1.0 - from_rear.x * curvature, 0.0, -from_rear.z * curvature);
            wheel.steer = (-axle.z).atan2(axle.x).to_degrees();
        }
        axles
    }

    fn feel_ground(&mut self, tick: &Tick, pose: &Pose, gravity: f32) -> [Option<Contact>; 4] {
        let (up, droop, above) = (pose.rotation * UP, self.droop(gravity), *self.travel + *self.wheel_radius);
        let tops = [0, 1, 2, 3].map(|index| pose.point(self.live.wheels[index].rest.position) + up * *self.travel);
        let hits = tick.solids().rays(tops, up * -(above + droop), Filter::ignoring(tick.node));
        [0, 1, 2, 3].map(|index| {
            // What has come down over a wheel is not its ground.
            let hit = hits[index].filter(|hit| hit.share > 0.0);
            let ground = hit.map(|hit| hit.contact).filter(|ground| ground.normal.dot(&up) > 0.3);
            let wheel = &mut self.live.wheels[index];
            wheel.compression = match ground {
                Some(ground) => above - (tops[index] - ground.point).dot(&up),
                None => approach(wheel.compression, -droop, 2.0 * tick.dt),
            };
            ground
        })
    }

    fn patch(&self, index: usize, kilograms: f32, gravity: f32, pedals: Pedals, dt: f32) -> Patch {
        let (wheel, partner, is_rear) = (&self.live.wheels[index], &self.live.wheels[index ^ 1], index >= 2);
        let (carried, rate) = (kilograms * wheel.share, TAU * *self.spring_frequency);
        let past_stop = between(wheel.compression - *self.travel, 0.0, *self.travel);
        let stiffening = if past_stop > 0.0 { BUMP_STOP } else { 1.0 };
        let squeeze =
            wheel.compression + *self.anti_roll * (wheel.compression - partner.compression) + past_stop * BUMP_STOP;
        let driven = match (pedals.drive, is_rear) {
            (Drive::All, _) => 0.25,
            (Drive::Front, false) | (Drive::Rear, true) => 0.5,
            _ => 0.0,
        };
        let is_locked = pedals.handbrake && is_rear;
        let brake_share = if is_locked { 0.5 } else { pedals.brake * if is_rear { 0.14 } else { 0.36 } };
        let grip = if is_locked {
            *self.handbrake_grip
        } else if is_rear {
            REAR_GRIP
        } else {
            1.0
        };
        Patch {
            spring_force: carried * (gravity + rate * rate * squeeze),
            damping: carried * rate * (2.0 * *self.damping * stiffening.sqrt() + rate * stiffening * dt),
            drive: if is_locked { 0.0 } else { pedals.push * driven },
            brake: kilograms * (*self.braking * brake_share + ROLLING_DRAG / 4.0),
            grip: *self.grip * grip,
            along_share: if is_locked {
                0.75
            } else if is_rear {
                0.25
            } else {
                0.65
            },
            ..Patch::default()
        }
    }
}

fn rest_pose(graph: &Graph, car: Handle<Node>, wheel: Handle<Node>) -> Option<Pose> {
    let is_child = nodes::lineage(graph, wheel).skip(1).any(|ancestor| ancestor == car);
    is_child.then(|| nodes::pose(graph, car).inverse() * nodes::pose(graph, wheel))
}

fn push_back(tick: &mut Tick, contact: &Contact, force: Vec3) {
    if let Some(mass) = contact.can_move.then(|| Mass::of(tick.graph(), contact.body)).flatten() {
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, contact.body) {
            body.apply_force_at_point(force.cap_magnitude(mass.kilograms * MOST_PUSH_BACK), contact.point);
            body.wake_up();
        }
    }
}
