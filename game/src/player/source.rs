use super::{events::Reach, LocalPlayers};
use crate::{control::PlayerController, engine::*, input::Action, script::Tick, sim::CommandSource};
use fyrox::core::log::Log;
use fyrox_ui::UiContainer;

/// The players as the simulation knows them: where commands come from.
pub(crate) struct PlayersAtWindow<'a> {
    pub players: &'a mut LocalPlayers,
    pub uis: &'a mut UiContainer,
}

impl PlayersAtWindow<'_> {
    fn take_events(&mut self, tick: &mut Tick) {
        for place in 0..self.players.list.len() {
            let LocalPlayers { list, rules, wants_quit, .. } = self.players;
            let player = &mut list[place];
            let wishes = tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
                player.take_events(&mut Reach { tick, controller, rules, uis: self.uis })
            });
            let wishes = wishes.unwrap_or_default();
            *wants_quit |= wishes.quit;
            if wishes.save_settings {
                self.keep_settings_of(place);
            }
        }
    }

    fn keep_settings_of(&mut self, place: usize) {
        let player = &self.players.list[place];
        let mut settings = std::mem::take(&mut self.players.rules.settings);
        settings.change(player.index, &player.settings);
        if let Err(error) = self.players.rules.settings_file.save(&settings) {
            Log::info(format!("The settings last only until the game ends, as they cannot be saved: {error}."));
        }
        self.players.give_settings(settings);
    }
}

impl CommandSource for PlayersAtWindow<'_> {
    fn is_pausing(&self) -> bool {
        self.players.is_pausing()
    }

    fn choose_pawns(&mut self, tick: &mut Tick, first_controller: Handle<Node>) {
        self.players.take_seats(tick, first_controller, self.uis);
        self.take_events(tick);
        if self.is_pausing() {
            return;
        }
        let LocalPlayers { list, rules, .. } = self.players;
        for player in list {
            player.shows_help ^= player.was_pressed(Action::HELP);
            tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
                player.save_or_load(tick, controller);
                player.choose_pawn(tick, controller);
                player.fit_layout(tick, controller, rules);
                player.settle_switch(controller);
            });
        }
    }

    fn send_commands(&mut self, tick: &mut Tick) {
        for player in &mut self.players.list {
            tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
                if let Some(command) = player.command(tick, controller) {
                    controller.offer(command);
                }
            });
        }
    }
}
