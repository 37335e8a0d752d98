//! What the page's script offers the game. Its side is `tools/web/page/game.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub(crate) type Page;

    #[wasm_bindgen(thread_local_v2, js_namespace = globalThis, js_name = pawnkitPage)]
    static PAGE: Option<Page>;

    /// The site's files as a tar archive under lzip. The page lets go of them.
    #[wasm_bindgen(method, js_name = takeFiles)]
    pub(super) fn take_files(this: &Page) -> Vec<u8>;
    /// The address's `?players=2` as `--players=2`.
    #[wasm_bindgen(method)]
    pub(crate) fn flags(this: &Page) -> Vec<String>;

    /// Whether play was begun with a finger.
    #[wasm_bindgen(method, getter, js_name = isTouched)]
    pub(crate) fn is_touched(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = lockCursor)]
    pub(crate) fn lock_cursor(this: &Page, is_locked: bool);
    /// Whether the player has freed the cursor since the last call. The browser keeps that Escape to itself.
    #[wasm_bindgen(method, js_name = takeEscape)]
    pub(crate) fn take_escape(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub(crate) fn set_full_screen(this: &Page, is_on: bool);

    /// The names of the files that were dropped together, once they have been read.
    #[wasm_bindgen(method, js_name = droppedNames)]
    pub(super) fn dropped_names(this: &Page) -> Vec<String>;
    #[wasm_bindgen(method, js_name = takeDropped)]
    pub(super) fn take_dropped(this: &Page, name: &str) -> Vec<u8>;

    /// Call it for each frame, with the words on the screen.
    #[wasm_bindgen(method)]
    pub(crate) fn show(this: &Page, words: &str, is_in_menu: bool);
    /// Says why the game is over, and offers to begin again.
    #[wasm_bindgen(method)]
    pub(crate) fn end(this: &Page, words: &str);
}

/// `None` on a page of the game's own making.
pub(crate) fn page() -> Option<Page> {
    PAGE.with(Clone::clone)
}
