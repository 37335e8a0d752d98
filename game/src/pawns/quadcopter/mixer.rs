//! Sharing a lift and a torque among any number of rotors, by where they are.

use fyrox::core::algebra::{Matrix4, Vector4};
use pawnkit::{nodes, parts::Thruster, prelude::*};

/// Keeps the sharing finite for rotors that cannot give all that is asked.
const SLACK: f32 = 1e-5;
/// Rotors balance if they give any lift and torque to within this share of it.
const IMBALANCE: f32 = 0.01;
/// Stands in for no distance, in m.
const LEAST_ARM: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Rotor {
    pub node: Handle<Node>,
    /// In the body's frame, and its axis too.
    pub place: Vec3,
    pub axis: Vec3,
    /// 1 or -1: which way it twists the body.
    pub twist: f32,
    /// In N.
    pub thrust: f32,
}

/// Every enabled Thruster under `body`, in order round their middle, each turning against the one before.
pub(super) fn rotors_of(graph: &Graph, body: Handle<Node>) -> Vec<Rotor> {
    let frame = nodes::pose(graph, body).inverse();
    let found = graph.traverse_iter(body).filter_map(|(node, found)| {
        let is_own = nodes::body_of(graph, node) == body && nodes::is_live(graph, node);
        let thruster = found.try_get_script::<Thruster>().filter(|_| is_own)?;
        let pose = frame * nodes::pose(graph, node);
        Some(Rotor { node, place: pose.position, axis: pose.rotation * direction(*thruster.axis), ..Rotor::default() })
    });
    let mut rotors: Vec<Rotor> = found.collect();
    let middle = rotors.iter().map(|rotor| rotor.place).sum::<Vec3>() / rotors.len() as f32;
    let bearing = |rotor: &Rotor| Angles::facing(horizontal(rotor.place - middle)).yaw;
    rotors.sort_by(|one, other| bearing(one).total_cmp(&bearing(other)));
    rotors.iter_mut().zip([1.0, -1.0].into_iter().cycle()).for_each(|(rotor, twist)| rotor.twist = twist);
    rotors
}

/// The least thrusts that give what is asked. Its vectors are a torque in the body's frame, and then a lift.
pub(super) struct Mixer {
    centre: Vec3,
    rotor_torque: f32,
    /// Brings the four parts to a like size.
    scale: Vector4<f32>,
    inverse: Matrix4<f32>,
}

impl Mixer {
    pub fn new(rotors: &[Rotor], centre: Vec3, rotor_torque: f32) -> Self {
        let arm = rotors.iter().map(|rotor| horizontal(rotor.place - centre).norm()).fold(LEAST_ARM, f32::max);
        let scale = Vector4::new(1.0 / arm, 1.0 / rotor_torque, 1.0 / arm, 1.0);
        let mut mixer = Self { centre, rotor_torque, scale, inverse: Matrix4::zeros() };
        let products = rotors.iter().map(|rotor| mixer.effect(rotor)).map(|effect| effect * effect.transpose());
        mixer.inverse =
            (products.sum::<Matrix4<f32>>() + Matrix4::identity() * SLACK).try_inverse().unwrap_or_default();
        mixer
    }

    /// The most lift that it has with no torque, if each rotor pushes at most `most` N. `None` if they cannot balance.
    pub fn most_lift(&self, rotors: &[Rotor], most: f32) -> Option<f32> {
        let share = self.sharing(ZERO, 1.0);
        let products: Matrix4<f32> = rotors.iter().map(|rotor| self.effect(rotor)).map(|it| it * it.transpose()).sum();
        // Two rotors can lift it level, but cannot tip it about the line between them.
        let gives_all = (products * self.inverse - Matrix4::identity()).amax() < IMBALANCE;
        let is_balanced = gives_all && rotors.iter().all(|it| share(it) > IMBALANCE);
        is_balanced.then(|| most / rotors.iter().map(share).fold(0.0, f32::max))
    }

    /// Gives each rotor's thrust, from 0 to `most` N. When they cannot do it all, staying level comes first, then
    /// the lift, and then turning.
    pub fn mix(&self, rotors: &[Rotor], lift: f32, torque: Vec3, most: f32) -> impl Fn(&Rotor) -> f32 + '_ {
        let tilting = self.sharing(horizontal(torque), 0.0);
        let lifting = self.sharing(ZERO, 1.0);
        let turning = self.sharing(UP * torque.y, 0.0);
        let hardest = rotors.iter().map(|rotor| tilting(rotor).abs()).fold(0.0, f32::max);
        let tilt = (most / 2.0 / hardest).min(1.0);
        let bearers = || rotors.iter().filter(|&rotor| lifting(rotor) > IMBALANCE);
        let lift_at = |thrust: f32, rotor: &Rotor| (thrust - tilt * tilting(rotor)) / lifting(rotor);
        let least = bearers().map(|rotor| lift_at(0.0, rotor)).fold(0.0, f32::max);
        let lift = bearers().map(|rotor| lift_at(most, rotor)).fold(lift.max(least), f32::min);
        let base = move |rotor: &Rotor| lift * lifting(rotor) + tilt * tilting(rotor);
        let room = |rotor: &Rotor| if turning(rotor) > 0.0 { most - base(rotor) } else { base(rotor) };
        let turn = rotors.iter().map(|rotor| room(rotor) / turning(rotor).abs()).fold(1.0, f32::min).max(0.0);
        move |rotor: &Rotor| (base(rotor) + turn * turning(rotor)).min(most).max(0.0)
    }

    fn sharing(&self, torque: Vec3, lift: f32) -> impl Fn(&Rotor) -> f32 + Copy + '_ {
        let weights = self.inverse * torque.push(lift).component_mul(&self.scale);
        move |rotor: &Rotor| self.effect(rotor).dot(&weights)
    }

    /// Of one N.
    fn effect(&self, rotor: &Rotor) -> Vector4<f32> {
        let torque = (rotor.place - self.centre).cross(&rotor.axis) + rotor.axis * (rotor.twist * self.rotor_torque);
        torque.push(rotor.axis.y).component_mul(&self.scale)
    }
}
