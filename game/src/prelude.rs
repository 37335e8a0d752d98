//! Everything that a script needs, the engine's derives included: `use pawnkit::prelude::*;`

// Each name here can clash with one of a game's own, so few are added.
pub use crate::engine::*;
pub use crate::{
    collide::Filter,
    control::{Cursor, Handling, Pawn, Readout},
    input::{Action, Hint, Intent},
    math::{
        approach, approach_vector, direction, ease, horizontal, level, wrap_degrees, Angles, Capsule, Pose, Quat, Vec2,
        Vec3, FORWARD, LEFT, UP, ZERO,
    },
    script::{Check, Gizmos, Live, Part, Phase, Setting, Tick},
};
