//! The flows that come with Undercroft. Each is an ordinary recipe file, there to be copied.

use std::sync::LazyLock;

use super::Recipe;
use super::flow::Flow;
use crate::terms::is_same_name;

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../assets/presets/", $name, ".toml")))),*]
    };
}

impl Recipe {
    /// The name and the TOML text of each preset. The first line is a comment that describes it.
    pub const PRESETS: &[(&str, &str)] =
        presets!("manor", "hub", "gauntlet", "two-routes", "shortcut", "descent", "drowned-temple");

    /// Finds one of the [`PRESETS`](Self::PRESETS) by name, ignoring case, spaces, hyphens and
    /// underscores.
    pub fn preset(name: &str) -> Option<Self> {
        let (_, text) = Self::PRESETS.iter().find(|(own, _)| is_same_name(own, name))?;
        Some(Self::from_toml(text.as_bytes()).expect("every preset is a valid recipe"))
    }
}

/// The flow that is used when a recipe has no rooms.
pub(super) fn default_flow() -> &'static Flow {
    static FIRST: LazyLock<Option<Recipe>> = LazyLock::new(|| Recipe::preset(Recipe::PRESETS[0].0));
    FIRST.as_ref().and_then(|recipe| recipe.flow.as_deref()).expect("the first preset has rooms")
}
