//! Purposes and prop tags that are data: the `[[purpose]]` and `[[tag]]` tables of a kit or a recipe.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Purpose, Tag, did_you_mean, in_any_case, is_same_name, letters, list};

/// The most purposes, and the most tags, that one file may define.
const MOST: usize = 256;

/// The purposes and tags that one kit or one recipe defines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decor {
    pub purposes: Vec<PurposeRule>,
    pub tags: Vec<TagRule>,
}

/// How rooms of one purpose are furnished. Each place names tags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PurposeRule {
    pub name: String,
    /// The built-in purpose that fills the places which this leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub middle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hangings: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walls: Option<Vec<String>>,
    /// Whether rooms that ask for no purpose may get this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random: Option<bool>,
}

/// Some of a kit's props, under a name of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagRule {
    pub name: String,
    /// Parts of the names of its models. Left out, that is its own name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub models: Vec<String>,
    /// What stands in for it in a kit that has none of them.
    #[serde(default, deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub like: Option<Tag>,
}

impl Decor {
    pub fn is_empty(&self) -> bool {
        self.purposes.is_empty() && self.tags.is_empty()
    }

    pub fn purpose(&self, name: &str) -> Option<&PurposeRule> {
        self.purposes.iter().find(|rule| is_same_name(&rule.name, name))
    }

    pub fn tag(&self, name: &str) -> Option<&TagRule> {
        self.tags.iter().find(|rule| is_same_name(&rule.name, name))
    }

    /// The name of a purpose as it is defined, here or built in; or what is wrong with it.
    pub fn purpose_name(&self, name: &str) -> Result<String, String> {
        let own = self.purpose(name).map(|rule| rule.name.clone());
        own.or(Purpose::named(name).map(|it| it.to_string())).ok_or_else(|| {
            let built_in = Purpose::VARIANTS.iter().map(Purpose::to_string);
            unknown("purpose", name, built_in.chain(self.purposes.iter().map(|it| it.name.clone())))
        })
    }

    /// Likewise of a tag.
    pub fn tag_name(&self, name: &str) -> Result<String, String> {
        let own = self.tag(name).map(|rule| rule.name.clone());
        own.or(Tag::named(name).map(|it| it.to_string())).ok_or_else(|| {
            let built_in = Tag::VARIANTS.iter().map(Tag::to_string);
            unknown("tag", name, built_in.chain(self.tags.iter().map(|it| it.name.clone())))
        })
    }

    /// Refuses a name that is empty, defined twice, or used and not defined.
    pub fn check(&self) -> Result<(), String> {
        check_names("purpose", &Vec::from_iter(self.purposes.iter().map(|it| it.name.as_str())))?;
        check_names("tag", &Vec::from_iter(self.tags.iter().map(|it| it.name.as_str())))?;
        for rule in &self.purposes {
            let at = |why| format!("the purpose `{}`: {why}", rule.name);
            if let Some(like) = rule.like.as_ref().filter(|it| Purpose::named(it).is_none()) {
                let known = list(Purpose::VARIANTS);
                return Err(at(format!("`like` is `{like}`, but it must be one of {known}")));
            }
            rule.tags().try_for_each(|tag| self.tag_name(tag).map(drop)).map_err(at)?;
        }
        Ok(())
    }
}

impl PurposeRule {
    /// The built-in purpose that it goes by. One that takes a built-in name is like that.
    pub fn base(&self) -> Option<Purpose> {
        Purpose::named(self.like.as_ref().unwrap_or(&self.name))
    }

    /// Whether it changes a built-in purpose, and is no new one.
    pub fn is_built_in(&self) -> bool {
        Purpose::named(&self.name).is_some()
    }

    /// Whether it is only a name, which leaves the furnishing to the kit.
    pub fn is_bare(&self) -> bool {
        self.like.is_none() && self.tags().next().is_none()
    }

    pub fn tags(&self) -> impl Iterator<Item = &String> {
        let single = [&self.focus, &self.rows, &self.middle, &self.hangings].into_iter().flatten();
        single.chain([&self.corners, &self.walls].into_iter().flatten().flatten())
    }
}

impl TagRule {
    /// Whether the model of this name has the tag.
    pub fn covers(&self, model: &str) -> bool {
        let model = String::from_iter(letters(model));
        let mut parts = self.models.iter().chain(self.models.is_empty().then_some(&self.name));
        parts.any(|part| model.contains(&String::from_iter(letters(part))))
    }
}

fn unknown(what: &str, name: &str, known: impl Iterator<Item = String> + Clone) -> String {
    format!(
        "unknown {what} `{name}`; there are {}, and a [[{what}]] table defines another{}",
        list(known.clone()),
        did_you_mean(name, known)
    )
}

fn check_names(what: &str, names: &[&str]) -> Result<(), String> {
    if names.len() > MOST {
        return Err(format!(
            "there are {} [[{what}]] tables, and the limit is {MOST}",
            names.len()
        ));
    }
    for (place, name) in names.iter().enumerate() {
        if letters(name).next().is_none() {
            return Err(format!("[[{what}]] number {}: its `name` is empty", place + 1));
        } else if names[..place].iter().any(|other| is_same_name(other, name)) {
            return Err(format!("the {what} `{name}` is defined twice"));
        }
    }
    Ok(())
}
