//! What the page does for the viewer. `web/page.js` has each of these functions.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Files that the user has dropped or chosen, and the page has read.
    pub type Delivery;
    /// Each one's path, from the name of its folder if it came in one.
    #[wasm_bindgen(method, getter)]
    pub fn paths(this: &Delivery) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn bytes(this: &Delivery, index: usize) -> Vec<u8>;
    /// Why there are none, if something went wrong.
    #[wasm_bindgen(method, getter)]
    pub fn refusal(this: &Delivery) -> Option<String>;

    pub async fn choose(is_folder: bool) -> JsValue;
    #[wasm_bindgen(js_name = nextDrop)]
    pub async fn next_drop() -> JsValue;
    pub fn download(name: &str, bytes: &[u8]);

    pub fn address() -> String;
    #[wasm_bindgen(js_name = setAddress)]
    pub fn set_address(address: &str);
    /// Leaves a wrong address there to be corrected, until the dungeon that stands in is changed.
    #[wasm_bindgen(js_name = holdAddress)]
    pub fn hold_address();
    /// What this tab was last told to remember at its address.
    pub fn remembered() -> Option<String>;
    /// Whether there was room for it.
    pub fn remember(text: Option<String>) -> bool;
    /// Whether to ask before the tab is closed.
    #[wasm_bindgen(js_name = setUnsaved)]
    pub fn set_unsaved(is_unsaved: bool);

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    /// Shows what is being waited for, with a sign that moves even while no frame is drawn.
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
