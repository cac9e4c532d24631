//! Edits the TOML text of a manifest and keeps its comments, however its entries are written.

use toml_edit::visit::{self, Visit};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, Item, RawString, Table, TableLike, Value, value,
};

use crate::kit::manifest::{Entry, VERSION};
use crate::kit::model::is_same_file;
use crate::kit::{ModelId, Role};

/// The two lists that can hold a role's entries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    /// `[[role]]`
    Stated(Role),
    /// `[[add.role]]`
    Added(Role),
}

pub(super) struct Document(pub DocumentMut);

impl Document {
    fn item(&mut self, list: List) -> Option<&mut Item> {
        let (table, role): (&mut dyn TableLike, _) = match list {
            List::Stated(role) => (self.0.as_table_mut(), role),
            List::Added(role) => (self.0.as_table_mut().get_mut("add")?.as_table_like_mut()?, role),
        };
        table.get_mut(&role.to_string())
    }

    /// The entries of a list.
    pub fn tables(&mut self, list: List) -> Vec<&mut dyn TableLike> {
        match self.item(list) {
            Some(Item::ArrayOfTables(tables)) => {
                tables.iter_mut().map(|table| table as _).collect()
            }
            Some(Item::Value(Value::Array(values))) => values
                .iter_mut()
                .filter_map(|value| Some(value.as_inline_table_mut()? as _))
                .collect(),
            other => other.and_then(Item::as_table_like_mut).into_iter().collect(),
        }
    }

    /// The index in `list` of the `nth` entry that names the same model as `entry`.
    pub fn find(&mut self, list: List, entry: &Entry, nth: usize) -> Option<usize> {
        let is_match = |table: &&mut dyn TableLike| {
            let text = |key| table.get(key).and_then(Item::as_str);
            let same_file = match (text("file"), &entry.file) {
                (Some(ours), Some(theirs)) => is_same_file(ours, theirs),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            };
            same_file && text("node") == entry.node.as_deref()
        };
        let tables = self.tables(list);
        let mut matches = tables.iter().enumerate().filter(|(_, table)| is_match(table));
        matches.nth(nth).map(|(index, _)| index)
    }

    /// Adds an entry to a list, and returns its index.
    pub fn push(&mut self, list: List, entry: Table) -> usize {
        let (header, role) = match list {
            List::Stated(role) => (role.to_string(), role),
            List::Added(role) => (format!("add.{role}"), role),
        };
        // Append at the end of the file, so that no entry is separated from the comments below it.
        let text = self.0.to_string();
        let gap = if text.trim().is_empty() { "\n" } else { "\n\n" };
        if let Ok(longer) = format!("{}{gap}[[{header}]]\n{entry}", text.trim_end()).parse() {
            self.0 = longer;
        } else if list == List::Stated(role) {
            push_in_place(&mut self.0[&role.to_string()], entry);
        } else {
            push_in_place(&mut self.0["add"][&role.to_string()], entry);
        }
        self.tables(list).len() - 1
    }

    /// Removes an entry, and leaves its comments in place.
    pub fn remove(&mut self, list: List, index: usize) {
        let mut comments = Comments::default();
        let Some(item) = self.item(list) else { return };
        let mut position = None;
        match item {
            Item::Value(Value::Array(values)) => {
                comments.visit_value(&values.remove(index));
                let trailing = values.trailing().as_str().unwrap_or_default().trim_start();
                if !comments.0.is_empty() {
                    values.set_trailing(format!("\n{}{trailing}", comments.0));
                }
            }
            Item::Value(only) => {
                let decor = only.decor().clone();
                *only = Array::new().into();
                *only.decor_mut() = decor;
            }
            _ => {
                let mut tables = into_tables(std::mem::take(item));
                if let Some(table) = tables.get(index) {
                    comments.visit_table(table);
                    position = table.position();
                }
                tables.remove(index);
                *item = if tables.is_empty() {
                    value(Array::new())
                } else {
                    Item::ArrayOfTables(tables)
                };
            }
        }
        if let (List::Added(role), true) = (list, self.tables(list).is_empty()) {
            if let Some(add) = self.0["add"].as_table_like_mut() {
                add.remove(&role.to_string());
            }
            self.0.retain(|key, item| {
                key != "add" || item.as_table_like().is_some_and(|add| !add.is_empty())
            });
        }
        if let Some(position) = position {
            self.keep_comments(comments.0, position);
        }
    }

