//! The manual's code for a game's own editor. It needs a window, so it is only compiled.

mod my_game {
    pub fn kit() -> pawnkit::Pawnkit {
        pawnkit::Pawnkit::new()
    }
}

#[allow(dead_code)]
fn run(mut editor: fyroxed_base::Editor, event_loop: fyrox::event_loop::EventLoop<()>) {
    pawnkit_editor::add_kit(&mut editor, my_game::kit);
    editor.run(event_loop);
}
