//! A game's own plugins and scripts beside the kit.

use crate::support::*;
use fyrox::{
    plugin::{Plugin, PluginContext},
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
};
use fyrox_ui::{
    button::{ButtonBuilder, ButtonMessage},
    message::UiMessage,
    widget::WidgetBuilder,
    UserInterface,
};
use pawnkit::pawns::Floater;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum OldScene {
    #[default]
    Kept,
    Removed,
    Disabled,
}

/// Adds a scene with a floater in it after so many ticks, or at once.
#[derive(Clone, Debug, Default, Reflect, Visit)]
#[reflect(hide_all)]
struct Loader {
    wait: u32,
    #[visit(skip)]
    old_scene: OldScene,
}

impl Plugin for Loader {
    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        self.update(&mut ctx)
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if self.wait == 0 {
            match self.old_scene {
                OldScene::Kept => {}
                OldScene::Removed => ctx.scenes.clear(),
                OldScene::Disabled => ctx.scenes.iter_mut().for_each(|scene| *scene.enabled = false),
            }
            let mut scene = Scene::new();
            let base = BaseBuilder::new().with_name("newcomer").with_script(Floater::default());
            PivotBuilder::new(base.with_script(Listener::default())).build(&mut scene.graph);
            ctx.scenes.add(scene);
        }
        self.wait = self.wait.wrapping_sub(1);
        Ok(())
    }
}

#[track_caller]
fn assert_plays_the_new_scene(rig: &mut Rig) {
    let newcomer = rig.run(0.5).find("newcomer");
    assert_eq!(rig.possessed(), newcomer);
    assert_near!(rig.hold(Key::W).run(1.0).velocity(newcomer).z, 6.0);
    assert_eq!(rig.script::<Listener>(newcomer).possessed.len(), 1);
    assert_eq!(rig.cameras(), 1);
}

#[test]
fn a_rig_plays_the_scene_that_a_plugin_adds() {
    for (wait, old_scene) in [(0, OldScene::Kept), (5, OldScene::Kept), (0, OldScene::Removed), (5, OldScene::Removed)]
    {
        assert_plays_the_new_scene(rig_at(60.0).add_plugin(Loader { wait, old_scene }));
    }
}

#[test]
fn a_rig_that_has_been_given_nodes_keeps_its_scene_beside_a_plugins() {
    let mut rig = rig_at(60.0);
    let own = rig.spawn("drone", [0.0; 3]);

    rig.add_plugin(Loader::default()).run(0.1);

    assert_eq!(rig.graph()[rig.possessed()].name(), rig.graph()[own].name());
}

#[test]
fn the_kit_goes_on_in_the_scene_that_a_game_swaps_its_level_for() {
    for old_scene in [OldScene::Removed, OldScene::Disabled] {
        let kit = Pawnkit::new().register::<Listener>().with_level("data/levels/playground.rgs");

        assert_plays_the_new_scene(Rig::with(kit, 60.0).add_plugin(Loader { wait: 5, old_scene }));
    }
}

#[derive(Clone, Debug, Default, Reflect, Visit)]
struct TitleScreen {
    clicks: u32,
}

impl Plugin for TitleScreen {
    fn init(&mut self, _: Option<&str>, ctx: PluginContext) -> GameResult {
        let mut ui = UserInterface::new(Vec2::new(640.0, 480.0));
        let button = ButtonBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx());
        ui.post(button, ButtonMessage::Click);
        ctx.user_interfaces.add(ui);
        Ok(())
    }

    fn on_ui_message(&mut self, _: &mut PluginContext, message: &UiMessage, _: Handle<UserInterface>) -> GameResult {
        self.clicks += u32::from(message.data() == Some(&ButtonMessage::Click));
        Ok(())
    }
}

#[test]
fn a_rig_delivers_a_games_ui_messages() {
    let mut rig = rig_at(60.0);

    rig.add_plugin(TitleScreen::default()).run(0.1);

    assert_eq!(rig.engine().plugins()[1].cast::<TitleScreen>().unwrap().clicks, 1);
}

#[test]
fn a_script_that_is_added_to_an_old_node_runs_in_the_next_tick_however_large_the_scene() {
    let mut rig = rig_at(60.0);
    let nodes: Vec<_> = (0..5000).map(|_| add_pivot(&mut rig, "post", [0.0; 3])).collect();
    rig.run(0.1);

    for node in [nodes[2500], nodes[17], nodes[4999]] {
        listen_on(&mut rig, node);
        rig.script_mut::<Listener>(node).once = Some(|tick| tick.set_pose(UP.into()));

        assert_eq!(rig.tick().position(node), UP);
    }
}

#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "d1c8e4b2-6a35-4f09-b7d3-28e95f0a6c41")]
struct Forgotten {
    #[reflect(hidden)]
    ticks: Live<u32>,
}

impl ScriptTrait for Forgotten {}

impl Part for Forgotten {
    const PHASE: Phase = Phase::Parts;
}

#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "52b7f0a9-c3e1-4d84-96fa-0d4e8b1c7a35")]
struct Ordinary {
    count: u32,
}

impl ScriptTrait for Ordinary {}

#[test]
fn a_part_that_is_not_registered_is_named_once_and_an_ordinary_script_is_not() {
    let mut rig = rig_at(60.0);
    for name in ["first", "second"] {
        let node = add_pivot(&mut rig, name, [0.0; 3]);
        rig.graph_mut()[node].add_script(Ordinary::default());
        rig.graph_mut()[node].add_script(Forgotten::default());
    }

    let faults = rig.faults();

    assert_eq!(faults.len(), 1, "{faults:?}");
    assert!(faults[0].starts_with("Forgotten \"first\"") && faults[0].contains(".register::<Forgotten>()"));
}
