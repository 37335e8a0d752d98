use pawnkit::prelude::*;

/// The thrusts that a script gives to the [`Thruster`](pawnkit::parts::Thruster)s under it, in place of their `strength`.
/// Embed it as `#[component(include)] #[reflect(hidden)] throttle: Live<Throttle>`.
#[derive(Clone, Debug, Default, Visit)]
pub struct Throttle {
    levers: Vec<Lever>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct Lever {
    thruster: Handle<Node>,
    newtons: f32,
}

impl Throttle {
    /// Has the thruster on each of these nodes push with so many N. Any other goes back to its `strength`.
    pub fn set(&mut self, thrusts: impl IntoIterator<Item = (Handle<Node>, f32)>) {
        self.levers.clear();
        self.levers.extend(thrusts.into_iter().map(|(thruster, newtons)| Lever { thruster, newtons }));
    }

    /// What it gives the thruster on this node, in N.
    pub fn thrust_of(&self, thruster: Handle<Node>) -> Option<f32> {
        self.levers.iter().rfind(|lever| lever.thruster == thruster).map(|lever| lever.newtons)
    }
}
