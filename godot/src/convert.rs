//! The library's plain values as Godot's.

use godot::prelude::*;
use serde_json::Value;
use undercroft::glam::{Affine3A, Vec3};

pub fn vector(from: Vec3) -> Vector3 {
    Vector3::new(from.x, from.y, from.z)
}

pub fn transform(from: Affine3A) -> Transform3D {
    let [x, y, z] = from.matrix3.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, vector(from.translation.into()))
}

/// Godot's colours are sRGB.
pub fn color(linear: Vec3) -> Color {
    Color::from_rgb(linear.x, linear.y, linear.z).linear_to_srgb()
}

/// Turns a triangle over. The front of Godot's winds clockwise.
pub fn clockwise<T>([a, b, c]: [T; 3]) -> [T; 3] {
    [a, c, b]
}

pub fn variant(json: &Value) -> Variant {
    match json {
        Value::Null => Variant::nil(),
        Value::Bool(value) => value.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => VarArray::from_iter(items.iter().map(variant)).to_variant(),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, value)| (key.to_variant(), variant(value)));
            VarDictionary::from_iter(entries).to_variant()
        }
    }
}
