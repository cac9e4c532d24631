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

    pub fn address() -> String;
    #[wasm_bindgen(js_name = setAddress)]
    pub fn set_address(address: &str);
    /// Keeps an invalid address in the address bar for correction, until the dungeon is changed.
    #[wasm_bindgen(js_name = holdAddress)]
    pub fn hold_address();
    /// The text that this tab last stored for its address.
    pub fn remembered() -> Option<String>;
    /// Stores text for the current address. Returns whether there was room.
    pub fn remember(text: Option<String>) -> bool;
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
