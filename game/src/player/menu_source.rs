use super::{house::HouseRules, situation::situation_of};
use crate::{
    control::{pawn_at, PlayerController},
    input::{Layout, Situation},
    script::{Content, Tick},
    ui::{Extras, Keys},
};

/// In letters.
const LONGEST_ROW: usize = 60;

/// What a player's menu is made from, beside their bindings.
pub(super) struct MenuSource {
    situation: Situation,
    pawn: String,
    pub extras: Extras,
}

impl MenuSource {
    /// `tick.node` is the controller's.
    pub fn of(tick: &Tick, controller: &PlayerController, rules: &HouseRules) -> Self {
        let rows = tick.board.seen_by([tick.node, controller.pawn()]).filter(|entry| entry.content == Content::MenuRow);
        Self {
            situation: situation_of(tick, controller, &rules.bindings),
            pawn: pawn_at(tick.graph(), controller.pawn()).map(|pawn| (*pawn.bindings).clone()).unwrap_or_default(),
            extras: rows.map(|row| (row.name.clone(), row.text.chars().take(LONGEST_ROW).collect())).collect(),
        }
    }

    pub fn keys<'a>(&'a self, layout: &'a Layout) -> Keys<'a> {
        Keys { layout, situation: &self.situation, pawn: &self.pawn, extras: &self.extras }
    }
}
