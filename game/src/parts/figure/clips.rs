use super::gait::Gait;
use pawnkit::prelude::*;

/// Which of its model's clips a figure plays, by name. One that is left empty is picked by the words in the names.
#[derive(Clone, Debug, Default, Reflect, Visit)]
#[visit(optional)]
pub struct Clips {
    /// The clip for standing still.
    pub idle: Setting<String>,
    /// The clip for moving at under 3 m/s.
    pub walk: Setting<String>,
    /// The clip for moving faster.
    pub run: Setting<String>,
    /// The clip for crouching still.
    pub crouch: Setting<String>,
    /// The clip for moving crouched.
    pub sneak: Setting<String>,
    /// The clip for rising in the air. It plays once and holds its end, unless its name has idle, loop or fall in it.
    pub jump: Setting<String>,
    /// The clip for coming down.
    pub fall: Setting<String>,
    /// The clip for floating in water.
    pub tread: Setting<String>,
    /// The clip for swimming.
    pub swim: Setting<String>,
    /// The clip for going up a ladder. It plays backwards on the way down.
    pub climb: Setting<String>,
    /// The clip for pulling up onto a ledge.
    pub mantle: Setting<String>,
    /// The clip for riding in a seat, with the hips 0.45 m above the origin.
    pub sit: Setting<String>,
    /// The speed that the walk clip was made for, in m/s. At 0 it is that of the clip's root, or else 1.8.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub walk_speed: Setting<f32>,
    /// The speed that the run clip was made for, in m/s. At 0 it is that of the clip's root, or else 6.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub run_speed: Setting<f32>,
}

impl Clips {
    pub(super) fn name_for(&self, gait: Gait) -> Option<&str> {
        let name = match gait {
            Gait::Idle => &self.idle,
            Gait::Walk => &self.walk,
            Gait::Run => &self.run,
            Gait::Crouch => &self.crouch,
            Gait::Sneak => &self.sneak,
            Gait::Jump => &self.jump,
            Gait::Fall => &self.fall,
            Gait::Tread => &self.tread,
            Gait::Swim => &self.swim,
            Gait::Climb => &self.climb,
            Gait::Mantle => &self.mantle,
            Gait::Sit => &self.sit,
            Gait::Once => return None,
        };
        Some(name.trim()).filter(|name| !name.is_empty())
    }

    pub(super) fn names_any(&self) -> bool {
        Gait::STEADY.into_iter().any(|gait| self.name_for(gait).is_some())
    }

    pub(super) fn speed_for(&self, gait: Gait) -> Option<f32> {
        let speed = match gait {
            Gait::Walk => *self.walk_speed,
            Gait::Run => *self.run_speed,
            _ => 0.0,
        };
        (speed > 0.0).then_some(speed)
    }
}
