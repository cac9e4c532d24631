//! Finding the kits that rooms ask for by name. A dungeon never holds a path.

use std::path::{Path, PathBuf};

use undercroft::Kit;
use undercroft::files::is_folder;
use undercroft::kit::KitError;

/// A kit that rooms may ask for, and its name.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomKit {
    pub name: String,
    pub path: PathBuf,
}

impl From<&str> for RoomKit {
    /// `NAME=KIT`, or a kit that goes by its own name.
    fn from(text: &str) -> Self {
        match text.split_once('=') {
            Some((name, path)) => Self { name: name.into(), path: path.into() },
            None => Self::at(text.as_ref()),
        }
    }
}

impl RoomKit {
    /// A kit goes by its folder's name, or by that of its zip file or of a manifest that is not called kit.toml.
    pub fn at(path: &Path) -> Self {
        let whole = path.canonicalize().ok().filter(|_| !is_built_in(path)).unwrap_or(path.into());
        let name = match whole.ends_with("kit.toml") {
            true => whole.parent().and_then(Path::file_name),
            false if whole.extension().is_some() && !is_folder(&whole) => whole.file_stem(),
            false => whole.file_name(),
        };
        Self { name: name.unwrap_or(path.as_os_str()).to_string_lossy().into(), path: path.into() }
    }

    /// The one of `offered`, or else the built-in kit, that has this name.
    pub fn find(name: &str, offered: &[Self]) -> Option<Self> {
        let given = offered.iter().find(|kit| kit.name == name).cloned();
        given.or_else(|| {
            Kit::built_in_name(name).map(|own| Self { name: name.into(), path: own.into() })
        })
    }

    pub fn add_to(&self, kit: &Kit) -> Result<Kit, KitError> {
        Ok(kit.with_room_kit(&self.name, &Kit::open(&self.path)?))
    }
}

pub fn is_built_in(kit: &Path) -> bool {
    Kit::built_in_name(kit).is_some()
}

/// The warning for a kit that a room asks for and that cannot be found.
pub fn not_found(name: &str) -> String {
    format!(
        "a room asks for the kit `{name}`, and gets the usual one; give `--room-kit {name}=FOLDER`"
    )
}
