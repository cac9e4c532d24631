//! The changes to a manifest that might mend a fault, each with the words that tell a user to make it.

use glam::Vec3;
use toml::{Table, Value};

use crate::check::advice::{self, Correction};
use crate::kit::{Kit, Piece, Role};

/// The keys with which an entry or a leaf overrules what is measured.
const FIT_KEYS: [&str; 6] = ["rotation", "scale", "offset", "swing", "hinge", "slide"];
/// Likewise for the whole kit.
const GRID_KEYS: [&str; 3] = ["walls", "wall_height", "cell_size"];

#[derive(Clone, PartialEq)]
pub(super) struct Fix {
    pub said: String,
    /// The manifest, once it is made.
    pub manifest: String,
}

/// The mildest first: a piece's own numbers, the grid, doing without a piece, and doing without a role.
pub(super) fn for_pieces(manifest: &str, pieces: &[&Piece], kit: &Kit) -> Vec<Fix> {
    let manifest = Editor(manifest.parse().unwrap_or_default());
    let modelled = || pieces.iter().filter(|piece| piece.file.is_some());
    let refits = modelled().flat_map(|piece| manifest.refits(piece, kit));
    let regrids = GRID_KEYS.into_iter().filter(|&key| manifest.0.contains_key(key));
    let regrids = regrids.map(|key| {
        manifest.edited(format!("in kit.toml, remove `{key}`"), |it| _ = it.remove(key))
    });
    let removals = pieces.iter().flat_map(|piece| manifest.removals(piece, kit));
    let fallbacks = modelled().filter_map(|piece| manifest.fallback(piece.role));
    refits.chain(regrids).chain(removals).chain(fallbacks).collect()
}

struct Editor(Table);

impl Editor {
    fn edited(&self, said: String, edit: impl FnOnce(&mut Table)) -> Fix {
        let mut manifest = self.0.clone();
        edit(&mut manifest);
        Fix { said, manifest: manifest.to_string() }
    }

    /// Changes to the entry that states a piece, if one does.
    fn refits(&self, piece: &Piece, kit: &Kit) -> Vec<Fix> {
        let with_entry = |change: String, edit: &dyn Fn(&mut Table)| {
            let mut manifest = self.0.clone();
            edit(entry(&mut manifest, piece, kit)?);
            let said = format!("in kit.toml, for {}, {change}", named(piece, kit));
            (manifest != self.0).then(|| Fix { said, manifest: manifest.to_string() })
        };
        let set = |correction: &Correction| {
            with_entry(correction.to_string(), &|entry| {
                for (key, value) in correction.keys() {
                    _ = match value {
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
                FIT_KEYS.iter().filter(|&&key| tables.iter().any(|it| it.contains_key(key)));
            Vec::from_iter(stated.map(|key| format!("`{key}`"))).join(", ")
        };
        let unstate = |table: &mut Table| table.retain(|key, _| !FIT_KEYS.contains(&key));
        let leaves = Vec::from_iter(tables(stated.clone().get_mut("leaf")).map(|it| it.clone()));
        let measured = [
            with_entry(format!("remove {}", keys(&[stated])), &unstate),
            with_entry(format!("remove {} from its `leaf`", keys(&leaves)), &|entry| {
                tables(entry.get_mut("leaf")).for_each(unstate)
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

    /// Doing without one piece, so that the others or the next best take its place.
    fn removals(&self, piece: &Piece, kit: &Kit) -> Vec<Fix> {
        let role = piece.role.to_string();
        let Some(stated) = self.0.get(&role) else {
            return self.leave_out(piece).into_iter().collect();
        };
        let count = stated.as_array().map_or(1, Vec::len);
        let place = place(piece, kit);
        let one = (count > 1 && place < count).then(|| {
            self.edited(format!("in kit.toml, remove the entry for {}", named(piece, kit)), |it| {
                _ = it[&role].as_array_mut().map(|all| all.remove(place));
            })
        });
        let what = if count == 0 { format!("`{role} = []`") } else { format!("every [[{role}]]") };
        let said = format!("in kit.toml, remove {what}, so that the {role} is chosen by trial");
        one.into_iter().chain([self.edited(said, |it| _ = it.remove(&role))]).collect()
    }

    fn leave_out(&self, piece: &Piece) -> Option<Fix> {
        let file = Value::from(piece.file.clone()?);
        let item = match piece.node.clone() {
            Some(node) => {
                Table::from_iter([("file".into(), file), ("node".into(), node.into())]).into()
            }
            None => file,
        };
        let said = match self.0.contains_key("leave_out") {
            true => format!("in kit.toml, add {item} to `leave_out`"),
            false => format!("at the top of kit.toml, write leave_out = [{item}]"),
        };
        Some(self.edited(said, |it| {
            _ = it
                .entry("leave_out")
                .or_insert(Value::Array(Vec::new()))
                .as_array_mut()
                .map(|all| all.push(item));
        }))
    }

    /// Asking for a role's fallback. Doing without all props would mend nothing that the user wants.
    fn fallback(&self, role: Role) -> Option<Fix> {
        let said = match self.0.contains_key(&role.to_string()) {
            true => {
                format!("in kit.toml, remove every [[{role}]], and write {role} = [] at the top")
            }
            false => format!("at the top of kit.toml, write {role} = []"),
        };
        (role != Role::Prop).then(|| {
            self.edited(said, |it| _ = it.insert(role.to_string(), Value::Array(Vec::new())))
        })
    }
}

/// A role's pieces are in the order of its entries, and those that were added or made come last.
fn place(piece: &Piece, kit: &Kit) -> usize {
    kit.in_role(piece.role).take_while(|other| other.id != piece.id).count()
}

/// The table that states a piece: under `add`, which has the last word, or else in its role.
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
            stated = tables(Some(value)).nth(place(piece, kit));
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

/// With its node only where its file does not tell it from the others.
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
