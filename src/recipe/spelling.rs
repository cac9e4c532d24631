//! The keys of a recipe, however they are spelt: `Boss_Gate_Width` is `boss-gate-width`.

use heck::ToKebabCase;
use toml::{Table, Value};

use crate::terms::is_same_name;

/// `table`, with each key that is one of the `known` spelt as that is. Others are put in lower
/// case, with hyphens. A `size` of two numbers becomes the text that says the same.
pub(super) fn respelt(table: Table, known: &[&str]) -> Result<Table, String> {
    let mut respelt = Table::new();
    for (key, value) in table {
        let own = known.iter().find(|own| is_same_name(own, &key));
        let key = own.map_or_else(|| usual(key), |own| own.to_string());
        let value = match value.as_array().map(Vec::as_slice) {
            Some([Value::Integer(width), Value::Integer(height)]) if key == "size" => {
                format!("{width}x{height}").into()
            }
            _ => value,
        };
        if respelt.insert(key.clone(), value).is_some() {
            return Err(format!("`{key}` is there twice, in two spellings; leave one out"));
        }
    }
    Ok(respelt)
}

/// A key that has no letters is left as it is, so that an error can show it.
fn usual(key: String) -> String {
    Some(key.to_kebab_case()).filter(|it| !it.is_empty()).unwrap_or(key)
}
