use pawnkit::prelude::*;

/// What a figure is shown doing.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Visit)]
pub enum Gait {
    #[default]
    Idle,
    Run,
    Crouch,
    Sneak,
    Jump,
    Walk,
    Fall,
    Swim,
    Tread,
    Climb,
    Mantle,
    /// A clip that a script has asked for.
    Once,
    Sit,
}

impl Gait {
    /// Those that have a clip of their own.
    pub const STEADY: [Self; 12] = [
        Self::Idle,
        Self::Run,
        Self::Crouch,
        Self::Sneak,
        Self::Jump,
        Self::Walk,
        Self::Fall,
        Self::Swim,
        Self::Tread,
        Self::Climb,
        Self::Mantle,
        Self::Sit,
    ];

    /// That of its state, and of the rule that calls for it.
    pub fn name(self) -> &'static str {
        ["Idle", "Run", "Crouch", "Sneak", "Jump", "Walk", "Fall", "Swim", "Tread", "Climb", "Mantle", "Once", "Sit"]
            [self as usize]
    }

    /// Itself, and then what is shown in its place if it has no clip.
    pub fn with_stand_ins(self) -> impl Iterator<Item = Self> {
        let stand_ins: &[Self] = match self {
            Self::Walk => &[Self::Run],
            Self::Sneak => &[Self::Crouch, Self::Walk, Self::Run],
            Self::Jump => &[Self::Fall],
            Self::Fall => &[Self::Jump],
            Self::Swim => &[Self::Tread, Self::Walk, Self::Run],
            Self::Tread => &[Self::Swim, Self::Fall],
            Self::Climb => &[Self::Walk, Self::Run],
            Self::Mantle => &[Self::Climb, Self::Jump, Self::Fall],
            Self::Sit => &[Self::Crouch],
            _ => &[],
        };
        [self].into_iter().chain(stand_ins.iter().copied()).chain([Self::Idle])
    }

    /// The speed, in m/s, that a clip for it is taken to have been made for. `None` if it does not travel.
    pub fn usual_speed(self) -> Option<f32> {
        match self {
            Self::Run => Some(6.0),
            Self::Walk => Some(1.8),
            Self::Sneak => Some(2.7),
            Self::Swim => Some(3.0),
            Self::Climb => Some(2.0),
            _ => None,
        }
    }
}
