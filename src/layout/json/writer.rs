//! A streaming JSON writer that puts one record on each line, for readable diffs.

use std::io::{self, Write};

use serde::Serialize;

use super::FORMAT;
use crate::files::Stream;

/// A JSON object that is being written.
pub(crate) struct JsonWriter<'a> {
    text: Stream<&'a mut dyn Write>,
    /// The nesting depth of the next line.
    depth: usize,
    /// Whether the innermost object or list has an item yet.
    has_items: bool,
}

impl JsonWriter<'_> {
    /// Writes one object, to which `fill` adds the keys.
    pub fn write(out: &mut dyn Write, fill: impl FnOnce(&mut JsonWriter)) -> io::Result<()> {
        let mut json = JsonWriter { text: Stream::new(out), depth: 0, has_items: false };
        json.object(fill);
        json.text.add(b"\n");
        json.text.finish().map(drop)
    }

    pub fn to_string(fill: impl FnOnce(&mut JsonWriter)) -> String {
        let mut text = Vec::new();
        Self::write(&mut text, fill).expect("memory can be written to");
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// Whether a write has failed, so that the caller can stop early.
    pub fn has_failed(&self) -> bool {
        self.text.has_failed()
    }

    /// Adds the keys that begin a file.
    pub fn version(&mut self, version: u64) {
        self.field("format", FORMAT);
        self.field("version", version);
    }

    /// Adds a key whose value takes one line.
    pub fn field(&mut self, key: &str, value: impl Serialize) {
        self.key(key);
        self.text.add_json(value);
    }

    /// Adds a key whose value is a list, with a line for each item.
    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item: Serialize>) {
        self.list_with(key, |json| items.into_iter().for_each(|item| json.item(item)));
    }

    /// As [`list`](Self::list), but leaves the key out if there are no items.
    pub fn list_if_any(&mut self, key: &str, items: impl IntoIterator<Item: Serialize>) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.list(key, items);
        }
    }

    /// Adds a key whose value is a list, to which `fill` adds each [`item`](Self::item).
    pub fn list_with(&mut self, key: &str, fill: impl FnOnce(&mut Self)) {
        self.key(key);
        self.within(*b"[]", fill);
    }

    pub fn item(&mut self, item: impl Serialize) {
        self.next_line();
        self.text.add_json(item);
    }

    /// Adds a key whose value is a list of `count` objects, to each of which `fill` adds the keys.
    pub fn objects(&mut self, key: &str, count: usize, mut fill: impl FnMut(usize, &mut Self)) {
        self.list_with(key, |json| {
            for index in 0..count {
                json.next_line();
                json.object(|json| fill(index, json));
            }
        });
    }

    fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.within(*b"{}", fill);
    }

    fn within(&mut self, [open, close]: [u8; 2], fill: impl FnOnce(&mut Self)) {
        self.text.add(&[open]);
        (self.depth, self.has_items) = (self.depth + 1, false);
        fill(self);
        self.depth -= 1;
        if std::mem::replace(&mut self.has_items, true) {
            self.break_line();
        }
        self.text.add(&[close]);
    }

    fn next_line(&mut self) {
        if std::mem::replace(&mut self.has_items, true) {
            self.text.add(b",");
        }
        self.break_line();
    }

    fn break_line(&mut self) {
        let text = self.text.end();
        text.push(b'\n');
        text.resize(text.len() + 2 * self.depth, b' ');
    }

    fn key(&mut self, key: &str) {
        self.next_line();
        self.text.add_json(key);
        self.text.add(b": ");
    }
}
