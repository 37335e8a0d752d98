use super::{pawn_at, pawn_at_mut, Cursor, Swing, View};
use crate::{
    engine::*,
    input::Intent,
    math::{smoothstep, wrap_degrees, Angles, ZERO},
    nodes,
    script::{
        subscribe_to_all, Check, EventKind, Gizmos, Live, Part, Party, Phase, Possess, PossessRefused, Possessed,
        Setting, Tick,
    },
};

/// How many former pawns it remembers, to go back to.
const HISTORY: usize = 16;

/// The player's soul: it turns input into an intent and hands that to the pawn it possesses.
/// A level without one gets one. The first in a level has the keyboard and the window.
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
    /// Whether the HUD is drawn.
    #[default(true.into())]
    pub show_hud: Setting<bool>,
    #[reflect(hidden)]
    pub(super) live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct State {
    pub pawn: Handle<Node>,
    history: Vec<Handle<Node>>,
    /// Its pawn's place in the order, to find the next when that pawn is gone.
    place: u32,
    request: Option<Handle<Node>>,
    pub has_keyboard: bool,
    pub has_switched: bool,
    pub is_suspended: bool,
    cursor: Option<Cursor>,
    pub view: Option<View>,
    /// The view of the tick before, to draw between the two.
    pub view_before: Option<View>,
    blend: Option<Blend>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Blend {
    from: View,
    seconds: f32,
    /// Kept continuous, so a target that passes the half turn does not make the view jump.
    yaw_to_go: f32,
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

    /// Hands its pawn an intent for the next tick. For a controller that does not have the keyboard.
    pub fn drive(&self, graph: &mut Graph, intent: Intent) {
        if let Some(pawn) = pawn_at_mut(graph, self.pawn()) {
            pawn.live.next_intent = Some(intent);
        }
    }

    pub(crate) fn cursor(&self, graph: &Graph) -> Cursor {
        self.live.cursor.or(pawn_at(graph, self.pawn()).map(|pawn| *pawn.cursor)).unwrap_or(Cursor::Free)
    }

    pub(crate) fn set_has_keyboard(&mut self, has_keyboard: bool) {
        self.live.has_keyboard = has_keyboard;
    }

    pub(crate) fn is_blending(&self) -> bool {
        self.live.blend.is_some()
    }

    /// The view `share` of the way from the tick before to the last one.
    pub(crate) fn view_between(&self, share: f32) -> View {
        let (before, now) = (self.live.view_before.unwrap_or(self.view()), self.view());
        before.towards(&now, share, before.pose.towards(&now.pose, share).rotation)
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
            (taken.live.controller, taken.live.next_intent) = (controller, None);
        }
        let live = &mut *self.live;
        live.history.retain(|&old| old != pawn);
        (live.pawn, live.has_switched) = (pawn, true);
        live.blend = live.view.map(|from| Blend { from, ..Blend::default() });
        let previous = live.history.last().copied().unwrap_or(previous);
        tick.send(Possessed { controller, pawn, previous });
        tick.note(EventKind::Possess, Party::Node(pawn), previous, nodes::pose(tick.graph(), pawn).position, ZERO);
    }

    /// The same, and its view is there at once.
    pub(crate) fn cut_to(&mut self, tick: &mut Tick, pawn: Handle<Node>) {
        self.take(tick, pawn);
        self.live.blend = None;
        self.live.view = None;
    }

    /// The pawns that the player can switch to, in order.
    pub(crate) fn choices<'a>(&'a self, tick: &'a Tick) -> impl DoubleEndedIterator<Item = Handle<Node>> + Clone + 'a {
        tick.pawns().iter().copied().filter(|&pawn| self.can_choose(tick, pawn))
    }

    pub(super) fn can_choose(&self, tick: &Tick, pawn: Handle<Node>) -> bool {
        pawn_at(tick.graph(), pawn).is_some_and(|pawn| *pawn.selectable) && self.can_take(tick, pawn)
    }

    /// Ends a tick of `dt`: moves the view to the pawn's, or on through a blend. Returns the tick's mouse look.
    /// `widening` is the player's choice of field of view, which a pawn with a free cursor ignores.
    pub(crate) fn follow(&mut self, tick: &Tick, dt: f32, looked_from: Option<Angles>, widening: f32) -> Option<Swing> {
        let pawn = pawn_at(tick.graph(), self.pawn())?;
        let (mut target, live) = (pawn.live.view?, &mut *self.live);
        if widening != 1.0 && *pawn.cursor == Cursor::Locked {
            target.fov = 2.0 * (target.half_height() * widening).atan().to_degrees();
        }
        live.view_before = live.view;
        live.view = Some(target);
        if let Some(blend) = &mut live.blend {
            blend.seconds += dt;
            if blend.seconds < *self.blend_time {
                let (from, to, share) =
                    (blend.from.pose.angles(), target.pose.angles(), smoothstep(blend.seconds / *self.blend_time));
                blend.yaw_to_go += wrap_degrees(to.yaw - from.yaw - blend.yaw_to_go);
                let angles = Angles { yaw: from.yaw + blend.yaw_to_go * share, ..from.towards(to, share) };
                live.view = Some(blend.from.towards(&target, share, angles.rotation()));
                return None;
            }
            let is_cut = blend.seconds <= dt;
            live.view_before = live.view_before.filter(|_| !is_cut);
            live.blend = None;
            return None;
        }
        if pawn.was_teleported() {
            live.view_before = None;
        }
        // Mouse look was drawn as it arrived, so it must not be drawn again between the ticks.
        let (from, before) = (looked_from?, live.view_before.as_mut()?);
        let pivot = pawn.pivot(tick.graph(), live.pawn)? - pawn.velocity() * dt;
        let look = pawn.intent().look;
        let to = Angles::new(from.yaw + look.x, pawn.control_rotation().pitch, from.roll);
        let swing = Swing::between(pivot, from, if *pawn.limit_yaw { pawn.control_rotation() } else { to });
        before.pose = swing.apply(before.pose);
        Some(swing)
    }

    fn can_take(&self, tick: &Tick, node: Handle<Node>) -> bool {
        let graph = tick.graph();
        let is_anothers = |holder: Handle<Node>| {
            let other = graph
                .try_get_script_of::<Self>(holder)
                .ok()
                .filter(|_| holder != tick.node && nodes::is_live(graph, holder));
            other.is_some_and(|other| other.pawn() == node)
        };
        pawn_at(graph, node).is_some_and(|pawn| !is_anothers(pawn.controller())) && nodes::is_live(graph, node)
    }

    fn leave(&mut self, tick: &mut Tick) {
        let left = std::mem::take(&mut self.live.pawn);
        if let Some(pawn) = pawn_at_mut(&mut tick.scene.graph, left).filter(|pawn| pawn.controller() == tick.node) {
            (pawn.live.controller, pawn.live.next_intent) = (Handle::NONE, None);
        }
        if left.is_some() {
            if self.live.history.len() == HISTORY {
                self.live.history.remove(0);
            }
            self.live.history.push(left);
        }
    }

    fn first_choice(&self, tick: &Tick) -> Option<Handle<Node>> {
        let start = Some(*self.start_pawn).filter(|&pawn| self.can_take(tick, pawn));
        let is_first = |&pawn: &Handle<Node>| pawn_at(tick.graph(), pawn).is_some_and(|pawn| *pawn.auto_possess);
        let eager = || tick.pawns().iter().copied().filter(is_first).find(|&pawn| self.can_take(tick, pawn));
        start.or_else(|| eager().or_else(|| self.choices(tick).next()).filter(|_| self.live.has_keyboard))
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
            if request.controller == ctx.handle || (request.controller.is_none() && self.live.has_keyboard) {
                self.possess(request.pawn);
            }
        }
        Ok(())
    }
}

impl Part for PlayerController {
    const PHASE: Phase = Phase::Players;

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
        let place = self.live.place as usize;
        if tick.pawns().get(place) != Some(&self.pawn()) {
            self.live.place = tick.pawns().iter().position(|&pawn| pawn == self.pawn()).unwrap_or(place) as u32;
        }
    }

    fn check(&self, check: &mut Check) {
        let is_pawn = |node: &Node| node.try_get_script_component::<super::Pawn>().is_some();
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

    fn editors(editors: &fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer) {
        super::Pawn::editors(editors);
    }
}
