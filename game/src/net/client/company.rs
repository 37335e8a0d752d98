//! The other players, each of whom has a controller here that only tells who has which pawn.

use crate::{
    control::{add_remote, Member, PlayerController},
    engine::*,
    net::{link::MOST_CLIENTS, state::Ids, wire::Reference},
    sim::Simulation,
};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Company {
    pub own_number: u32,
    /// Each one's controller and pawn, by number.
    others: BTreeMap<u32, (Handle<Node>, Reference)>,
}

impl Company {
    /// `None` for a number that no player can have.
    pub fn meet(&mut self, sim: &mut Simulation, ids: &mut Ids, member: Member, pawn: Reference) -> Option<()> {
        let graph = &mut sim.tick.scene.graph;
        let number = member.number;
        (number as usize <= 2 * MOST_CLIENTS).then_some(())?;
        let known = self.others.get(&number).map(|other| other.0).filter(|&node| graph.is_valid_handle(node));
        let node = (number == self.own_number).then_some(*sim.first_controller).or(known);
        let node = node.unwrap_or_else(|| add_remote(graph, *sim.first_controller, member.clone()));
        graph
            .try_get_script_of_mut::<PlayerController>(node)
            .into_iter()
            .for_each(|it| it.set_member(Some(member.clone())));
        if number != self.own_number {
            self.others.insert(number, (node, pawn));
        }
        ids.players.retain(|player| player.0 != number);
        ids.players.push((number, node));
        Some(())
    }

    pub fn part_with(&mut self, graph: &mut Graph, ids: &mut Ids, number: u32) {
        if let Some((node, _)) = self.others.remove(&number) {
            graph.remove_nodes(&[node]);
            ids.players.retain(|player| player.0 != number);
        }
    }

    /// The word of the client's own pawn is newer than that of theirs, and wins.
    pub fn seat(&self, sim: &mut Simulation, ids: &Ids) {
        for &(node, pawn) in self.others.values() {
            let pawn = Some(ids.find(sim.tick.graph(), pawn)).filter(|&pawn| pawn != sim.tick.shared.standing.own_pawn);
            sim.tick.with_script(node, |controller: &mut PlayerController, tick| {
                match pawn.filter(|pawn| pawn.is_some()) {
                    Some(pawn) => controller.be_given(tick, pawn),
                    None => controller.leave(tick),
                }
            });
        }
    }
}
