//! Giving clients their controllers, and taking them away.

use super::{
    guest::{Guest, Stage},
    hosting::Server,
};
use crate::{
    control::{add_remote, announce, unseat, Member, PlayerController},
    engine::*,
    script::{Anchor, EventKind, PlayerJoined, PlayerLeft, Tick},
    sim::Simulation,
};

/// Seconds that the HUD tells of a coming or going.
const TOLD_FOR: f32 = 3.0;

impl Server {
    /// In a level that has just begun. Those of players who are no longer here go.
    pub(super) fn find_controllers(&mut self, tick: &mut Tick) {
        let remote = tick.all::<PlayerController>().filter(|(_, controller)| controller.is_remote());
        for (node, number) in
            remote.map(|(node, it)| (node, it.player_number())).collect::<Vec<(Handle<Node>, Option<u32>)>>()
        {
            match self.guests.iter_mut().find(|guest| guest.number == number && guest.stay.stage != Stage::Leaving) {
                Some(guest) => guest.stay.controller = node,
                None => unseat(tick, node),
            }
        }
        self.departed.iter_mut().for_each(|guest| guest.stay.controller = Handle::NONE);
    }

    pub(super) fn keep_company(&mut self, sim: &mut Simulation) {
        self.departed.drain(..).for_each(|mut guest| guest.leave(&mut sim.tick));
        self.guests.iter_mut().filter(|it| it.stay.stage == Stage::Leaving).for_each(|it| it.leave(&mut sim.tick));
        self.number_own_players(&mut sim.tick);
        if self.guests.iter().filter(|guest| guest.stay.stage == Stage::Ready).count() < self.quorum {
            return;
        }
        if std::mem::take(&mut self.quorum) > 0 {
            self.guests.sort_by_key(|guest| guest.address);
        }
        for place in 0..self.guests.len() {
            let stay = &self.guests[place].stay;
            let has_controller = sim.tick.graph().try_get_script_of::<PlayerController>(stay.controller).is_ok();
            if !has_controller && !matches!(stay.stage, Stage::Loading | Stage::Leaving) {
                let number = self.guests[place].number.unwrap_or_else(|| self.free_number(&sim.tick));
                let guest = &mut self.guests[place];
                let member = Member::new(number, &guest.name);
                guest.number = Some(number);
                guest.name = member.name.clone();
                guest.stay.controller = add_remote(&mut sim.tick.scene.graph, *sim.first_controller, member);
                sim.absorb_changes(true);
            }
            let stay = &mut self.guests[place].stay;
            stay.stage = if stay.stage == Stage::Ready { Stage::Seated } else { stay.stage };
        }
    }

    fn number_own_players(&mut self, tick: &mut Tick) {
        let is_new = |(_, it): &(Handle<Node>, &PlayerController)| it.player().is_some() && it.member().is_none();
        loop {
            let Some((node, is_first)) = tick.players().find(is_new).map(|(node, it)| (node, it.player() == Some(0)))
            else {
                return;
            };
            let member = Member::new(self.free_number(tick), if is_first { &self.own_name } else { "" });
            tick.with_script(node, |controller: &mut PlayerController, _| controller.set_member(Some(member)));
        }
    }

    fn free_number(&self, tick: &Tick) -> u32 {
        let seated = tick.all::<PlayerController>().filter_map(|(_, controller)| Some(controller.member()?.number));
        let taken: Vec<u32> = seated.chain(self.guests.iter().filter_map(|guest| guest.number)).collect();
        (1..).find(|number| !taken.contains(number)).unwrap_or_default()
    }
}

impl Guest {
    /// Once it has a pawn.
    pub(super) fn announce(&mut self, tick: &mut Tick) {
        let controller = self.stay.controller;
        let pawn = self.stay.pawn;
        if let Some(number) = self.number.filter(|_| pawn.is_some() && !self.is_announced) {
            self.is_announced = true;
            tick.send(PlayerJoined { number, controller, pawn });
            announce(tick, EventKind::Join, pawn);
            self.tell_all(tick, "joined");
        }
    }

    fn leave(&mut self, tick: &mut Tick) {
        let controller = std::mem::take(&mut self.stay.controller);
        let pawn = std::mem::take(&mut self.stay.pawn);
        if let Some(number) = self.number.take().filter(|_| self.is_announced) {
            tick.send(PlayerLeft { number, controller, pawn });
            announce(tick, EventKind::Quit, pawn);
            self.tell_all(tick, "left");
        }
        unseat(tick, controller);
    }

    fn tell_all(&self, tick: &mut Tick, deed: &str) {
        let words = format!("{} has {deed}", self.name);
        tick.hud().message("Pawnkit company").label(&words).at(Anchor::TopRight).lasting(TOLD_FOR);
    }
}
