//! Writes a recipe into the text of an earlier one, so that its author's comments stay.

use toml_edit::{DocumentMut, Item};
use undercroft::Recipe;

/// `old`, changed as little as it takes to be `recipe`. `None` if `old` is not a recipe.
pub fn rewritten(old: &str, recipe: &Recipe) -> Option<String> {
    let parse = |text: &str| text.parse::<DocumentMut>().ok();
    let before = Recipe::from_toml(old.as_bytes()).ok()?;
    if before == *recipe {
        return Some(old.into());
    }
    let (mut text, new) = (parse(old)?, parse(&recipe.to_toml())?);
    // As this program would write the old recipe, to tell which lists of tables have changed.
    let before = before.to_toml().parse::<toml::Table>().ok()?;
    let after = recipe.to_toml().parse::<toml::Table>().ok()?;

    let mut loose_comments = String::new();
    for key in Vec::from_iter(text.iter().map(|(key, _)| key.to_owned())) {
        if !new.contains_key(&key) {
            let (key, _) = text.remove_entry(&key)?;
            loose_comments +=
                key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("");
        }
    }
    for (key, item) in new.iter() {
        let is_same = text.contains_key(key) && before.get(key) == after.get(key);
        match (text.get_mut(key), item) {
            _ if is_same => {}
            (Some(Item::Value(own)), Item::Value(value)) => {
                let decor = own.decor().clone();
                *own = value.clone();
                *own.decor_mut() = decor;
            }
            _ => _ = text.insert(key, item.clone()),
        }
    }
    let text = format!("{loose_comments}{text}");
    (Recipe::from_toml(text.as_bytes()).ok()? == *recipe).then_some(text)
}
