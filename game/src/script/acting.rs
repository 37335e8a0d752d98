//! What one script does to another: hit it, use it, switch it or be heard by it.

use super::{offers::Offer, signals::Signal, EventKind, Hit, Noise, Subject, Switched, Tick, Used};
use crate::{
    engine::*,
    environment::Volume,
    math::{Vec3, ZERO},
    nodes,
};

/// What is sent before physics is read in this tick's `after_physics`, and what is sent later in the next one's.
impl Tick<'_> {
    /// Strikes `target` as a shot would: a `Health` under it takes the damage, and it and its ancestors hear the `Hit`.
    ///
    /// ```
    /// use pawnkit::{parts::Health, prelude::*, script::Hit, Rig};
    ///
    /// let mut rig = Rig::at(60.0);
    /// let pawn = rig.spawn("floater", [0.0; 3]);
    /// let health = rig.spawn("health", [0.0; 3]);
    /// rig.graph_mut().link_nodes(health, pawn);
    ///
    /// rig.with_tick(|tick| tick.hit(pawn, Hit::new(30.0, Handle::NONE)));
    /// assert_eq!(rig.tick().script::<Health>(health).current(), 70.0);
    /// ```
    pub fn hit(&mut self, target: Handle<Node>, mut hit: Hit) {
        if hit.other.is_none() {
            hit.other = target;
        }
        if hit.point == ZERO {
            hit.point = nodes::centre(self.graph(), target);
        }
        self.send_up(target, hit);
    }

    /// The hits on `node` and on all that is under it. Call it in `after_physics`.
    pub fn hits_on(&mut self, node: Handle<Node>) -> impl Iterator<Item = Hit> + '_ {
        self.shared.signals.at(&self.scene.graph, node).filter_map(|signal| match signal {
            Signal::Hit(hit) => Some(hit),
            _ => None,
        })
    }

    /// Lets pawns use this node in this tick, if they can reach `volume`. Call it in `Phase::Controllers`.
    pub fn offer_use(&mut self, prompt: &str, volume: Volume) {
        self.shared.offers.add(Offer { thing: self.node, volume, prompt });
    }

    /// All that has been offered in this tick.
    pub fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        self.shared.offers.iter()
    }

    /// Has `pawn` use `thing`, wherever they are.
    pub fn use_thing(&mut self, thing: Handle<Node>, pawn: Handle<Node>) {
        self.shared.signals.send(thing, Signal::Use(pawn));
        self.send(Used { thing, pawn });
        self.record(EventKind::Use, Subject::Node(thing), pawn, nodes::pose(self.graph(), thing).position, ZERO);
    }

    /// The pawn that has used this node, if one has. Call it in `after_physics`.
    pub fn user(&mut self) -> Option<Handle<Node>> {
        self.users().next()
    }

    /// The same, where several may have in one tick.
    pub fn users(&mut self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.shared.signals.at(&self.scene.graph, self.node).filter_map(|signal| match signal {
            Signal::Use(pawn) => Some(pawn),
            _ => None,
        })
    }

    /// Tells `target` to go on or off: a door opens, and a `Mover` runs.
    pub fn switch(&mut self, target: Handle<Node>, is_on: bool) {
        self.shared.signals.send(target, Signal::Switch(is_on));
        self.send(Switched { target, by: self.node, is_on });
    }

    /// Whether this node has been switched on or off, if either. Call it in `after_physics`.
    pub fn switched(&mut self) -> Option<bool> {
        let ways = self.shared.signals.at(&self.scene.graph, self.node).filter_map(|signal| match signal {
            Signal::Switch(is_on) => Some(is_on),
            _ => None,
        });
        ways.last()
    }

    /// Makes a noise for `Senses` to hear, as each shot does. `maker` may be unset.
    pub fn make_noise(&mut self, maker: Handle<Node>, point: Vec3) {
        self.shared.signals.send(Handle::NONE, Signal::Noise(Noise { maker, point }));
    }

    /// All the noises of this tick. Call it in `after_physics`.
    pub fn noises(&self) -> impl Iterator<Item = Noise> + '_ {
        self.shared.signals.noises()
    }
}
