use super::{command::Order, pawn_at, pawn_at_mut, Command, Cursor, Pawn, View};
use crate::{
    engine::*,
    input::{Device, Intent},
    math::ZERO,
    nodes,
    script::{
        subscribe_to_all, Check, EventKind, Gizmos, Live, Part, Phase, Possess, PossessRefused, Possessed, Setting,
        Subject, Tick,
    },
};

/// How many former pawns it remembers, to go back to.
const HISTORY: usize = 16;

/// The player's soul: it takes a command in each tick, and hands that to the pawn it possesses.
/// A level without one gets one. The first in a level is the first player's, and further players get copies of it.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "2e9b6d41-0c7f-4a85-b3d2-91f5a8c7e604")]
#[visit(optional)]
pub struct PlayerController {
    /// The first pawn. Unset, it is the first with `auto_possess`, else the first in order.
    pub start_pawn: Setting<Handle<Node>>,
    /// Seconds that the view takes to reach a new pawn. 0 cuts.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(0.6.into())]
    pub blend_time: Setting<f32>,
    /// A pawn that falls below this height, in m, goes back to its reset point.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0)]
    #[default((-100.0).into())]
    pub kill_height: Setting<f32>,
    /// Whether the player can change pawn, and drop new ones. Scripts always can.
    #[default(true.into())]
    pub allow_switching: Setting<bool>,
    /// Whether the player can put a pawn back at its reset point.
    #[default(true.into())]
    pub allow_reset: Setting<bool>,
    /// Whether the player can save and load the game, by the keys and the menu. Scripts always can.
    #[default(true.into())]
    pub allow_saving: Setting<bool>,
    /// Whether a pad that no one has joins with Start, in a game that lets players join.
    #[default(true.into())]
    pub allow_joining: Setting<bool>,
    /// Whether the HUD is drawn.
    #[default(true.into())]
    pub show_hud: Setting<bool>,
    #[reflect(hidden)]
    live: Live<State>,
    /// Unlike its state, this is in a clone too.
    #[reflect(hidden)]
    #[visit(skip)]
    own_node: Handle<Node>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    pawn: Handle<Node>,
    history: Vec<Handle<Node>>,
    /// Its pawn's place in the order, to find the next when that pawn is gone.
    place: u32,
    request: Option<Handle<Node>>,
    next: Option<Order>,
    /// The person who plays it, if anyone does, counted from 0.
    player: Option<u32>,
    device: Option<Device>,
    /// What was added for that person, and goes when they do.
    is_added: bool,
    added_pawn: Handle<Node>,
    /// Added for others, who left while this player had them.
    inherited: Vec<Handle<Node>>,
    is_suspended: bool,
    cursor: Option<Cursor>,
    view: Option<View>,
}

impl PlayerController {
    /// The pawn that it has.
    pub fn pawn(&self) -> Handle<Node> {
        self.live.pawn
    }

    /// Asks for a pawn. It is taken in the next tick, or a `PossessRefused` is sent.
    pub fn possess(&mut self, pawn: Handle<Node>) {
        self.live.request = Some(pawn);
    }

    /// While input is suspended the pawn gets a neutral intent, and the player cannot switch or reset.
    pub fn suspend_input(&mut self, is_suspended: bool) {
        self.live.is_suspended = is_suspended;
    }

    /// Overrules the pawn's cursor mode. `None` gives it back.
    pub fn set_cursor(&mut self, cursor: Option<Cursor>) {
        self.live.cursor = cursor;
    }

    /// What it saw at the end of the last tick.
    pub fn view(&self) -> View {
        self.live.view.unwrap_or_default()
    }

    /// Makes it a further player's, who plays with this device alone and takes a free pawn. `None` ends that.
    /// The first player has every device that no other has claimed.
    pub fn claim_device(&mut self, device: Option<Device>) {
        self.live.device = device;
    }

    /// The device that it has claimed.
    pub fn device(&self) -> Option<Device> {
        self.live.device
    }

