//! Everything that a script needs, the engine's derives included: `use pawnkit::prelude::*;`

pub use crate::engine::*;
pub use crate::{
    control::{Cursor, Handling, Pawn, Readout},
    input::{Action, Hint, Intent},
    math::*,
    script::{Check, Gizmos, Live, Part, Phase, Setting, Tick},
    sweep::Filter,
};
