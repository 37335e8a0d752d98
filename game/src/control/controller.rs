use super::{command::Order, member::Member, pawn_at, pawn_at_mut, Command, Cursor, Outlook, Pawn};
use crate::{
    engine::*,
    input::{Device, Intent},
    nodes,
    script::{subscribe_to_all, Check, Gizmos, Live, Part, Phase, Possess, Runs, Setting, Tick},
    view::{View, ViewOffer},
};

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
    pub(super) live: Live<State>,
    /// Unlike its state, this is in a clone too.
    #[reflect(hidden)]
    #[visit(skip)]
    own_node: Handle<Node>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub pawn: Handle<Node>,
    pub history: Vec<Handle<Node>>,
    /// Its pawn's place in the order, to find the next when that pawn is gone.
    pub place: u32,
    pub request: Option<Handle<Node>>,
    pub next: Option<Order>,
    /// The person who plays it, if anyone does, counted from 0.
    player: Option<u32>,
    device: Option<Device>,
    /// What was added for that person, and goes when they do.
    is_added: bool,
    added_pawn: Handle<Node>,
    /// Added for others, who left while this player had them.
    inherited: Vec<Handle<Node>>,
    /// Who has it in a game over a network.
    pub member: Option<Member>,
    /// It only holds the rules, as the first does on a server with no player of its own.
    pub is_vacant: bool,
    is_suspended: bool,
    pub cursor: Option<Cursor>,
    pub view: Option<View>,
    outlook: Outlook,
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

    /// Has its player look through a Camera node or a pawn's eyes, as for a cutscene, whatever zone they are in.
    /// The view takes `blend_time` seconds to get there, and as long to come back. They keep their pawn and their input.
    pub fn take_view(&mut self, camera: Handle<Node>, blend_time: f32) {
        self.live.outlook.cutscene = Some(ViewOffer::new(camera, blend_time.max(0.0)));
    }

    /// Ends that. So does removing the camera.
    pub fn give_view_back(&mut self) {
        self.live.outlook.cutscene = None;
    }

    /// The camera that its player looks through in place of their pawn's, if any.
    pub fn camera(&self) -> Handle<Node> {
        self.live.outlook.camera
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

    /// The number of the player who has it, from 1, if anyone does.
    pub fn player_number(&self) -> Option<u32> {
        self.live.member.as_ref().map(|member| member.number).or(self.live.player.map(|index| index + 1))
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

    /// As much of a command as the player may do. `None` while input is suspended.
    pub(crate) fn allowed(&self, command: Command) -> Option<Command> {
        (!self.live.is_suspended).then_some(Command { reset: command.reset && *self.allow_reset, ..command })
    }

    /// Passes on to its pawn as much of what it was told as the player may do.
    pub(super) fn hand_over(&mut self, tick: &mut Tick) {
        let Some(order) = self.live.next.take() else { return };
        let allowed = match order {
            Order::Command(command) if command.pawn.is_some() && command.pawn != self.pawn() => Order::default(),
            Order::Command(command) => self.allowed(command).map(Order::Command).unwrap_or_default(),
            Order::Intent(_) if self.live.is_suspended => Order::default(),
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

    /// `None` until it has seen anything.
    pub(crate) fn last_view(&self) -> Option<View> {
        self.live.view
    }

    pub(crate) fn outlook(&self) -> &Outlook {
        &self.live.outlook
    }

    pub(crate) fn outlook_mut(&mut self) -> &mut Outlook {
        &mut self.live.outlook
    }

    pub(crate) fn set_view(&mut self, view: Option<View>) {
        self.live.view = view;
    }
}

impl ScriptTrait for PlayerController {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        subscribe_to_all(ctx);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if let Some(request) = message.downcast_ref::<Possess>() {
            if request.controller == ctx.handle || (request.controller.is_none() && self.player_number() == Some(1)) {
                self.possess(request.pawn);
            }
        }
        Ok(())
    }
}

impl Part for PlayerController {
    const PHASE: Phase = Phase::Players;
    const RUNS: Runs = Runs::OnServer;

    fn start(&mut self, tick: &mut Tick) {
        self.own_node = tick.node;
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.live.is_vacant {
            return self.leave(tick);
        }
        self.keep_a_pawn(tick);
    }

    fn check(&self, check: &mut Check) {
        let is_pawn = |node: &Node| node.try_get_script_component::<Pawn>().is_some();
        check.optional_node("start_pawn", *self.start_pawn, "a pawn, or clear the field", is_pawn);
        let graph = check.graph;
        for (pawn, node) in graph.pair_iter().filter(|(_, node)| is_pawn(node)) {
            let name = node.name();
            let floor = *self.kill_height;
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
