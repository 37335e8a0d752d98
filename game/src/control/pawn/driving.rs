use super::{Handling, Pawn};
use crate::{
    control::{command::Order, Command},
    engine::*,
    input::{Hint, Intent},
};

/// Who drives it, and how.
impl Pawn {
    /// Says how it handles, and which actions it answers to. Call it in `start`.
    pub fn declare(&mut self, handling: Handling, hints: &'static [Hint]) {
        self.driving.handling = handling;
        self.driving.hints = hints;
    }

    /// How it has declared that it handles.
    pub fn handling(&self) -> Handling {
        self.driving.handling
    }

    /// The actions that it has declared.
    pub fn hints(&self) -> &'static [Hint] {
        self.driving.hints
    }

    /// What its controller wants in this tick. Neutral if it has none.
    pub fn intent(&self) -> &Intent {
        &self.driving.command.intent
    }

    /// The whole command of this tick, whoever gave it. While it rests, that of the last tick in which it did not.
    pub fn command(&self) -> &Command {
        &self.driving.command
    }

    /// Drives it for its next tick. A player who possesses it overrules this.
    pub fn drive(&mut self, intent: Intent) {
        if !self.is_possessed() {
            self.driving.next = Some(Order::Intent(intent));
        }
    }

    /// The same with a whole command, which also says where to look and what to aim at.
    pub fn send(&mut self, command: Command) {
        if !self.is_possessed() {
            self.driving.next = Some(Order::Command(command));
        }
    }

    /// Whether a player, an autopilot or a script drove it in this tick.
    pub fn is_driven(&self) -> bool {
        self.driving.was_driven
    }

    /// Whether it has died, and is not yet back.
    pub fn is_dead(&self) -> bool {
        self.driving.is_dead
    }

    /// While it is dead it takes no input, whoever gives it. A `Health` under it sets this.
    pub fn set_dead(&mut self, is_dead: bool) {
        self.driving.is_dead = is_dead;
        self.disturb();
    }

    /// Whether a player has it.
    pub fn is_possessed(&self) -> bool {
        self.driving.controller.is_some()
    }

    /// The node of the `PlayerController` that has it, if one does.
    pub fn controller(&self) -> Handle<Node> {
        self.driving.controller
    }

    pub(in crate::control) fn set_controller(&mut self, controller: Handle<Node>) {
        self.driving.controller = controller;
        self.driving.next = None;
    }

    /// A rider only looks about.
    pub(in crate::control) fn drop_intent(&mut self) {
        self.driving.command.intent = Intent::default();
    }

    pub(in crate::control) fn next_order(&mut self) -> &mut Option<Order> {
        &mut self.driving.next
    }

    /// Gives it a command for its next tick, whoever has it.
    pub(crate) fn be_told(&mut self, command: Option<Command>) {
        self.driving.next = command.map(Order::Command);
    }

    pub(in crate::control) fn command_of(&self, order: Order) -> Command {
        match order {
            Order::Command(command) => command.sane(),
            Order::Intent(intent) => {
                let intent = intent.sane();
                Command { aspect: self.command().aspect, ..Command::new(intent, self.looked(intent.look)) }
            }
        }
    }

    /// Makes what it was told the command of tick `number`, and looks where that says.
    pub(in crate::control) fn take_command(&mut self, node: Handle<Node>, number: u64, dt: f32) {
        let order = self.driving.next.take().filter(|_| !self.driving.is_dead);
        let command = self.command_of(order.unwrap_or_default());
        self.look_as_told(&command, dt);
        if command.reset {
            self.reset();
        }
        self.driving.was_driven = order.is_some();
        self.driving.command = Command { tick: number, pawn: node, control_rotation: self.looking.control, ..command };
    }
}
