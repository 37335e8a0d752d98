use super::{compass::Compass, finger::Finger, house::HouseRules};
use crate::{
    camera::{Viewport, Watcher},
    control::{pawn_at, Cursor, PlayerController},
    engine::*,
    input::{Action, Device, Devices, InputQueue, KeyShare, Layout, Pads},
    level::Dropper,
    math::{Angles, Vec2},
    script::Tick,
    ui::{Canvas, Menu, Settings},
};

/// One person at this machine.
#[derive(Default, Visit)]
#[visit(optional)]
pub(crate) struct LocalPlayer {
    /// From 0. It stays theirs when another leaves.
    pub index: u32,
    /// Unset until they have one in this scene.
    pub controller: Handle<Node>,
    /// The first player has none of their own, but all that are left.
    pub(super) device: Option<Device>,
    /// What their controller was last given. A script that changes that has them leave.
    pub(super) claimed: Option<Device>,
    pub(super) is_unplugged: bool,
    /// Whether scripts have been told that they have joined.
    pub(super) is_announced: bool,
    /// Whether they have joined by a press since the last tick.
    pub(super) has_knocked: bool,
    pub viewport: Viewport,
    pub devices: Devices,
    pub menu: Menu,
    pub canvas: Canvas,
    pub dropper: Dropper,
    pub(super) compass: Compass,
    pub(super) shows_help: bool,
    /// In a game without the menu, the `menu` action frees the cursor until the next click.
    pub(super) is_cursor_freed: bool,
    /// The pawn that the keys that are down were pressed for.
    pub(super) keys_held_for: Handle<Node>,
    #[visit(skip)]
    pub queue: InputQueue,
    #[visit(skip)]
    pub(super) pads: Pads,
    #[visit(skip)]
    pub(super) fingers: Vec<Finger>,
    #[visit(skip)]
    pub settings: Settings,
    #[visit(skip)]
    pub(super) layout: Layout,
    /// The pawn that the layout is for.
    #[visit(skip)]
    pub(super) layout_for: Option<Handle<Node>>,
    /// The control rotation before this tick's look.
    #[visit(skip)]
    pub(super) looked_from: Option<Angles>,
}

impl LocalPlayer {
    /// What the cursor is doing now, whatever the pawn would like.
    pub fn cursor(&self, graph: &Graph, controller: &PlayerController) -> Cursor {
        if !self.devices.has_focus || self.menu.is_open || self.is_cursor_freed || self.viewport.is_touched {
            Cursor::Free
        } else if self.devices.is_down(&self.layout, Action::LOOK) {
            Cursor::Locked
        } else {
            controller.cursor(graph)
        }
    }

    /// The degrees of mouse look that have arrived since the last tick.
    pub fn pending_look(&self, graph: &Graph) -> Option<Vec2> {
        let controller = graph.try_get_script_of::<PlayerController>(self.controller).ok()?;
        let is_looking = self.cursor(graph, controller) == Cursor::Locked && !controller.is_suspended();
        let pawn = pawn_at(graph, controller.pawn()).filter(|_| is_looking)?;
        Some(self.settings.look.of_mouse(self.queue.motion(), pawn.present_look_scale()))
    }

    pub(super) fn set_window(&mut self, size: Vec2) {
        self.viewport.window = size.map(|side| side.max(1.0));
        self.devices.screen = self.viewport.size();
    }

    pub(super) fn watcher(&self) -> Watcher {
        let aspect = self.devices.screen.x / self.devices.screen.y;
        Watcher {
            widening: self.settings.widening(),
            shake: self.settings.shake,
            aspect,
            looked_from: self.looked_from,
        }
    }

    /// Brings the bindings up to date with the pawn.
    pub(super) fn fit_layout(&mut self, tick: &mut Tick, controller: &PlayerController, rules: &HouseRules) {
        if self.layout_for.replace(controller.pawn()) != Some(controller.pawn()) {
            let pawn = pawn_at(tick.graph(), controller.pawn());
            let name = pawn.map_or("", |pawn| pawn.bindings.as_str());
            let share = match self.device {
                None | Some(Device::Keyboard) => KeyShare::First,
                Some(Device::SecondKeys) => KeyShare::Second,
                Some(_) => KeyShare::Either,
            };
            self.canvas.digest = None;
            self.layout = Layout::sharing(&rules.bindings, &self.settings.bindings, name, share);
            if rules.avoids_browser_keys {
                self.layout.avoid_browser_keys(&rules.bindings);
            }
            self.layout.fit_to(pawn.map_or(&[], |pawn| pawn.hints()));
            self.settings.toggled_actions().for_each(|action| self.layout.make_toggle(action));
            rules.report_faults(tick, controller, &[controller.pawn()]);
        }
    }

    /// After a change of pawn, what is held needs a fresh press.
    pub(super) fn settle_switch(&mut self, controller: &PlayerController) {
        if std::mem::replace(&mut self.keys_held_for, controller.pawn()) != controller.pawn() {
            self.devices.require_fresh_presses();
            self.compass = Compass::default();
        }
    }

    pub(super) fn was_pressed(&self, action: Action) -> bool {
        self.devices.was_pressed(&self.layout, action)
    }
}
