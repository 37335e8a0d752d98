use crate::{
    engine::*,
    math::{between, Pose, Vec3},
};

/// Keeps steering sane when the axles are put on one spot, in m.
const LEAST_WHEELBASE: f32 = 0.05;

/// All that play changes of [`Wheels`](super::Wheels). The pose is the rigid body's, which physics keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct WheelsState {
    pub(super) wheels: [Wheel; 4],
    pub(super) is_measured: bool,
    pub(super) ground_velocity: Vec3,
    /// Set if every wheel stood on something that cannot move.
    pub(super) fixed_ground: Option<Stance>,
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
    /// In the last step, in N.
    pub(super) force_along: f32,
    pub(super) force_across: f32,
}

/// Wheels are numbered front left, front right, rear left, rear right.
pub(super) const FRONT: usize = 0;
pub(super) const REAR: usize = 2;

/// The other wheel of the same axle.
pub(super) fn partner(index: usize) -> usize {
    index ^ 1
}

impl WheelsState {
    /// With the wheels' centres at these places in the car's frame: front left, front right, rear left, rear right.
    pub fn new(places: [Pose; 4], centre_of_mass: Vec3) -> Self {
        let mut state = Self::default();
        state.place(places, centre_of_mass);
        state
    }

    /// Front left, front right, rear left and rear right.
    pub fn wheels(&self) -> &[Wheel; 4] {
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

    /// How many of them bear weight.
    pub fn grounded_count(&self) -> usize {
        self.wheels.iter().filter(|wheel| wheel.load > 0.0).count()
    }

    /// Forgets the wheels' motion and loads.
    pub fn stop(&mut self) {
        for wheel in &mut self.wheels {
            *wheel = Wheel { rest: wheel.rest, share: wheel.share, ..Wheel::default() };
        }
    }

    /// The middle of the axle that wheel `index` is on.
    pub(super) fn axle(&self, index: usize) -> Vec3 {
        (self.wheels[index].rest.position + self.wheels[partner(index)].rest.position) / 2.0
    }

    pub(super) fn place(&mut self, places: [Pose; 4], centre_of_mass: Vec3) {
        self.is_measured = true;
        for (wheel, place) in self.wheels.iter_mut().zip(places) {
            wheel.rest = place;
        }
        for index in 0..4 {
            let other_axle = if index < REAR { REAR } else { FRONT };
            let on_axle = share_borne(self.axle(index).z, self.axle(other_axle).z, centre_of_mass.z);
            let on_side = share_borne(places[index].position.x, places[partner(index)].position.x, centre_of_mass.x);
            self.wheels[index].share = on_axle * on_side;
        }
    }
}

/// The share of a weight at `centre` that a prop at `own` bears, with a second at `other`. Neither bears none.
fn share_borne(own: f32, other: f32, centre: f32) -> f32 {
    between((centre - other) / (own - other), 0.1, 0.9)
}
