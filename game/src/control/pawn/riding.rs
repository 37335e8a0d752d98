use super::{state::Riding, Pawn};
use crate::engine::*;

/// Riding in a seat.
impl Pawn {
    /// The seat that it is in. Unset if it is in none.
    pub fn seat(&self) -> Handle<Node> {
        self.riding.ride.map_or(Handle::NONE, |ride| ride.seat)
    }

    /// The pawn that it drives from that seat. Unset for a passenger.
    pub fn vehicle(&self) -> Handle<Node> {
        self.riding.ride.map_or(Handle::NONE, |ride| ride.vehicle)
    }

    /// The whole of what carries it: for a gunner, the truck that the turret is on.
    pub fn carrier(&self) -> Handle<Node> {
        self.riding.ride.map_or(Handle::NONE, |ride| ride.carrier)
    }

    /// Has it get out after the next step of physics, as `use` does. With no room it stays in.
    pub fn get_out(&mut self) {
        self.riding.ride.iter_mut().for_each(|ride| ride.wants_out = true);
    }

    /// Keeps other players from choosing this vehicle while a player's `driver` is about to get in. Unset ends that.
    pub fn wait_for(&mut self, driver: Handle<Node>) {
        self.riding.awaited = driver;
    }

    /// Whether this collider is disabled only because it is seated.
    pub(crate) fn has_stowed(&self, collider: Handle<Node>) -> bool {
        self.riding.colliders.contains(&collider)
    }

    /// Has the player of its vehicle get it back when it gets out.
    pub(in crate::control) fn be_playable(&mut self) {
        self.riding.ride.iter_mut().for_each(|ride| ride.is_playable = true);
    }

    pub(in crate::control) fn riding(&self) -> &Riding {
        &self.riding
    }

    pub(in crate::control) fn riding_mut(&mut self) -> &mut Riding {
        &mut self.riding
    }
}
