//! A glTF node. Default values are left out.

use glam::{Quat, Vec3};
use serde::Serialize;
use serde_json::Value;

use super::float_cache::FloatCache;
use crate::scene::Extras;

#[derive(Default)]
pub(super) struct Node<'a> {
    /// Only letters, digits, `_` and `-`, none of which JSON escapes.
    pub name: &'a str,
    pub mesh: Option<u32>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Option<Vec3>,
    pub children: &'a [u32],
    pub extras: Option<Extras<'a>>,
    pub extensions: Option<&'a Value>,
    /// Further [`fields`], already serialised.
    pub more: &'a [u8],
}

impl Node<'_> {
    /// Appends the node as JSON. There may be millions, and hand-written keys take half the time.
    pub fn write(&self, text: &mut Vec<u8>, float_cache: &mut FloatCache) {
        text.extend(br#"{"name":""#);
        text.extend(self.name.as_bytes());
        text.push(b'"');
        add(text, br#","mesh":"#, self.mesh);
        if self.translation != Vec3::ZERO {
            add_numbers(text, br#","translation":"#, self.translation.to_array(), float_cache);
        }
        if self.rotation != Quat::IDENTITY {
            add_numbers(text, br#","rotation":"#, self.rotation.to_array(), float_cache);
        }
        if let Some(scale) = self.scale.filter(|&scale| scale != Vec3::ONE) {
            add_numbers(text, br#","scale":"#, scale.to_array(), float_cache);
        }
        add(text, br#","children":"#, Some(self.children).filter(|children| !children.is_empty()));
        add(text, br#","extras":"#, self.extras.as_ref());
        add(text, br#","extensions":"#, self.extensions);
        text.extend(self.more);
        text.push(b'}');
    }
}

/// Serialises fields that many nodes share, for [`Node::more`].
pub(super) fn fields(
    mesh: Option<u32>,
    extras: Option<Extras>,
    extensions: Option<&Value>,
) -> Vec<u8> {
    let mut text = Vec::new();
    add(&mut text, br#","mesh":"#, mesh);
    add(&mut text, br#","extras":"#, extras);
    add(&mut text, br#","extensions":"#, extensions);
    text
}

fn add<const N: usize>(text: &mut Vec<u8>, key: &[u8; N], value: Option<impl Serialize>) {
    if let Some(value) = value {
        text.extend(key);
        serde_json::to_writer(text, &value).expect("plain data can be written to memory");
    }
}

fn add_numbers<const N: usize, const M: usize>(
    text: &mut Vec<u8>,
    key: &[u8; N],
    numbers: [f32; M],
    float_cache: &mut FloatCache,
) {
    text.extend(key);
    for (nth, number) in numbers.into_iter().enumerate() {
        text.push(if nth == 0 { b'[' } else { b',' });
        float_cache.write(number, text);
    }
    text.push(b']');
}
