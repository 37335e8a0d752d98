use pawnkit::{
    environment::Waters,
    motion::{BodyMotion, Mass},
    nodes,
    prelude::*,
};

/// It is taken as so many pieces across, up and along.
const PIECES: [u8; 3] = [4, 2, 4];
/// Bobbing is damped by this share of what would just stop a bounce.
const WAVE_DAMPING: f32 = 0.45;
/// The drag of creeping motion, per second: ahead, and sideways or upwards.
const CREEP_AHEAD: f32 = 0.2;
const CREEP_ACROSS: f32 = 1.5;
/// In kg/m³.
const FRESH_WATER: f32 = 1000.0;

/// A box about this node that floats the rigid body that it is under, in place of that body's colliders.
/// It slips through the water along +Z, and hardly sideways.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "3f97c5b0-e2d8-4a61-8c34-0b6d1e9a54f7")]
#[visit(optional)]
pub struct Hull {
    /// Its width, height and length, in m. Each m³ of it carries 1,000 kg.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(Vec3::new(1.7, 0.7, 4.0).into())]
    pub size: Setting<Vec3>,
    /// How hard the water slows it ahead, in m/s² at 1 m/s. It grows with the square of speed.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(0.018.into())]
    pub drag: Setting<f32>,
    /// The same sideways, in m/s² at 1 m/s. Raise it for a keel that slides less in turns.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    #[default(0.8.into())]
    pub side_drag: Setting<f32>,
}

impl Hull {
    /// The force, and the torque about the centre of mass, over a step of `dt` with it at `place` on `body`.
    pub fn push(&self, place: &Pose, body: &BodyMotion, waters: &Waters, gravity: Vec3, dt: f32) -> (Vec3, Vec3) {
        let counts = Vec3::from(PIECES.map(f32::from));
        let piece = self.size.component_div(&counts);
        let mut force = ZERO;
        let mut torque = ZERO;
        for (x, y, z) in
            (0..PIECES[0]).flat_map(|x| (0..PIECES[1]).flat_map(move |y| (0..PIECES[2]).map(move |z| (x, y, z))))
        {
            let middle = place
                .point(Vec3::from([x, y, z].map(f32::from)).add_scalar(0.5).component_mul(&piece) - *self.size / 2.0);
            let Some(water) = waters.near(middle, piece.y / 2.0) else { continue };
            let height = piece.component_mul(&(place.rotation.inverse() * water.up)).norm();
            let sunk = (water.depth / height + 0.5).clamp(0.0, 1.0);
            if sunk == 0.0 || height == 0.0 {
                continue;
            }
            let point = middle - water.up * (height * (1.0 - sunk) / 2.0);
            let full = water.density * piece.product();
            let velocity = body.velocity_at(point) - water.current;
            let own = body.mass.kilograms / (counts.x * counts.z);
            // In N for each m that it sinks.
            let stiffness = if sunk < 1.0 { full * gravity.norm() / height } else { 0.0 };
            let damping = 2.0 * WAVE_DAMPING * (stiffness * own).sqrt() + stiffness * dt;
            let lift = -gravity * (full * sunk) - water.up * (velocity.dot(&water.up) * damping);
            // A body too light for its hull would be thrown out, so it is brought to its waterline more gently.
            let steady = (own / (damping * dt)).min(1.0);
            let weight = gravity * (own * body.gravity_scale);
            let slowing = self.slowing(place.rotation.inverse() * velocity, dt) * (full * sunk).min(own);
            let push = (lift + weight) * steady - weight - place.rotation * slowing;
            force += push;
            torque += (point - body.centre()).cross(&push);
        }
        (force, torque)
    }

    /// In its own frame, in m/s².
    fn slowing(&self, velocity: Vec3, dt: f32) -> Vec3 {
        let creep = Vec3::new(CREEP_ACROSS, CREEP_ACROSS, CREEP_AHEAD);
        let rates = creep + Vec3::new(*self.side_drag, *self.side_drag, *self.drag).component_mul(&velocity.abs());
        velocity.component_mul(&rates.map(|rate| rate.min(0.25 / dt)))
    }
}

impl ScriptTrait for Hull {}

impl Part for Hull {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        let place = tick.pose();
        if tick.environment().waters.near(place.position, self.size.norm() / 2.0).is_none() {
            return;
        }
        let node = nodes::body_of(tick.graph(), tick.node);
        let motion = Mass::of(tick.graph(), node).and_then(|mass| BodyMotion::of_node(tick.graph(), node, mass));
        let Some(motion) = motion else { return };
        let gravity = tick.gravity_at(motion.centre());
        let (force, torque) = self.push(&place, &motion, &tick.environment().waters, gravity, tick.dt);
        tick.float_by_script(node);
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, node).filter(|_| force != ZERO) {
            body.apply_force(force);
            body.apply_torque(torque);
            body.wake_up();
        }
    }

    fn check(&self, check: &mut Check) {
        check.sized_by("size");
        let graph = check.graph;
        let body = nodes::body_of(check.graph, check.node);
        let Some(mass) = Mass::of(graph, body) else {
            return check
                .fault("there is no dynamic rigid body above it, so it floats nothing. Make it the child of one.");
        };
        if check.has_size("size", self.size.as_slice()) {
            let others = graph.traverse_iter(body).filter(|&(node, _)| node != check.node);
            let sizes = others.filter_map(|(_, node)| node.try_get_script::<Self>()).map(|hull| hull.size.product());
            let most = (self.size.product() + sizes.sum::<f32>()) * FRESH_WATER;
            let kilograms = mass.kilograms;
            check.require(
                kilograms < most,
                format_args!(
                    "its body weighs {kilograms:.0} kg, and sinks, as its hull carries {most:.0} kg. \
                    Raise `size`, or lower the body's mass."
                ),
            );
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.block(pose, *self.size);
        let mass = Mass::of(gizmos.graph, nodes::body_of(gizmos.graph, gizmos.node)).unwrap_or_default();
        let draught = (mass.kilograms / (FRESH_WATER * self.size.x * self.size.z)).min(self.size.y);
        gizmos.color = Color::BLUE;
        let waterline = pose * Pose::from(UP * (draught - self.size.y / 2.0));
        gizmos.block(waterline, Vec3::new(self.size.x + 0.4, 0.0, self.size.z + 0.4));
    }
}