    /// Takes out the `role = []` that [`remove`](Self::remove) leaves, so that the next entry is
    /// written as a table.
    pub fn drop_if_empty(&mut self, role: Role) {
        if self.tables(List::Stated(role)).is_empty() {
            self.0.remove(&role.to_string());
        }
    }

    /// Puts comments before whatever follows the table that was at `position`.
    fn keep_comments(&mut self, comments: String, position: isize) {
        let joined = |following: Option<&RawString>| {
            // Drop the commented-out measurements that were below the removed table.
            let keys = ["# rotation = ", "# scale = ", "# offset = "];
            let is_measured = |line: &&str| keys.iter().any(|key| line.starts_with(key));
            let following = following.and_then(RawString::as_str).unwrap_or_default();
            let rest: String = following.split_inclusive('\n').skip_while(is_measured).collect();
            format!("{comments}{rest}")
        };
        let mut next = None;
        EachTable(|table: &mut Table| {
            next = table.position().filter(|&at| at > position).into_iter().chain(next).min();
        })
        .visit_document_mut(&mut self.0);
        if next.is_none() {
            let trailing = joined(Some(self.0.trailing()));
            return self.0.set_trailing(trailing);
        }
        EachTable(|table: &mut Table| {
            if table.position() == next {
                let prefix = joined(table.decor().prefix());
                table.decor_mut().set_prefix(prefix);
            }
        })
        .visit_document_mut(&mut self.0);
    }

    pub fn leave_out(&mut self, model: &ModelId) {
        if let Some(list) = self.0.entry("leave_out").or_insert(value(Array::new())).as_array_mut()
        {
            list.push(model.in_toml());
        }
    }

    /// The text, with `version` set to the newest. A missing key goes below the opening comments.
    pub fn into_text(mut self) -> String {
        if self.0.contains_key("version") {
            set(self.0.as_table_mut(), "version", value(VERSION));
            return self.0.to_string();
        }
        let text = self.0.to_string();
        let comments = text
            .split_inclusive('\n')
            .take_while(|line| line.starts_with('#') && line.ends_with('\n'));
        let (comments, rest) = text.split_at(comments.map(str::len).sum());
        format!("{comments}version = {VERSION}\n{rest}")
    }
}

/// Sets a key, and keeps any comment on it.
pub(super) fn set(table: &mut dyn TableLike, key: &str, mut new: Item) {
    let old = table.entry(key).or_insert(Item::None);
    if let (Some(old), Some(new)) = (old.as_value(), new.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *old = new;
}

fn push_in_place(list: &mut Item, entry: Table) {
    match list {
        Item::Value(Value::Array(values)) => values.push(entry.into_inline_table()),
        Item::Value(only) => {
            let decor = std::mem::take(only.decor_mut());
            *only = Value::from_iter([only.clone(), entry.into_inline_table().into()]);
            *only.decor_mut() = decor;
        }
        Item::None => *list = value(Array::from_iter([entry.into_inline_table()])),
        _ => {
            let mut tables = into_tables(std::mem::take(list));
            tables.push(entry);
            *list = Item::ArrayOfTables(tables);
        }
    }
}

fn into_tables(list: Item) -> ArrayOfTables {
    match list.into_table() {
        Ok(mut only) => {
            only.set_dotted(false);
            ArrayOfTables::from_iter([only])
        }
        Err(other) => other.into_array_of_tables().unwrap_or_default(),
    }
}

/// Collects the comments in and above a part of a document, one to a line.
#[derive(Default)]
struct Comments(String);

impl Comments {
    fn take(&mut self, decor: &Decor) {
        let around = [decor.prefix(), decor.suffix()].into_iter().flatten();
        let lines = around.filter_map(RawString::as_str).flat_map(str::lines).map(str::trim);
        self.0.extend(lines.filter(|line| line.starts_with('#')).map(|line| format!("{line}\n")));
    }
}

impl Visit<'_> for Comments {
    fn visit_table(&mut self, table: &Table) {
        self.take(table.decor());
        for key in table.iter().filter_map(|(key, _)| table.key(key)) {
            self.take(key.leaf_decor());
        }
        visit::visit_table(self, table);
    }

    fn visit_value(&mut self, value: &Value) {
        self.take(value.decor());
        visit::visit_value(self, value);
    }
}

/// A visitor that calls a function on every table.
struct EachTable<F>(F);

impl<F: FnMut(&mut Table)> VisitMut for EachTable<F> {
    fn visit_table_mut(&mut self, table: &mut Table) {
        self.0(table);
        visit_mut::visit_table_mut(self, table);
    }
}
