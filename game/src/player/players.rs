use super::{
    house::HouseRules, local_player::LocalPlayer, pad_rack::PadRack, screen::NoticeBoard, situation::is_hinted_in_scene,
};
use crate::{
    camera::{Sight, Sights, Watcher},
    control::{PlayerController, View},
    engine::*,
    input::UnknownActions,
    level::Project,
    math::Vec2,
    script::Tick,
    ui::{Curtain, Digest, HouseSettings, Panel},
};
use fyrox::asset::manager::ResourceManager;
use fyrox_ui::UiContainer;

/// Everyone who plays at this machine.
#[derive(SmartDefault, Visit)]
#[visit(optional)]
pub(crate) struct LocalPlayers {
    /// Never empty, and in the order of their indices.
    #[default(vec![LocalPlayer::default()])]
    pub(super) list: Vec<LocalPlayer>,
    #[visit(skip)]
    pub rules: HouseRules,
    #[visit(skip)]
    pub board: NoticeBoard,
    #[visit(skip)]
    pub curtain: Option<Curtain>,
    #[visit(skip)]
    pub wants_quit: bool,
    /// Whether the game goes on at other machines, and so cannot be paused.
    #[visit(skip)]
    pub is_shared: bool,
    #[visit(skip)]
    pub(super) rack: PadRack,
    /// Whether both the game and the level let players join.
    #[visit(skip)]
    pub(super) is_open_to_joiners: bool,
    #[visit(skip)]
    pub(super) has_turned_one_away: bool,
    #[visit(skip)]
    pub(super) unknown_actions: UnknownActions,
}

impl LocalPlayers {
    pub fn first(&self) -> &LocalPlayer {
        &self.list[0]
    }

    /// Those who have a controller, in the order of the window's views.
    pub fn seated(&self) -> impl Iterator<Item = &LocalPlayer> {
        self.list.iter().filter(|player| player.controller.is_some())
    }

    pub fn is_pausing(&self) -> bool {
        !self.is_shared && self.list.iter().any(|player| player.menu.is_open)
    }

    pub fn set_window(&mut self, size: Vec2) {
        self.list.iter_mut().for_each(|player| player.set_window(size));
    }

    pub fn give_settings(&mut self, settings: HouseSettings) {
        self.list.iter_mut().for_each(|player| player.settings = settings.of(player.index).clone());
        self.rules.settings = settings;
        self.forget_layouts();
    }

    pub fn list_droppable_pawns(&mut self, resources: &ResourceManager) {
        self.list.iter_mut().for_each(|player| player.dropper.list(resources));
    }

    /// Returns what is wrong with them.
    pub fn load_bindings(&mut self, project: &Project) -> Vec<String> {
        self.forget_layouts();
        self.unknown_actions.tell_afresh();
        self.rules.load_bindings(project)
    }

    /// The pawns may name other bindings now.
    pub fn forget_layouts(&mut self) {
        self.list.iter_mut().for_each(|player| player.layout_for = None);
    }

    pub fn begin_level(&mut self) {
        self.forget_layouts();
        self.leave_seats();
        self.board.begin_level();
        self.unknown_actions.tell_afresh();
        self.close_menus();
        self.list.iter_mut().for_each(|player| player.keys_held_for = Handle::NONE);
    }

    pub fn close_menus(&mut self) {
        self.list.iter_mut().for_each(|player| player.menu.is_open = false);
    }

    /// What the player behind a controller adds to its view.
    pub fn watcher_of(&self, controller: Handle<Node>) -> Watcher {
        self.list.iter().find(|player| player.controller == controller).map(LocalPlayer::watcher).unwrap_or_default()
    }

    pub fn sights(&self, graph: &Graph) -> Sights {
        let mut sights = self.seated().map(|player| Sight {
            controller: player.controller,
            viewport: player.viewport,
            look: player.pending_look(graph).unwrap_or_default(),
        });
        std::array::from_fn(|_| sights.next())
    }

    pub fn end_tick(&mut self, tick: &mut Tick) {
        self.list.iter_mut().for_each(|player| player.looked_from = None);
        let faults = self.unknown_actions.review(&self.list[0].layout, |action| is_hinted_in_scene(tick, action));
        faults.into_iter().for_each(|fault| tick.report(fault));
    }

    /// Brings the HUD and the menus up to date, for a frame that has these views.
    pub fn paint(&mut self, tick: &mut Tick, views: &[Option<View>], uis: &mut UiContainer) {
        let mut views = views.iter();
        for place in 0..self.list.len() {
            let LocalPlayer { index, controller, .. } = self.list[place];
            let Some(&Some(view)) = controller.is_some().then(|| views.next()).flatten() else { continue };
            let digest = self.digest(tick, place);
            if !self.list[place].canvas.is_up_to_date(uis, digest) {
                let panels = self.panels(tick, index, Some(view));
                let player = &mut self.list[place];
                player.canvas.show(uis, player.viewport, panels);
                player.canvas.digest = digest;
            }
        }
    }

    /// It changes whenever that player's panels would. `None` if they may change in any frame.
    fn digest(&mut self, tick: &mut Tick, place: usize) -> Option<u64> {
        let player = Some(&self.list[place]).filter(|_| self.curtain.is_none())?;
        let mut digest = Digest::default();
        digest.add(self.board.shown(tick));
        tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
            player.add_to_digest(tick, controller, &mut digest)
        })??;
        Some(digest.finish())
    }

    /// What the player with this index has on the screen: in a frame with `view`, or else after the last tick.
    pub fn panels(&mut self, tick: &mut Tick, index: u32, view: Option<View>) -> Vec<Panel> {
        let Some(player) = self.list.iter().find(|player| player.index == index) else { return Vec::new() };
        if let Some(curtain) = self.curtain {
            return curtain.panels();
        }
        let own = tick.with_script(player.controller, |controller: &mut PlayerController, tick| {
            player.panels(tick, controller, view.unwrap_or(controller.view()), &self.rules)
        });
        let shows_notices = index == 0 && self.rules.has_hud && !player.menu.is_open;
        let notices = self.board.panel(tick, player.viewport);
        own.into_iter().flatten().chain(notices.filter(|_| shows_notices)).collect()
    }
}
