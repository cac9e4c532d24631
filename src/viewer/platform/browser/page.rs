//! Bindings to the JavaScript functions in `web/page.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Files that the user has dropped or chosen, and the page has read.
    pub type Delivery;
    /// The path of each file, starting with the name of its folder if it came in one.
    #[wasm_bindgen(method, getter)]
    pub fn paths(this: &Delivery) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn bytes(this: &Delivery, index: usize) -> Vec<u8>;
    /// The error message, if the files could not be read.
    #[wasm_bindgen(method, getter)]
    pub fn refusal(this: &Delivery) -> Option<String>;

    pub async fn choose(is_folder: bool) -> JsValue;
    #[wasm_bindgen(js_name = nextDrop)]
    pub async fn next_drop() -> JsValue;
    pub fn download(name: &str, bytes: &[u8]);

    /// What has happened in a text field since it was last shown.
    pub type FieldState;

    /// Its text, if the user has changed that.
    #[wasm_bindgen(method, getter)]
    pub fn typed(this: &FieldState) -> Option<String>;
    #[wasm_bindgen(method, getter = hasFocus)]
    pub fn has_focus(this: &FieldState) -> bool;
    #[wasm_bindgen(method, getter = isEntered)]
    pub fn is_entered(this: &FieldState) -> bool;
    #[wasm_bindgen(method, getter = isLeft)]
    pub fn is_left(this: &FieldState) -> bool;

    #[wasm_bindgen(js_name = showField)]
    pub fn show_field(
        id: &str,
        rect: &[f32],
        text: &str,
        hint: &str,
        is_multiline: bool,
        wants_focus: bool,
    ) -> FieldState;
    /// Removes the fields that have not been shown since this was last called.
    #[wasm_bindgen(js_name = removeUnusedFields)]
    pub fn remove_unused_fields();
    #[wasm_bindgen(js_name = isFieldFocused)]
    pub fn is_field_focused() -> bool;
    /// Calls a function whenever something happens in a field.
    #[wasm_bindgen(js_name = onTyping)]
    pub fn on_typing(callback: JsValue);
    #[wasm_bindgen(js_name = takeSaveRequest)]
    pub fn take_save_request() -> bool;
    pub fn copy(text: &str);

    /// The page's URL, without its fragment.
    pub fn site() -> String;
    pub fn address() -> String;
    #[wasm_bindgen(js_name = setAddress)]
    pub fn set_address(address: &str);
    /// Keeps an invalid address in the address bar for correction, until the dungeon is changed.
    #[wasm_bindgen(js_name = holdAddress)]
    pub fn hold_address();
    /// The text that this tab last stored for its address.
    pub fn remembered() -> Option<String>;
    /// Stores text for the current address, beyond the life of the tab if it `is_unsaved`. Returns
    /// whether there was room.
    pub fn remember(text: Option<String>, is_unsaved: bool) -> bool;
    /// Whether to ask before the tab is closed.
    #[wasm_bindgen(js_name = setUnsaved)]
    pub fn set_unsaved(is_unsaved: bool);

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    /// Shows a busy sign with this text. It is animated even while no frame is drawn.
    #[wasm_bindgen(js_name = setBusy)]
    pub fn set_busy(with: Option<String>);
    /// Takes the progress bar away.
    pub fn reveal();
    /// Covers the viewer with a message.
    pub fn fail(message: &str);

    /// Waits until what has been drawn is on screen.
    pub async fn painted();
    pub async fn pause();
}
