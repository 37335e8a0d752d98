use crate::{collide::Filter, engine::*};
use fyrox::scene::collider::InteractionGroups;

/// How a pawn gets about.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
#[non_exhaustive]
pub enum Locomotion {
    /// On the ground, by ladders, drops and jump pads, and through doors.
    #[default]
    Walks,
    /// On the ground alone.
    Drives,
    /// Through the air, as a ball of its radius.
    Flies,
}

/// What a pawn fits through and can climb. Pawns with the same gauge share a mesh. The default is the stock character's.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Visit)]
#[non_exhaustive]
pub struct Gauge {
    /// How it gets about.
    pub locomotion: Locomotion,
    /// In m.
    #[default(0.3)]
    pub radius: f32,
    /// In m.
    #[default(1.8)]
    pub height: f32,
    /// The highest step that it takes, in m.
    #[default(0.45)]
    pub step: f32,
    /// The steepest ground that it takes, in degrees.
    #[default(45.0)]
    pub slope: f32,
    /// The deepest drop that a walker takes, in m.
    #[default(3.0)]
    pub max_drop: f32,
    /// The heaviest loose body that it pushes aside and does not go round, in kg.
    #[default(25.0)]
    pub pushes: f32,
    /// Those of its collider.
    pub groups: InteractionGroups,
}

impl Gauge {
    /// With the default's other numbers.
    pub fn new(locomotion: Locomotion, radius: f32) -> Self {
        Self { locomotion, radius, ..Self::default() }
    }

    /// With each number in the range that can be baked, and the default for one that is NaN.
    pub(super) fn mended(self) -> Self {
        let stock = Self::default();
        let within = |number: f32, spare: f32, least: f32, most: f32| {
            if number.is_nan() { spare } else { number }.clamp(least, most)
        };
        let height = within(self.height, stock.height, 0.1, 200.0);
        Self {
            radius: within(self.radius, stock.radius, 0.05, 50.0),
            height,
            step: within(self.step, stock.step, 0.0, height),
            slope: within(self.slope, stock.slope, 0.0, 85.0),
            max_drop: within(self.max_drop, stock.max_drop, 0.0, 1000.0),
            pushes: within(self.pushes, stock.pushes, 0.0, f32::MAX),
            ..self
        }
    }

    pub(super) fn filter(&self) -> Filter {
        Filter::default().with_groups(self.groups)
    }

    /// The least upward part of the unit normal of ground that it stands on.
    pub(super) fn least_flatness(&self) -> f32 {
        (self.slope + 0.1).to_radians().cos()
    }

    /// How much its ground may rise or fall over so many m.
    pub(super) fn rise_over(&self, metres: f32) -> f32 {
        self.step + metres * self.slope.min(45.0).to_radians().tan()
    }
}
