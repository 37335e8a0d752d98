use pawnkit::{
    motion::{BodyMotion, Mass},
    nodes,
    parts::turn_part,
    prelude::*,
};
use std::f32::consts::PI;

/// In kg/m³.
const AIR_DENSITY: f32 = 1.225;
/// The flow has left it wholly so many degrees past the stall.
const STALL_WIDTH: f32 = 4.0;
/// Then it is a flat plate, with at most these coefficients of lift and of drag.
const PLATE_LIFT: f32 = 0.9;
const PLATE_DRAG: f32 = 1.3;
/// How near it comes to the least drag that lift can be had for.
const EFFICIENCY: f32 = 0.8;
/// In one tick it takes out no more than this share of its motion across the air, so a light body does not shake.
const MOST_SHARE: f32 = 0.6;

/// Lifts and drags the rigid body that it is under as the air goes by. Its leading edge is towards +Z, and it lifts
/// along +Y: tip the node up to set it at an angle, or on its side for a fin.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "b84e2a19-5c7d-4f03-a6b1-93e0c5d72f48")]
#[visit(optional)]
pub struct Wing {
    /// Its area, in m².
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(8.0.into())]
    pub area: Setting<f32>,
    /// The ratio of the whole wing's span to its chord. A slender wing has more lift and less drag.
    #[reflect(min_value = 0.5, max_value = 50.0)]
    #[default(6.5.into())]
    pub aspect_ratio: Setting<f32>,
    /// It stalls when it meets the air at more degrees than this.
    #[reflect(min_value = 1.0, max_value = 60.0)]
    #[default(15.0.into())]
    pub stall_angle: Setting<f32>,
    /// Its drag with no lift, as a share of the air's pressure on its area.
    #[reflect(min_value = 0.0, max_value = 2.0)]
    #[default(0.015.into())]
    pub drag: Setting<f32>,
    /// Its flap lifts at most as so many more degrees would. At 0 it has none. A `Plane` above it works the flap.
    #[reflect(min_value = 0.0, max_value = 45.0)]
    pub flap_angle: Setting<f32>,
    /// A child that shows the flap. It tips about its X axis.
    pub flap_model: Setting<Handle<Node>>,
    #[reflect(hidden)]
    flap: Live<f32>,
}

impl Wing {
    /// Moves its flap, from -1 to 1. More gives more lift. It stays so.
    pub fn set_flap(&mut self, flap: f32) {
        *self.flap = if flap.is_finite() { flap.clamp(-1.0, 1.0) } else { 0.0 };
    }

    /// Where its flap is.
    pub fn flap(&self) -> f32 {
        *self.flap
    }

    /// The degrees at which a wing at `place` on `body` meets the air, positive for lift.
    pub fn angle_of_attack(place: &Pose, body: &BodyMotion, wind: Vec3) -> f32 {
        let flow = flow_at(place, body, wind);
        (-flow.y).atan2(flow.z).to_degrees()
    }

    /// The most lift that it has at 1 m/s, in N. That grows with the square of speed.
    pub fn most_lift(&self) -> f32 {
        AIR_DENSITY / 2.0 * *self.area * self.lift_slope() * self.stall_angle.to_radians()
    }

    /// Its push in the world, in N, over a step of `dt` at `place` on `body`, with its flap at `flap`.
    pub fn push(&self, place: &Pose, body: &BodyMotion, wind: Vec3, flap: f32, dt: f32) -> Vec3 {
        let flow = flow_at(place, body, wind);
        let (lift, drag) = self.coefficients((-flow.y).atan2(flow.z), flap);
        let per_speed = AIR_DENSITY / 2.0 * *self.area * flow.norm();
        let kilograms = body.reduced_mass(place.position, place.rotation * UP, f32::INFINITY);
        let steadied = (MOST_SHARE * kilograms / (per_speed * self.lift_slope() * dt)).min(1.0);
        place.rotation * (flow.cross(&LEFT) * lift - flow * drag) * (per_speed * steadied)
    }

    /// For each radian.
    fn lift_slope(&self) -> f32 {
        2.0 * PI * *self.aspect_ratio / (*self.aspect_ratio + 2.0)
    }

    fn coefficients(&self, angle: f32, flap: f32) -> (f32, f32) {
        let stall = self.stall_angle.to_radians();
        let stalled = ((angle.abs() - stall) / STALL_WIDTH.to_radians()).clamp(0.0, 1.0);
        let lift = self.lift_slope() * (angle.clamp(-stall, stall) + flap * self.flap_angle.to_radians());
        let induced = lift * lift / (PI * EFFICIENCY * *self.aspect_ratio);
        let mix = |flying: f32, plate: f32| flying + (plate - flying) * stalled;
        (mix(lift, PLATE_LIFT * (2.0 * angle).sin()), *self.drag + mix(induced, PLATE_DRAG * angle.sin().powi(2)))
    }
}

/// How it moves through the air, in its own frame. What goes along its span does nothing.
fn flow_at(place: &Pose, body: &BodyMotion, wind: Vec3) -> Vec3 {
    let flow = place.rotation.inverse() * (body.velocity_at(place.position) - wind);
    Vec3::new(0.0, flow.y, flow.z)
}

impl ScriptTrait for Wing {}

impl Part for Wing {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        let node = nodes::body_of(tick.graph(), tick.node);
        let motion = Mass::of(tick.graph(), node).and_then(|mass| BodyMotion::of_node(tick.graph(), node, mass));
        let Some(motion) = motion else { return };
        let place = tick.pose();
        let push = self.push(&place, &motion, tick.wind_at(place.position), *self.flap, tick.dt);
        if let Some(body) = nodes::dynamic_body_mut(&mut tick.scene.graph, node).filter(|_| push != ZERO) {
            body.apply_force_at_point(push, place.position);
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        turn_part(&mut tick.scene.graph, *self.flap_model, Angles::new(0.0, *self.flap * *self.flap_angle * 1.5, 0.0));
    }

    fn check(&self, check: &mut Check) {
        check.require(
            nodes::dynamic_body(check.graph, nodes::body_of(check.graph, check.node)).is_some(),
            "there is no dynamic rigid body above it, so it lifts nothing. Make it the child of one.",
        );
        check.has_size("area", &[*self.area]);
        check.optional_child("flap_model", *self.flap_model);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        let span = (*self.area * *self.aspect_ratio / 2.0).sqrt();
        gizmos.block(pose, Vec3::new(span, 0.0, *self.area / span.max(f32::EPSILON)));
        gizmos.arrow(pose.position, pose.rotation * FORWARD);
        gizmos.color = Color::ORANGE;
        gizmos.arrow(pose.position, pose.rotation * UP);
    }
}
