//! Normalizes the spelling of a recipe's keys: `Boss_Gate_Width` becomes `boss-gate-width`.

use heck::ToKebabCase;
use toml::{Table, Value};

use crate::terms::is_same_name;

/// Respells each key of `table` as the matching `known` key, or else in kebab case. Also turns a
/// `size` of `[32, 26]` into `"32x26"`.
pub(super) fn normalize_keys(table: Table, known: &[&str]) -> Result<Table, String> {
    let mut normal = Table::new();
    for (key, value) in table {
        let own = known.iter().find(|own| is_same_name(own, &key));
        let key = own.map_or_else(|| kebab_case(key), |own| own.to_string());
        let value = match value.as_array().map(Vec::as_slice) {
            Some([Value::Integer(width), Value::Integer(height)]) if key == "size" => {
                format!("{width}x{height}").into()
            }
            _ => value,
        };
        if normal.insert(key.clone(), value).is_some() {
            return Err(format!("`{key}` is there twice, in two spellings; leave one out"));
        }
    }
    Ok(normal)
}

/// A key that has no letters is left as it is, so that an error can show it.
fn kebab_case(key: String) -> String {
    Some(key.to_kebab_case()).filter(|kebab| !kebab.is_empty()).unwrap_or(key)
}
