//! Custom room purposes and prop tags: the `[[purpose]]` and `[[tag]]` tables of a kit or a recipe.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Purpose, Tag, did_you_mean, in_any_case, is_same_name, letters, list};

/// The most purposes, and the most tags, that one file may define.
const MAX_TABLES: usize = 256;

/// The purposes and tags that one kit or one recipe defines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decor {
    pub purposes: Vec<PurposeRule>,
    pub tags: Vec<TagRule>,
}

/// How rooms of one purpose are furnished: the prop tags for each place in the room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PurposeRule {
    pub name: String,
    /// The built-in purpose that supplies the places left out here.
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

/// A custom tag, which names some of a kit's props.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagRule {
    pub name: String,
    /// Substrings of the names of its models. The default is the tag's own name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub models: Vec<String>,
    /// The built-in tag to use in a kit that has none of those models.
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

    /// The defined spelling of a custom or built-in purpose. The error lists the valid ones.
    pub fn purpose_name(&self, name: &str) -> Result<String, String> {
        let own = self.purpose(name).map(|rule| rule.name.clone());
        own.or(Purpose::named(name).map(|purpose| purpose.to_string())).ok_or_else(|| {
            let custom = self.purposes.iter().map(|rule| rule.name.clone());
            unknown("purpose", name, Purpose::VARIANTS.iter().map(Purpose::to_string).chain(custom))
        })
    }

    /// The defined spelling of a custom or built-in tag. The error lists the valid ones.
    pub fn tag_name(&self, name: &str) -> Result<String, String> {
        let own = self.tag(name).map(|rule| rule.name.clone());
        own.or(Tag::named(name).map(|tag| tag.to_string())).ok_or_else(|| {
            let custom = self.tags.iter().map(|rule| rule.name.clone());
            unknown("tag", name, Tag::VARIANTS.iter().map(Tag::to_string).chain(custom))
        })
    }

    /// Refuses a name that is empty, defined twice, or used and not defined.
    pub fn check(&self) -> Result<(), String> {
        check_names("purpose", self.purposes.iter().map(|rule| &*rule.name).collect())?;
        check_names("tag", self.tags.iter().map(|rule| &*rule.name).collect())?;
        for rule in &self.purposes {
            let at = |why| format!("the purpose `{}`: {why}", rule.name);
            if let Some(like) = rule.like.as_ref().filter(|like| Purpose::named(like).is_none()) {
                let known = list(Purpose::VARIANTS);
                return Err(at(format!("`like` is `{like}`, but it must be one of {known}")));
            }
            rule.tags().try_for_each(|tag| self.tag_name(tag).map(drop)).map_err(at)?;
        }
        Ok(())
    }
}

impl PurposeRule {
    /// The built-in purpose that it is based on: its `like`, or else the one with its name.
    pub fn base(&self) -> Option<Purpose> {
        Purpose::named(self.like.as_ref().unwrap_or(&self.name))
    }

    /// Whether it overrides a built-in purpose.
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

fn check_names(what: &str, names: Vec<&str>) -> Result<(), String> {
    let count = names.len();
    if count > MAX_TABLES {
        return Err(format!("there are {count} [[{what}]] tables, and the limit is {MAX_TABLES}"));
    }
    for (index, name) in names.iter().enumerate() {
        if letters(name).next().is_none() {
            return Err(format!("[[{what}]] number {}: its `name` is empty", index + 1));
        } else if names[..index].iter().any(|other| is_same_name(other, name)) {
            return Err(format!("the {what} `{name}` is defined twice"));
        }
    }
    Ok(())
}
