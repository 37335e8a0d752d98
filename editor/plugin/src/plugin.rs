//! When the editor draws gizmos, runs the checks and passes prefabs' fields on.

use crate::{fault_list::FaultList, placing::Placing, script_list};
use fyrox::{
    core::{log::Log, pool::Handle, uuid::Uuid},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::message::UiMessage,
    scene::{node::Node, Scene},
};
use fyroxed_base::{
    message::Message,
    plugin::EditorPlugin,
    plugins::inspector::InspectorPlugin,
    scene::{commands::ChangeSelectionCommand, GameScene, Selection},
    world::selection::GraphSelection,
    Editor, Mode,
};
use pawnkit::hot::Game;
use std::{
    cell::RefCell,
    rc::Rc,
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc,
    },
};

pub struct KitPlugin {
    game: Rc<RefCell<Box<dyn Game>>>,
    /// Each scene that has faults, and the window that lists them.
    lists: Vec<(Uuid, FaultList)>,
    /// While it is set, the editor's threads read the running game's output.
    is_reading: Option<Arc<AtomicBool>>,
    placing: Placing,
    /// The scripts of the node that the Inspector shows.
    inspected: Vec<Uuid>,
}

impl KitPlugin {
    pub fn new(game: Rc<RefCell<Box<dyn Game>>>) -> Self {
        Self { game, inspected: Vec::new(), lists: Vec::new(), is_reading: None, placing: Placing::default() }
    }

    fn check(&mut self, editor: &mut Editor, id: Uuid) {
        self.close_list(editor, id);
        let Some(entry) = editor.scenes.entry_by_scene_id(id) else { return };
        let Some(open) = entry.controller.downcast_ref::<GameScene>() else { return };
        let faults = self.game.borrow().faults(&editor.engine.scenes[open.scene]);
        if faults.is_empty() {
            Log::info(format!("{} has no set-up faults.", entry.name()));
            return;
        }
        faults.iter().for_each(|(_, message)| Log::err(message));
        self.lists.push((id, FaultList::open(editor.engine.user_interfaces.first_mut(), &entry.name(), &faults)));
    }

    fn close_list(&mut self, editor: &Editor, id: Uuid) {
        if let Some(place) = self.lists.iter().position(|(scene, _)| *scene == id) {
            self.lists.remove(place).1.close(editor.engine.user_interfaces.first());
        }
    }
}

/// The scene that is being edited, unless it is a user interface, and its selected nodes.
fn current_scene(editor: &mut Editor) -> Option<(&mut Scene, &[Handle<Node>])> {
    let entry = editor.scenes.current_scene_entry_ref();
    let scene = &mut editor.engine.scenes[entry.controller.downcast_ref::<GameScene>()?.scene];
    Some((scene, entry.selection.as_graph().map_or(&[], GraphSelection::nodes)))
}

impl EditorPlugin for KitPlugin {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let Some((scene, selection)) = current_scene(editor) else { return };
        self.game.borrow().inherit_fields(&mut scene.graph, selection);

        // The Inspector keeps the last node's script in its drop-down unless it is built anew.
        let node = selection.first().and_then(|&node| scene.graph.try_get_node(node).ok());
        let scripts: Vec<Uuid> = node.into_iter().flat_map(|node| node.scripts()).map(|script| script.id()).collect();
        if std::mem::replace(&mut self.inspected, scripts) != self.inspected {
            let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
            editor.engine.user_interfaces.first_mut()[inspector].context = Default::default();
        }
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        match &editor.mode {
            Mode::Build { play_after_build: true, .. } => {
                self.check(editor, editor.scenes.current_scene_entry_ref().id)
            }
            Mode::Build { .. } => {}
            Mode::Play { active, .. } => self.is_reading = Some(active.clone()),
            // The Stop button forgets to end those threads, and each would spin on a core for ever.
            Mode::Edit => self.is_reading.take().into_iter().for_each(|flag| flag.store(false, Ordering::SeqCst)),
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        script_list::tidy(message, editor.engine.user_interfaces.first());
        // The last move of a drag and its drop can come in one frame.
        self.placing.lift_dragged(editor);
        let clicked = self.lists.iter().find_map(|(id, list)| Some((*id, list.clicked(message)?)));
        let Some((id, node)) = clicked.filter(|_| editor.mode.is_edit()) else { return };
        let open = editor.scenes.entry_by_scene_id(id).and_then(|entry| entry.controller.downcast_ref::<GameScene>());
        if open.is_some_and(|open| editor.engine.scenes[open.scene].graph.is_valid_handle(node)) {
            let sender = &editor.message_sender;
            sender.send(Message::SetCurrentScene(id));
            sender.do_command(ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node))));
            sender.send(Message::LocateObject { handle: node.into() });
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.placing.lift_dragged(editor);
        if let Some((scene, selection)) = current_scene(editor) {
            scene.drawing_context.lines.extend(self.game.borrow().gizmo_lines(&scene.graph, selection));
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        match message {
            Message::SaveScene { id, .. } => self.check(editor, *id),
            Message::CloseScene(id) => self.close_list(editor, *id),
            _ => {}
        }
    }
}
