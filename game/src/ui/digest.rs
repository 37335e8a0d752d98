//! Telling, with no allocation, that the HUD would be as it was in the last frame.

use super::widgets::{write_value, HudScene};
use crate::{control::pawn_at, script::Content};
use fyrox::fxhash::FxHasher;
use std::{
    fmt::{self, Debug, Write},
    hash::Hasher,
    sync::Arc,
};

/// A hash of all that it is told.
#[derive(Default)]
pub(crate) struct Digest(FxHasher);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

impl Digest {
    pub fn add(&mut self, value: impl Debug) {
        let _ = write!(self, "{value:?}");
    }

    pub fn finish(self) -> u64 {
        self.0.finish()
    }

    /// Adds what the widgets read of the scene. `None` if something is shown that it cannot vouch for.
    pub fn add_scene(&mut self, hud: &HudScene) -> Option<()> {
        let HudScene { tick, controller, pawn } = *hud;
        let graph = tick.graph();
        let weapon = hud.weapon();
        if weapon.is_some_and(|weapon| weapon.lock().is_some()) {
            return None;
        }
        self.add([
            *controller.allow_switching,
            *controller.allow_reset,
            *pawn.crosshair,
            controller.outlook().directed.is_some(),
        ]);
        self.add((controller.pawn(), controller.cursor(graph), tick.pawns().len()));
        self.add((pawn.hints().as_ptr(), pawn.hints().len()));
        self.add(weapon.and_then(|weapon| weapon.round_name()));
        for node in controller.choices(tick) {
            self.0.write_u32(node.index());
            self.write_str(pawn_at(graph, node)?.shown_title(&graph[node])).ok()?;
        }
        for readout in pawn.readouts() {
            self.add((readout.label, readout.unit));
            write_value(self, readout).ok()?;
        }
        for entry in tick.board.meant_for(hud.player()) {
            if matches!(entry.content, Content::Marker(_)) {
                return None;
            }
            let widget = entry.widget.as_ref().map(|widget| Arc::as_ptr(&widget.0).cast::<()>());
            self.add((&entry.name, entry.content, &entry.text, entry.anchor, entry.color, widget));
        }
        Some(())
    }
}
