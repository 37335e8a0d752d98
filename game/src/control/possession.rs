//! Which pawn a controller has, and which it takes next.

use super::{command::Order, pawn_at, pawn_at_mut, Command, Pawn, PlayerController};
use crate::{
    engine::*,
    math::ZERO,
    nodes,
    script::{EventKind, PossessRefused, Possessed, Subject, Tick},
};

/// How many former pawns it remembers, to go back to.
const HISTORY: usize = 16;

impl PlayerController {
    /// Takes the pawn that it has been asked to, or another if its own is lost.
    pub(super) fn keep_a_pawn(&mut self, tick: &mut Tick) {
        if let Some(pawn) = self.live.request.take() {
            self.take(tick, pawn);
        }
        if !self.can_take(tick, self.pawn()) {
            self.leave(tick);
            let next = if self.live.history.is_empty() { self.first_choice(tick) } else { self.replacement(tick) };
            if let Some(pawn) = next {
                self.take(tick, pawn);
            }
        }
        self.take_pawn_of_command(tick);
        self.take_the_wheel(tick);
        let place = self.live.place as usize;
        if tick.pawns().get(place) != Some(&self.pawn()) {
            self.live.place = tick.pawns().iter().position(|&pawn| pawn == self.pawn()).unwrap_or(place) as u32;
        }
    }

    /// Whether it has no pawn, and none that it has asked for, has had before or is meant to begin with.
    /// `tick.node` is the controller's.
    pub(crate) fn needs_start(&self, tick: &Tick) -> bool {
        let has_choice = self.live.request.into_iter().chain([self.pawn()]).any(|pawn| self.can_take(tick, pawn));
        let has_former = || self.live.history.iter().any(|&pawn| self.can_choose(tick, pawn));
        let is_new = self.pawn().is_none() && self.live.history.is_empty();
        let is_provided = has_choice || has_former() || (is_new && self.meant_pawn(tick).is_some());
        self.player_number().is_some() && !is_provided
    }

    /// Takes a pawn now, if it can. `tick.node` is the controller's.
    pub(crate) fn take(&mut self, tick: &mut Tick, pawn: Handle<Node>) {
        if !tick.has_authority() {
            self.possess(pawn);
        } else if self.can_take(tick, pawn) {
            self.be_given(tick, pawn);
        } else {
            tick.send(PossessRefused { controller: tick.node, pawn });
        }
    }

    /// The same, with no question of whether it may.
    pub(crate) fn be_given(&mut self, tick: &mut Tick, pawn: Handle<Node>) {
        let controller = tick.node;
        let previous = self.pawn();
        if pawn == previous {
            return;
        }
        self.leave(tick);
        if let Some(taken) = pawn_at_mut(&mut tick.scene.graph, pawn) {
            taken.set_controller(controller);
        }
        let live = &mut *self.live;
        live.history.retain(|&old| old != pawn);
        live.pawn = pawn;
        let previous = live.history.last().copied().unwrap_or(previous);
        tick.send(Possessed { controller, pawn, previous });
        tick.record(EventKind::Possess, Subject::Node(pawn), previous, nodes::pose(tick.graph(), pawn).position, ZERO);
    }

    /// The same, and its view is there at once.
    pub(crate) fn cut_to(&mut self, tick: &mut Tick, pawn: Handle<Node>) {
        self.take(tick, pawn);
        self.live.view = None;
    }

    /// The pawns that the player can switch to, in order.
    pub(crate) fn choices<'a>(&'a self, tick: &'a Tick) -> impl DoubleEndedIterator<Item = Handle<Node>> + Clone + 'a {
        tick.pawns().iter().copied().filter(|&pawn| self.can_choose(tick, pawn))
    }

    pub(crate) fn can_choose(&self, tick: &Tick, pawn: Handle<Node>) -> bool {
        // A driver is chosen by way of its vehicle.
        let is_offered = |pawn: &Pawn| {
            let is_awaited = pawn_at(tick.graph(), pawn.riding().awaited).is_some_and(Pawn::is_possessed);
            *pawn.selectable && !nodes::is_live(tick.graph(), pawn.vehicle()) && !is_awaited
        };
        pawn_at(tick.graph(), pawn).is_some_and(is_offered) && self.can_take(tick, pawn)
    }

