//! Lists the changes to a manifest that might fix a fault, each with instructions for the user.

use glam::Vec3;
use toml::{Table, Value};

use crate::check::advice::{self, Correction};
use crate::kit::{Kit, Piece, Role};

/// The keys with which an entry or a leaf overrides what is measured.
const FIT_KEYS: [&str; 6] = ["rotation", "scale", "offset", "swing", "hinge", "slide"];
/// The keys that override what is measured for the whole kit.
const GRID_KEYS: [&str; 3] = ["walls", "wall_height", "cell_size"];

#[derive(Clone, PartialEq)]
pub(super) struct Fix {
    pub advice: String,
    /// The manifest's text after the change.
    pub manifest: String,
}

/// Fixes, mildest first: change a piece's fit, change the grid, drop a piece, then drop a role.
pub(super) fn for_pieces(manifest: &str, pieces: &[&Piece], kit: &Kit) -> Vec<Fix> {
    let manifest = Editor(manifest.parse().unwrap_or_default());
    let modelled = || pieces.iter().filter(|piece| piece.file.is_some());
    let refits = modelled().flat_map(|piece| manifest.refits(piece, kit));
    let regrids = GRID_KEYS.into_iter().filter(|&key| manifest.0.contains_key(key));
    let regrids = regrids.map(|key| {
        manifest.edited(format!("in kit.toml, remove `{key}`"), |table| table.remove(key))
    });
    let removals = pieces.iter().flat_map(|piece| manifest.removals(piece, kit));
    let fallbacks = modelled().filter_map(|piece| manifest.fallback(piece.role));
    refits.chain(regrids).chain(removals).chain(fallbacks).collect()
}

struct Editor(Table);

impl Editor {
    fn edited<T>(&self, advice: String, edit: impl FnOnce(&mut Table) -> T) -> Fix {
        let mut manifest = self.0.clone();
        edit(&mut manifest);
        Fix { advice, manifest: manifest.to_string() }
    }

    /// Changes to a piece's entry, if the manifest has one.
    fn refits(&self, piece: &Piece, kit: &Kit) -> Vec<Fix> {
        let with_entry = |change: String, edit: &dyn Fn(&mut Table)| {
            let mut manifest = self.0.clone();
            edit(entry(&mut manifest, piece, kit)?);
            let advice = format!("in kit.toml, for {}, {change}", named(piece, kit));
            (manifest != self.0).then(|| Fix { advice, manifest: manifest.to_string() })
        };
        let set = |correction: &Correction| {
            with_entry(correction.to_string(), &|entry| {
                for (key, value) in correction.keys() {
                    match value {
                        Some(value) => entry.insert(key.into(), triple(value)),
                        None => entry.remove(key),
                    };
                }
            })
        };
        let mut stated = self.0.clone();
        let stated = entry(&mut stated, piece, kit).cloned().unwrap_or_default();
        let keys = |tables: &[Table]| {
            let stated =
                FIT_KEYS.iter().filter(|&&key| tables.iter().any(|table| table.contains_key(key)));
            Vec::from_iter(stated.map(|key| format!("`{key}`"))).join(", ")
        };
        let remove_fit_keys = |table: &mut Table| table.retain(|key, _| !FIT_KEYS.contains(&key));
        let leaves =
            Vec::from_iter(tables(stated.clone().get_mut("leaf")).map(|leaf| leaf.clone()));
        let measured = [
            with_entry(format!("remove {}", keys(&[stated])), &remove_fit_keys),
            with_entry(format!("remove {} from its `leaf`", keys(&leaves)), &|entry| {
                for leaf in tables(entry.get_mut("leaf")) {
                    remove_fit_keys(leaf);
                }
            }),
        ];
        let to_cell = advice::spanning(piece, kit).as_ref().and_then(set);
        let others = advice::last_resorts(piece, kit);
        to_cell
            .into_iter()
            .chain(measured.into_iter().flatten())
            .chain(others.iter().filter_map(set))
            .collect()
    }