    /// The number of the player who has it, from 1 to 4, if anyone does.
    pub fn player_number(&self) -> Option<u32> {
        self.live.player.map(|index| index + 1)
    }

    /// Drives its pawn for the next tick, in place of any keyboard or pad.
    pub fn feed(&mut self, intent: Intent) {
        self.live.next = Some(Order::Intent(intent));
    }

    /// The same with a whole command, as from a recording or a network.
    pub fn send(&mut self, command: Command) {
        self.live.next = Some(Order::Command(command));
    }

    /// The same as [`Self::feed`], for a controller that is out of the graph, or a clone of one that is in it.
    pub fn drive(&self, graph: &mut Graph, intent: Intent) {
        let original = graph.try_get_script_of::<Self>(self.own_node).ok().filter(|_| self.pawn().is_none());
        let pawn = original.unwrap_or(self).pawn();
        if let Some(pawn) = pawn_at_mut(graph, pawn) {
            *pawn.next_order() = Some(Order::Intent(intent));
        }
    }

    /// The command from its player's devices, which counts unless a script has given one.
    pub(crate) fn offer(&mut self, command: Command) {
        self.live.next.get_or_insert(Order::Command(command));
    }

    /// Passes on to its pawn as much of what it was told as the player may do.
    pub(super) fn hand_over(&mut self, tick: &mut Tick) {
        let Some(order) = self.live.next.take() else { return };
        let allowed = match order {
            _ if self.live.is_suspended => Order::default(),
            Order::Command(command) if command.pawn.is_some() && command.pawn != self.pawn() => Order::default(),
            Order::Command(command) => Order::Command(Command { reset: command.reset && *self.allow_reset, ..command }),
            Order::Intent(_) => order,
        };
        if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, self.pawn()) {
            pawn.next_order().get_or_insert(allowed);
        }
    }

    pub(crate) fn cursor(&self, graph: &Graph) -> Cursor {
        self.live.cursor.or(pawn_at(graph, self.pawn()).map(|pawn| *pawn.cursor)).unwrap_or(Cursor::Free)
    }

    pub(crate) fn player(&self) -> Option<u32> {
        self.live.player
    }

    pub(crate) fn set_player(&mut self, place: Option<u32>) {
        self.live.player = place;
    }

    /// One for a further player, with the same rules.
    pub(crate) fn companion(&self) -> Self {
        let mut companion = Self { start_pawn: Setting::default(), own_node: Handle::NONE, ..self.clone() };
        companion.live.is_added = true;
        companion
    }

    pub(crate) fn is_added(&self) -> bool {
        self.live.is_added
    }

    pub(crate) fn added_pawn(&self) -> Handle<Node> {
        self.live.added_pawn
    }

    pub(crate) fn set_added_pawn(&mut self, pawn: Handle<Node>) {
        self.live.added_pawn = pawn;
    }

    pub(crate) fn inherit(&mut self, pawn: Handle<Node>) {
        self.live.inherited.push(pawn);
    }

    /// The pawns that go when its player does.
    pub(crate) fn estate(&self) -> Vec<Handle<Node>> {
        [self.live.added_pawn].iter().chain(&self.live.inherited).copied().filter(|pawn| pawn.is_some()).collect()
    }

    pub(crate) fn is_suspended(&self) -> bool {
        self.live.is_suspended
    }

    pub(crate) fn may_switch(&self) -> bool {
        *self.allow_switching && !self.live.is_suspended
    }

    pub(crate) fn may_save(&self, tick: &Tick) -> bool {
        *self.allow_saving && tick.shared.whereabouts.can_save
    }

    /// Whether it has no pawn, and none that it has asked for, has had before or is meant to begin with.
    /// `tick.node` is the controller's.
    pub(crate) fn needs_start(&self, tick: &Tick) -> bool {
        let has_choice = self.live.request.into_iter().chain([self.pawn()]).any(|pawn| self.can_take(tick, pawn));
        let has_former = || self.live.history.iter().any(|&pawn| self.can_choose(tick, pawn));
        let is_new = self.pawn().is_none() && self.live.history.is_empty();
        let is_provided = has_choice || has_former() || (is_new && self.meant_pawn(tick).is_some());
        self.live.player.is_some() && !is_provided
    }

    /// `None` until it has seen anything.
    pub(crate) fn last_view(&self) -> Option<View> {
        self.live.view
    }

    pub(crate) fn set_view(&mut self, view: Option<View>) {
        self.live.view = view;
    }

    /// Takes a pawn now, if it can. `tick.node` is the controller's.
    pub(crate) fn take(&mut self, tick: &mut Tick, pawn: Handle<Node>) {
        let (controller, previous) = (tick.node, self.pawn());
        if !self.can_take(tick, pawn) {
            return tick.send(PossessRefused { controller, pawn });
        }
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
        pawn_at(tick.graph(), pawn).is_some_and(|pawn| *pawn.selectable) && self.can_take(tick, pawn)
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
        pawn_at(graph, node).is_some_and(|pawn| !is_anothers(pawn.controller())) && nodes::is_live(graph, node)
    }

    fn take_pawn_of_command(&mut self, tick: &mut Tick) {
        let Some(Order::Command(Command { pawn, .. })) = self.live.next else { return };
        if pawn.is_none() || pawn == self.pawn() {
            return;
        }
        if self.may_switch() && self.can_choose(tick, pawn) {
            self.take(tick, pawn);
        } else {
            tick.send(PossessRefused { controller: tick.node, pawn });
        }
    }

    fn leave(&mut self, tick: &mut Tick) {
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
        start.or_else(|| eager().filter(|_| self.live.player.is_some()))
    }

    fn first_choice(&self, tick: &Tick) -> Option<Handle<Node>> {
        self.meant_pawn(tick).or_else(|| self.choices(tick).next().filter(|_| self.live.player.is_some()))
    }

    fn replacement(&self, tick: &Tick) -> Option<Handle<Node>> {
        let before = self.live.history.iter().rev().copied().find(|&pawn| self.can_choose(tick, pawn));
        let (earlier, later) = tick.pawns().split_at((self.live.place as usize).min(tick.pawns().len()));
        before.or_else(|| later.iter().chain(earlier).copied().find(|&pawn| self.can_choose(tick, pawn)))
    }
}