    fn can_take(&self, tick: &Tick, node: Handle<Node>) -> bool {
        let graph = tick.graph();
        let is_anothers = |holder: Handle<Node>| {
            let other = graph
                .try_get_script_of::<Self>(holder)
                .ok()
                .filter(|_| holder != tick.node && nodes::is_live(graph, holder));
            // Two who ask for each other's pawns can swap.
            let is_other_pawn = |wanted: Handle<Node>| wanted != node && pawn_at(graph, wanted).is_some();
            other.is_some_and(|other| other.pawn() == node && !other.live.request.is_some_and(is_other_pawn))
        };
        // A driver is its vehicle's player's.
        let is_anothers_driver = |pawn: &Pawn| {
            let holder = pawn_at(graph, pawn.vehicle()).map_or(Handle::NONE, Pawn::controller);
            holder != tick.node && nodes::is_live(graph, holder)
        };
        let is_free = |pawn: &Pawn| !is_anothers(pawn.controller()) && !is_anothers_driver(pawn);
        pawn_at(graph, node).is_some_and(is_free) && nodes::is_live(graph, node)
    }

    fn take_pawn_of_command(&mut self, tick: &mut Tick) {
        let Some(Order::Command(Command { pawn, .. })) = self.live.next else { return };
        if pawn.is_some() && pawn != self.pawn() {
            self.switch_to(tick, pawn);
        }
    }

    /// A pawn that was in a driver's seat before its player came gives them its vehicle, once that is free.
    fn take_the_wheel(&mut self, tick: &mut Tick) {
        let rider = self.pawn();
        let vehicle = pawn_at(tick.graph(), rider).map_or(Handle::NONE, Pawn::vehicle);
        if tick.has_authority() && self.can_take(tick, vehicle) {
            pawn_at_mut(&mut tick.scene.graph, rider).into_iter().for_each(Pawn::be_playable);
            self.be_given(tick, vehicle);
        }
    }

    /// Takes a pawn that its player asks for, if they may.
    pub(crate) fn switch_to(&mut self, tick: &mut Tick, pawn: Handle<Node>) {
        if self.may_switch() && self.can_choose(tick, pawn) {
            self.take(tick, pawn);
        } else {
            tick.send(PossessRefused { controller: tick.node, pawn });
        }
    }

    pub(crate) fn leave(&mut self, tick: &mut Tick) {
        let left = std::mem::take(&mut self.live.pawn);
        if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, left).filter(|pawn| pawn.controller() == tick.node) {
            pawn.set_controller(Handle::NONE);
        }
        if left.is_some() {
            if self.live.history.len() == HISTORY {
                self.live.history.remove(0);
            }
            self.live.history.push(left);
        }
    }

    fn meant_pawn(&self, tick: &Tick) -> Option<Handle<Node>> {
        let start = Some(*self.start_pawn).filter(|&pawn| self.can_take(tick, pawn));
        let is_first = |&pawn: &Handle<Node>| pawn_at(tick.graph(), pawn).is_some_and(|pawn| *pawn.auto_possess);
        let eager = || tick.pawns().iter().copied().filter(is_first).find(|&pawn| self.can_take(tick, pawn));
        start.or_else(|| eager().filter(|_| self.player_number().is_some()))
    }

    fn first_choice(&self, tick: &Tick) -> Option<Handle<Node>> {
        self.meant_pawn(tick).or_else(|| self.choices(tick).next().filter(|_| self.player_number().is_some()))
    }

    fn replacement(&self, tick: &Tick) -> Option<Handle<Node>> {
        let before = self.live.history.iter().rev().copied().find(|&pawn| self.can_choose(tick, pawn));
        let (earlier, later) = tick.pawns().split_at((self.live.place as usize).min(tick.pawns().len()));
        before.or_else(|| later.iter().chain(earlier).copied().find(|&pawn| self.can_choose(tick, pawn)))
    }
}