    /// Fixes that remove one piece, so that the others or the next best take its place.
    fn removals(&self, piece: &Piece, kit: &Kit) -> Vec<Fix> {
        let role = piece.role.to_string();
        let Some(stated) = self.0.get(&role) else {
            return self.leave_out(piece).into_iter().collect();
        };
        let count = stated.as_array().map_or(1, Vec::len);
        let index = index(piece, kit);
        let one = (count > 1 && index < count).then(|| {
            let advice = format!("in kit.toml, remove the entry for {}", named(piece, kit));
            self.edited(advice, |table| table[&role].as_array_mut().map(|all| all.remove(index)))
        });
        let what = if count == 0 { format!("`{role} = []`") } else { format!("every [[{role}]]") };
        let advice = format!("in kit.toml, remove {what}, so that the {role} is chosen by trial");
        one.into_iter().chain([self.edited(advice, |table| table.remove(&role))]).collect()
    }

    fn leave_out(&self, piece: &Piece) -> Option<Fix> {
        let file = Value::from(piece.file.clone()?);
        let item = match piece.node.clone() {
            Some(node) => {
                Table::from_iter([("file".into(), file), ("node".into(), node.into())]).into()
            }
            None => file,
        };
        let advice = match self.0.contains_key("leave_out") {
            true => format!("in kit.toml, add {item} to `leave_out`"),
            false => format!("at the top of kit.toml, write leave_out = [{item}]"),
        };
        Some(self.edited(advice, |table| {
            let list = table.entry("leave_out").or_insert(Value::Array(Vec::new()));
            if let Some(list) = list.as_array_mut() {
                list.push(item);
            }
        }))
    }

    /// A fix that asks for a role's fallback. Not for props, since nobody wants to lose them all.
    fn fallback(&self, role: Role) -> Option<Fix> {
        let advice = match self.0.contains_key(&role.to_string()) {
            true => {
                format!("in kit.toml, remove every [[{role}]], and write {role} = [] at the top")
            }
            false => format!("at the top of kit.toml, write {role} = []"),
        };
        (role != Role::Prop).then(|| {
            self.edited(advice, |table| table.insert(role.to_string(), Value::Array(Vec::new())))
        })
    }
}

/// A piece's index in its role. Pieces are in the order of their entries, with fallbacks last.
fn index(piece: &Piece, kit: &Kit) -> usize {
    kit.in_role(piece.role).take_while(|other| other.id != piece.id).count()
}

/// The table that states a piece: the one under `add`, which wins, or else the one in its role.
fn entry<'t>(manifest: &'t mut Table, piece: &Piece, kit: &Kit) -> Option<&'t mut Table> {
    let role = piece.role.to_string();
    let is_its = |entry: &&mut Table| {
        [("file", &piece.file), ("node", &piece.node)]
            .iter()
            .all(|(key, name)| entry.get(*key).and_then(Value::as_str) == name.as_deref())
    };
    let (mut added, mut stated) = (None, None);
    for (key, value) in manifest {
        if key == "add" {
            added = tables(value.get_mut(&role)).find(is_its);
        } else if *key == role {
            stated = tables(Some(value)).nth(index(piece, kit));
        }
    }
    added.or(stated)
}

/// One table, or a list of them.
fn tables(value: Option<&mut Value>) -> impl Iterator<Item = &mut Table> {
    let values = match value {
        Some(Value::Array(all)) => &mut all[..],
        Some(one) => std::slice::from_mut(one),
        None => &mut [],
    };
    values.iter_mut().filter_map(Value::as_table_mut)
}

/// Describes a piece by its file, and by its node if other pieces have the same file.
fn named(piece: &Piece, kit: &Kit) -> String {
    let is_shared = kit.in_role(piece.role).filter(|other| other.file == piece.file).count() > 1;
    let node = piece.node.as_ref().filter(|_| is_shared).map(|node| format!(", node \"{node}\""));
    format!(
        "the {} \"{}\"{}",
        piece.role,
        piece.file.as_deref().unwrap_or_default(),
        node.unwrap_or_default()
    )
}

fn triple(value: Vec3) -> Value {
    Vec::from(advice::rounded(value)).into()
}