impl ScriptTrait for PlayerController {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        subscribe_to_all(ctx);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if let Some(request) = message.downcast_ref::<Possess>() {
            if request.controller == ctx.handle || (request.controller.is_none() && self.live.player == Some(0)) {
                self.possess(request.pawn);
            }
        }
        Ok(())
    }
}

impl Part for PlayerController {
    const PHASE: Phase = Phase::Players;

    fn start(&mut self, tick: &mut Tick) {
        self.own_node = tick.node;
    }

    fn tick(&mut self, tick: &mut Tick) {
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
        let place = self.live.place as usize;
        if tick.pawns().get(place) != Some(&self.pawn()) {
            self.live.place = tick.pawns().iter().position(|&pawn| pawn == self.pawn()).unwrap_or(place) as u32;
        }
    }

    fn check(&self, check: &mut Check) {
        let is_pawn = |node: &Node| node.try_get_script_component::<Pawn>().is_some();
        check.optional_node("start_pawn", *self.start_pawn, "a pawn, or clear the field", is_pawn);
        let graph = check.graph;
        for (pawn, node) in graph.pair_iter().filter(|(_, node)| is_pawn(node)) {
            let (name, floor) = (node.name(), *self.kill_height);
            let is_above = nodes::pose(graph, pawn).position.y >= floor;
            check.require(is_above, format_args!("\"{name}\" is placed below `kill_height` ({floor} m), so a fall never resets it. Lower `kill_height`."));
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.link(*self.start_pawn);
    }

    fn editors(editors: &Editors) {
        Pawn::editors(editors);
    }
}
