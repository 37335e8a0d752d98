//! The engine's names that nearly every script uses.

pub use fyrox::{
    core::{color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
pub use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer as Editors;
pub use smart_default::SmartDefault;
