//! Which kit a dungeon is built from.

use std::path::{Path, PathBuf};

use undercroft::{Kit, Layout};

/// The built-in kit of natural rock.
const CAVE_KIT: &str = "cave";

/// The answer of [`which_kit`].
pub struct KitChoice {
    /// What to give to [`Kit::open`].
    pub source: PathBuf,
    /// What to tell the user, if this only stands in for a saved kit that is missing.
    pub warning: Option<String>,
}

/// The kit that the user `asked` for, or else the one that `layout` was saved with, or else the
/// built-in one that suits it.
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
    let name = if layout.is_some_and(is_all_cave) { CAVE_KIT } else { Kit::BUILT_IN[0] };
    KitChoice { source: name.into(), warning }
}

fn is_all_cave(layout: &Layout) -> bool {
    let cells = layout.iter().flat_map(|level| level.floor_cells().map(|cell| level.is_cave(cell)));
    let mut are_cave = cells.peekable();
    are_cave.peek().is_some() && are_cave.all(|is_cave| is_cave)
}
