//! Hits, uses, switchings and noises, for a `Part` to read in `after_physics`. A message reaches only a node and those above
//! it, and comes without a `Tick`.

use super::{Hit, Noise};
use crate::{engine::*, nodes};

/// Saved games hold these, so add a new one last.
#[derive(Clone, Copy, Debug, SmartDefault, Visit)]
pub(super) enum Signal {
    #[default]
    Hit(Hit),
    /// By this pawn.
    Use(Handle<Node>),
    Switch(bool),
    /// To no node.
    Noise(Noise),
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct Sent {
    to: Handle<Node>,
    signal: Signal,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Signals {
    /// Since the last step of physics.
    sent: Vec<Sent>,
    #[visit(skip)]
    arrived: Vec<Sent>,
    /// Each node that has any, with their places in `arrived`. Empty until someone asks.
    #[visit(skip)]
    index: Vec<(u128, usize)>,
}

impl Signals {
    pub(super) fn send(&mut self, to: Handle<Node>, signal: Signal) {
        self.sent.push(Sent { to, signal });
    }

    /// Call it once after physics, so that every script finds the same, whatever their order.
    pub fn deliver(&mut self) {
        std::mem::swap(&mut self.sent, &mut self.arrived);
        self.sent.clear();
        self.index.clear();
    }

    /// The nodes that this tick's are for.
    pub fn addressees(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.arrived.iter().map(|sent| sent.to)
    }

    pub(super) fn noises(&self) -> impl Iterator<Item = Noise> + '_ {
        self.arrived.iter().filter_map(|sent| match sent.signal {
            Signal::Noise(noise) => Some(noise),
            _ => None,
        })
    }

    /// In the order of their sending. A hit is also for all that is above what it struck.
    pub(super) fn at(&mut self, graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = Signal> + '_ {
        if self.index.is_empty() {
            for (place, sent) in self.arrived.iter().enumerate() {
                let reach = if matches!(sent.signal, Signal::Hit(_)) { usize::MAX } else { 1 };
                self.index.extend(nodes::lineage(graph, sent.to).take(reach).map(|to| (to.encode_to_u128(), place)));
            }
            self.index.sort_unstable();
        }
        let key = node.encode_to_u128();
        let first = self.index.partition_point(|&(to, _)| to < key);
        let own = self.index[first..].iter().take_while(move |&&(to, _)| to == key);
        own.map(|&(_, place)| self.arrived[place].signal)
    }
}
