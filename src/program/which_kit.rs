//! Which kit a dungeon is built from.

use std::path::{Path, PathBuf};

use undercroft::{Kit, Layout};

/// The answer of [`which_kit`].
pub struct KitChoice {
    /// What to give to [`Kit::open`].
    pub source: PathBuf,
    /// What to tell the user, if this only stands in for a saved kit that is missing.
    pub warning: Option<String>,
}

/// The kit that the user `asked` for, or else the one that `layout` was saved with, or else the
/// default one.
pub fn which_kit(asked: Option<&Path>, layout: Option<&Layout>) -> KitChoice {
    let saved = layout.and_then(|layout| layout.saved_kit());
    if let Some(source) = asked.map(PathBuf::from).or_else(|| saved?.find()) {
        return KitChoice { source, warning: None };
    }
    let warning = saved.map(|kit| {
        let place = kit.path.as_ref().map(|path| format!("is no longer at {}", path.display()));
        format!(
            "the dungeon was saved with the kit `{}`, which {}; give `--kit FOLDER` to use it",
            kit.name,
            place.as_deref().unwrap_or("is not built in")
        )
    });
    KitChoice { source: Kit::BUILT_IN[0].into(), warning }
}
