//! Where things were in the last few ticks, so that a server can judge a shot against what its shooter saw.

use super::{distance::to_parry, solid::Solid, span::Span, Hindsight, Solids};
use crate::engine::*;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
};

impl Solid {
    /// Its forecast for the tick that is seen.
    pub(super) fn ahead_in(&self, hindsight: Hindsight) -> Span {
        if hindsight.ticks == 0 || self.lineage.contains(&hindsight.own) {
            return self.travel.ahead;
        }
        self.past.get(hindsight.ticks).or(self.past.back()).copied().unwrap_or(self.travel.ahead)
    }
}

impl Solids {
    /// Call it after each forecast, to keep those of so many earlier ticks.
    pub(crate) fn remember(&mut self, ticks: usize) {
        for &slot in &self.movers {
            let Some(solid) = &mut self.solids[slot] else { continue };
            let ahead = solid.travel.ahead;
            let has_stood = solid.past.iter().all(|span| span.from == ahead.to) && ahead.is_still();
            solid.past.truncate(if has_stood { 0 } else { ticks });
            solid.past.push_front(ahead);
            if !has_stood {
                let places = solid.past.iter().flat_map(|span| [span.from.position, span.to.position]).map(to_parry);
                let bounds = solid.bounds();
                let reach: Vector = bounds.mins.abs().max(bounds.maxs.abs());
                self.moving.put(slot, Aabb::from_points(places).loosened(reach.length()));
                self.is_anything_moving = true;
            }
        }
        self.settle();
    }

    /// Says how the player of each of these pawns sees the world. Any other shooter sees the present.
    pub(crate) fn set_hindsights(&mut self, all: impl Iterator<Item = (Handle<Node>, Hindsight)>) {
        self.hindsights.clear();
        self.hindsights.extend(all);
    }

    #[inline]
    pub(crate) fn hindsight_of(&self, shooter: Handle<Node>) -> Hindsight {
        self.hindsights.get(&shooter).copied().unwrap_or_default()
    }

    /// Takes in a body that a replay has moved, as if a step of physics had.
    pub(crate) fn retrace(&mut self, graph: &Graph, body: Handle<Node>) {
        for &collider in graph[body].children() {
            let Some((slot, from)) = self.slots.get(&collider).copied().zip(self.solid(collider).map(|it| it.pose))
            else {
                continue;
            };
            self.update(graph, slot);
            let Some(solid) = self.solids[slot].as_mut().filter(|solid| solid.is_moving()) else { continue };
            solid.travel.last = Span { from, to: solid.pose };
            solid.travel.was_teleported = false;
            self.moving.put(slot, solid.travel.last.bounds(&solid.bounds()));
        }
        self.settle();
    }
}
