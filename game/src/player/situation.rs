//! What the scene says of which actions are in use.

use crate::{
    control::{pawn_at, PlayerController},
    input::{is_hinted, Action, Bindings, Situation},
    script::Tick,
};

pub(super) fn situation_of(tick: &Tick, controller: &PlayerController, bindings: &Bindings) -> Situation {
    let own = bindings.declared.iter().map(|name| Action::named(name));
    Situation {
        hints: pawn_at(tick.graph(), controller.pawn()).map_or(&[], |pawn| pawn.hints()),
        hinted_in_scene: own.filter(|&action| is_hinted_in_scene(tick, action)).collect(),
        allows_switching: *controller.allow_switching,
        allows_reset: *controller.allow_reset,
        allows_saving: controller.may_save(tick),
        players: tick.shared.views,
        may_leave: controller.player().is_some_and(|index| index > 0),
        offers_network: tick.shared.standing.is_in_menu && controller.player() == Some(0),
        company: tick.connection().map(|_| {
            let others = tick.players().filter_map(|(_, player)| player.player_name());
            controller.player_name().into_iter().chain(others).map(str::to_owned).collect()
        }),
    }
}

pub(super) fn is_hinted_in_scene(tick: &Tick, action: Action) -> bool {
    tick.pawns().iter().filter_map(|&node| pawn_at(tick.graph(), node)).any(|pawn| is_hinted(pawn.hints(), action))
}
