use crate::{
    engine::*,
    input::Intent,
    math::{Angles, Vec3},
};
use serde::{Deserialize, Serialize};

/// All that a player does to the simulation in one tick, as a small value that can be stored or sent.
///
/// The keyboard, the autopilot and a game's own AI all end in one, which `Pawn::command` gives back.
/// From the same state, the same commands move a pawn the same, whatever is shown.
///
/// ```
/// use pawnkit::{control::{Command, PlayerController}, prelude::*, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(100.0));
/// let hero = rig.spawn("third_person", [0.0; 3]);
/// let player = rig.start().player();
/// let to_the_left = Command::new(Intent::moving(FORWARD), Angles::from_yaw(90.0));
/// for _ in 0..60 {
///     rig.script_mut::<PlayerController>(player).send(to_the_left);
///     rig.tick();
/// }
/// assert!(rig.position(hero).x > 5.0);
/// ```
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, SmartDefault, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Command {
    /// The number of the tick that it is played in. The simulation fills it in.
    pub tick: u64,
    /// The pawn that it is for, which its controller takes if the player may. Unset, it is the one that they have.
    pub pawn: Handle<Node>,
    /// What is held and pressed. Its `look` tells that the view is being turned, but does not turn it.
    pub intent: Intent,
    /// Where the pawn looks, in its frame and within its limits. It is no delta, so a lost command loses no turn.
    pub control_rotation: Angles,
    /// The point in the world under the crosshair. Without one, a weapon aims along the pawn's own sight.
    pub aim: Option<Vec3>,
    /// Whether the pawn goes back to its reset point, if the player may.
    pub reset: bool,
    /// The width over the height of the view that the intent's pointer is in.
    #[default(16.0 / 9.0)]
    pub aspect: f32,
}

impl Command {
    /// How far a crosshair reaches, in m. One that covers nothing aims at a point this far off.
    pub const AIM_RANGE: f32 = 300.0;

    /// With no point aimed at, for the pawn that the controller has.
    pub fn new(intent: Intent, control_rotation: Angles) -> Self {
        Self { intent, control_rotation, ..Self::default() }
    }

    /// Pawns may trust a command, wherever it came from.
    pub(super) fn sane(self) -> Self {
        let has_shape = self.aspect.is_finite() && self.aspect > 0.0;
        Self {
            intent: self.intent.sane(),
            aim: self.aim.filter(|&aim| aim.norm_squared().is_finite()),
            aspect: if has_shape { self.aspect } else { Self::default().aspect },
            ..self
        }
    }
}

/// What waits for a pawn's next tick.
#[derive(Clone, Copy, Debug, SmartDefault, Visit)]
pub(super) enum Order {
    /// Its look is added to wherever the pawn looks by then.
    #[default]
    Intent(Intent),
    Command(Command),
}
