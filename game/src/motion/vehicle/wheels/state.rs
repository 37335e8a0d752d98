use crate::{
    engine::*,
    math::{between, Pose, Vec3},
};
use std::sync::LazyLock;

/// Keeps steering sane when the axles are put on one spot, in m.
pub(super) const LEAST_WHEELBASE: f32 = 0.05;
pub(super) const MOST_WHEELS: usize = 32;

/// Something for each wheel, with no allocation.
pub(super) type PerWheel<T> = fyrox::core::arrayvec::ArrayVec<T, MOST_WHEELS>;

/// No wheel bears less than this part of an even share.
const LEAST_SHARE: f32 = 0.1;
/// Two wheels nearer than this, in m, are on one spot.
const SAME_PLACE: f32 = 1e-4;

/// All that play changes of [`Wheels`](super::Wheels). The pose is the rigid body's, which physics keeps.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct WheelsState {
    /// Empty until they are placed.
    #[visit(rename = "All")]
    pub(super) wheels: Vec<Wheel>,
    pub(super) ground_velocity: Vec3,
    /// Set if every wheel stood on something that cannot move.
    pub(super) fixed_ground: Option<Stance>,
    pub(super) deck: Handle<Node>,
}

/// All that can change for wheels that stand still on fixed ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(super) struct Stance {
    pub solids_version: u32,
    pub gravity: Vec3,
    pub settings: [f32; 6],
}

/// How one wheel is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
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
    /// How fast its tread goes round, in m/s.
    pub rolling_speed: f32,
    /// In the car's frame.
    pub(super) rest: Pose,
    /// Of the car's weight, at rest.
    pub(super) share: f32,
    pub(super) is_rear: bool,
    /// The wheel across from it.
    pub(super) partner: u32,
    /// In the last step, in N.
    pub(super) force_along: f32,
    pub(super) force_across: f32,
}

/// Wheels are numbered front left, front right, rear left, rear right, and then any others.
pub(super) const FRONT: usize = 0;
pub(super) const REAR: usize = 2;

/// The other corner of the same axle.
pub(super) fn partner(index: usize) -> usize {
    index ^ 1
}

impl WheelsState {
    /// With the wheels' centres at these places in the car's frame: front left, front right, rear left, rear right,
    /// and any others up to [`Wheels::MOST`](super::Wheels::MOST). With fewer than four places it has no wheels.
    pub fn new(places: impl AsRef<[Pose]>, centre_of_mass: Vec3) -> Self {
        let mut state = Self::default();
        state.place(places.as_ref(), centre_of_mass);
        state
    }

    /// Front left, front right, rear left and rear right.
    pub fn wheels(&self) -> &[Wheel; 4] {
        static UNPLACED: LazyLock<[Wheel; 4]> = LazyLock::new(Default::default);
        self.wheels.first_chunk().unwrap_or_else(|| &UNPLACED)
    }

    /// Those, and then the others.
    pub fn all_wheels(&self) -> &[Wheel] {
        &self.wheels
    }

    /// From the rear axle to the front one, in m.
    pub fn wheelbase(&self) -> f32 {
        (self.axle(FRONT).z - self.axle(REAR).z).max(LEAST_WHEELBASE)
    }

    /// The mean velocity of what the wheels last stood on, in m/s.
    pub fn ground_velocity(&self) -> Vec3 {
        self.ground_velocity
    }

    /// The body that they stand on. Unset in the air, and across two that are not both fixed.
    pub fn deck(&self) -> Handle<Node> {
        self.deck
    }

    /// How many of them bear weight.
    pub fn grounded_count(&self) -> usize {
        self.wheels.iter().filter(|wheel| wheel.load > 0.0).count()
    }

    /// Forgets the wheels' motion and loads.
    pub fn stop(&mut self) {
        for wheel in &mut self.wheels {
            let Wheel { rest, share, is_rear, partner, .. } = *wheel;
            *wheel = Wheel { rest, share, is_rear, partner, ..Wheel::default() };
        }
    }

    /// The middle of the axle that corner `index` is on.
    fn axle(&self, index: usize) -> Vec3 {
        (self.wheels()[index].rest.position + self.wheels()[partner(index)].rest.position) / 2.0
    }

    pub(super) fn place(&mut self, places: &[Pose], centre_of_mass: Vec3) {
        let count = if places.len() < 4 { 0 } else { places.len().min(MOST_WHEELS) };
        self.wheels.resize(count, Wheel::default());
        self.wheels.iter_mut().zip(places).for_each(|(wheel, &place)| wheel.rest = place);
        let middle = (self.axle(FRONT) + self.axle(REAR)) / 2.0;
        for (index, place) in places.iter().take(count).map(|place| place.position).enumerate() {
            let mirrored = Vec3::new(2.0 * middle.x - place.x, place.y, place.z);
            let apart = |other: usize| (places[other].position - mirrored).norm();
            let across = (0..count).min_by(|&one, &other| apart(one).total_cmp(&apart(other))).unwrap_or(index);
            self.wheels[index].is_rear = if index < 4 { index >= REAR } else { place.z < middle.z + SAME_PLACE };
            self.wheels[index].partner = if index < 4 { partner(index) } else { across } as u32;
        }
        if count == 4 {
            self.share_among_corners(centre_of_mass);
        } else {
            self.share_among_many(centre_of_mass);
        }
    }

    fn share_among_corners(&mut self, centre: Vec3) {
        for index in 0..4 {
            let other_axle = if index < REAR { REAR } else { FRONT };
            let on_axle = share_borne(self.axle(index).z, self.axle(other_axle).z, centre.z);
            let [own, other] = [index, partner(index)].map(|index| self.wheels[index].rest.position.x);
            self.wheels[index].share = on_axle * share_borne(own, other, centre.x);
        }
    }

    /// As equal springs under a stiff body would.
    fn share_among_many(&mut self, centre: Vec3) {
        let count = self.wheels.len() as f32;
        let mean = self.wheels.iter().map(|wheel| wheel.rest.position).sum::<Vec3>() / count;
        let spread: Vec3 = self.wheels.iter().map(|wheel| (wheel.rest.position - mean).map(|part| part * part)).sum();
        let lean = (centre - mean).component_div(&spread.add_scalar(SAME_PLACE)).xz();
        for wheel in &mut self.wheels {
            wheel.share = (1.0 / count + lean.dot(&(wheel.rest.position - mean).xz())).max(LEAST_SHARE / count);
        }
        let total: f32 = self.wheels.iter().map(|wheel| wheel.share).sum();
        self.wheels.iter_mut().for_each(|wheel| wheel.share /= total);
    }
}

/// The share of a weight at `centre` that a prop at `own` bears, with a second at `other`. Neither bears none.
fn share_borne(own: f32, other: f32, centre: f32) -> f32 {
    if (own - other).abs() < SAME_PLACE {
        return 0.5;
    }
    between((centre - other) / (own - other), LEAST_SHARE, 1.0 - LEAST_SHARE)
}
