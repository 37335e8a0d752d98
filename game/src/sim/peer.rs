use super::Simulation;

/// The network's part in a tick, in the order in which it is called.
pub(crate) trait Peer {
    /// Before anything else.
    fn open_tick(&mut self, _: &mut Simulation) {}
    /// Once this machine's players have given their commands.
    fn give_commands(&mut self, _: &mut Simulation) {}
    /// Once weapons have fired, and before what moves is forecast.
    fn before_forecast(&mut self, _: &mut Simulation) {}
    /// After that, and before shots fly.
    fn before_shots(&mut self, _: &mut Simulation) {}
    /// Once physics has moved its bodies.
    fn after_step(&mut self, _: &mut Simulation) {}
    /// Once pawns have ridden their platforms.
    fn after_pawns(&mut self, _: &mut Simulation) {}
    /// Once all has been simulated, and before it is shown.
    fn close_tick(&mut self, _: &mut Simulation) {}
    /// Once it has been shown.
    fn after_showing(&mut self, _: &mut Simulation) {}
}

/// A game that is not shared.
impl Peer for () {}
