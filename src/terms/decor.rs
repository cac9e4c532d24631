//! How rooms are furnished, as data: the `[[purpose]]`, `[[arrangement]]` and `[[tag]]` tables of a
//! kit, a theme or a recipe. The built-in ones are in `assets/furnishing`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    Arrangement, Names, Purpose, PurposeRule, Tag, did_you_mean, in_any_case, is_same_name,
    letters, list,
};

/// The most tables of each kind that one file may have.
const MAX_TABLES: usize = 256;
/// The most parts that an arrangement may have, counting those of the arrangements that it names.
const MAX_PARTS: usize = 128;
/// How deeply parts may be nested.
pub(crate) const MAX_NESTING: u8 = 8;

/// The purposes, arrangements and tags that one file defines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Decor {
    #[serde(rename = "purpose")]
    pub purposes: Vec<PurposeRule>,
    #[serde(rename = "arrangement")]
    pub arrangements: Vec<Arrangement>,
    #[serde(rename = "tag")]
    pub tags: Vec<TagRule>,
}

/// A tag that picks out some of a kit's props, by their names and shapes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagRule {
    pub name: String,
    /// Substrings of the names of its models. The default is the tag's own name or, with `among`, any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub models: Vec<String>,
    /// Substrings of the names of models that it leaves out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not: Vec<String>,
    /// The basic tags that its models are limited to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub among: Option<Names>,
    #[serde(default, deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub shape: Option<PropShape>,
    /// The basic tag to use in a kit that has none of those models.
    #[serde(default, deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub like: Option<Tag>,
}

/// A shape that a tag's models must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PropShape {
    /// Over about half a wall high.
    Tall,
    Low,
    /// Much wider than it is deep, like a bench.
    Long,
    Compact,
    /// Small enough for a table top.
    Small,
    Large,
    /// With a bare, level top.
    Bare,
}

impl Decor {
    /// The tables that every dungeon has.
    pub fn built_in() -> &'static Self {
        const TEXT: &str = concat!(
            include_str!("../../assets/furnishing/purposes.toml"),
            include_str!("../../assets/furnishing/arrangements.toml"),
            include_str!("../../assets/furnishing/tags.toml"),
        );
        static BUILT_IN: LazyLock<Decor> =
            LazyLock::new(|| toml::from_str(TEXT).expect("the built-in furnishing is valid"));
        &BUILT_IN
    }

    /// These tables, and those of `base` that have other names.
    pub fn over(&self, base: &Self) -> Self {
        let mut all = self.clone();
        let purposes = base.purposes.iter().filter(|rule| self.purpose(&rule.name).is_none());
        let arrangements = base.arrangements.iter();
        let arrangements = arrangements.filter(|rule| self.arrangement(&rule.name).is_none());
        all.purposes.extend(purposes.cloned());
        all.arrangements.extend(arrangements.cloned());
        all.tags.extend(base.tags.iter().filter(|rule| self.tag(&rule.name).is_none()).cloned());
        all
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn purpose(&self, name: &str) -> Option<&PurposeRule> {
        self.purposes.iter().find(|rule| is_same_name(&rule.name, name))
    }

    pub fn arrangement(&self, name: &str) -> Option<&Arrangement> {
        self.arrangements.iter().find(|rule| is_same_name(&rule.name, name))
    }

    pub fn tag(&self, name: &str) -> Option<&TagRule> {
        self.tags.iter().find(|rule| is_same_name(&rule.name, name))
    }

    /// Whether one room of this purpose in a dungeon has something that the others lack.
    pub fn has_showpiece(&self, purpose: &str) -> bool {
        let own = self.purpose(purpose);
        let base = own.and_then(|rule| rule.like.as_deref()).unwrap_or(purpose);
        own.into_iter().chain(Self::built_in().purpose(base)).any(|rule| rule.once.is_some())
    }

    /// Whether `name` is `tag`, or an arrangement of this file whose main prop has that tag.
    pub fn needs_tag(&self, name: &str, tag: &str) -> bool {
        let main = self.arrangement(name).and_then(|rule| rule.tag.as_ref()?.last());
        is_same_name(main.map_or(name, String::as_str), tag)
    }

    /// The defined spelling of a custom or built-in purpose. The error lists the valid ones.
    pub fn purpose_name(&self, name: &str) -> Result<String, String> {
        let custom = self.purposes.iter().map(|rule| rule.name.clone());
        spelling("purpose", name, custom.chain(Purpose::VARIANTS.iter().map(Purpose::to_string)))
    }

    /// The defined spelling of a custom or built-in tag. The error lists the valid ones.
    pub fn tag_name(&self, name: &str) -> Result<String, String> {
        spelling("tag", name, self.tag_names())
    }

    fn tag_names(&self) -> impl Iterator<Item = String> + Clone {
        let defined = self.tags.iter().chain(&Self::built_in().tags);
        defined.map(|rule| rule.name.clone()).chain(Tag::VARIANTS.iter().map(Tag::to_string))
    }

    fn all_arrangements(&self) -> impl Iterator<Item = &Arrangement> + Clone {
        self.arrangements.iter().chain(&Self::built_in().arrangements)
    }

    /// Refuses a name that is empty, defined twice, or used and not defined, and a number that is
    /// out of range.
    pub fn check(&self) -> Result<(), String> {
        check_names("purpose", self.purposes.iter().map(|rule| &*rule.name).collect())?;
        check_names("arrangement", self.arrangements.iter().map(|rule| &*rule.name).collect())?;
        check_names("tag", self.tags.iter().map(|rule| &*rule.name).collect())?;
        for rule in &self.tags {
            let mut among = rule.among.iter().flat_map(|names| names.iter());
            if let Some(name) = among.find(|name| Tag::named(name).is_none()) {
                let (tag, known) = (&rule.name, list(Tag::VARIANTS));
                return Err(format!(
                    "the tag `{tag}`: `among` is `{name}`, but must be one of {known}"
                ));
            }
        }
        for rule in self.arrangements.iter().filter(|rule| !rule.is_bare()) {
            let checked = self.check_arrangement(rule, false, 0, &mut 0);
            checked.map_err(|why| format!("the arrangement `{}`: {why}", rule.name))?;
        }
        for rule in &self.purposes {
            self.check_purpose(rule)
                .map_err(|why| format!("the purpose `{}`: {why}", rule.name))?;
        }
        Ok(())
    }

    fn check_purpose(&self, rule: &PurposeRule) -> Result<(), String> {
        if let Some(like) = rule.like.as_ref().filter(|like| Purpose::named(like).is_none()) {
            let known = list(Purpose::VARIANTS);
            return Err(format!("`like` is `{like}`, but it must be one of {known}"));
        }
        let known = self.tag_names().chain(self.all_arrangements().map(|rule| rule.name.clone()));
        match rule.furniture().find(|name| !known.clone().any(|own| is_same_name(&own, name))) {
            Some(name) => Err(format!(
                "unknown tag or arrangement `{name}`; a [[tag]] or an [[arrangement]] table defines one{}",
                did_you_mean(name, known)
            )),
            None => Ok(()),
        }
    }

    /// `count` is the number of parts that have been checked so far.
    fn check_arrangement(
        &self,
        rule: &Arrangement,
        is_part: bool,
        depth: u8,
        count: &mut usize,
    ) -> Result<(), String> {
        *count += 1;
        if depth > MAX_NESTING {
            return Err(format!("it contains itself, or its parts are over {MAX_NESTING} deep"));
        } else if *count > MAX_PARTS {
            return Err(format!("it has more than {MAX_PARTS} parts"));
        } else if let Some(fault) = rule.fault(is_part) {
            return Err(fault);
        }
        for tag in rule.tag.iter().flat_map(|names| names.iter()) {
            self.tag_name(tag)?;
        }
        for name in rule.arrangement.iter().flat_map(|names| names.iter()) {
            spelling("arrangement", name, self.all_arrangements().map(|rule| rule.name.clone()))?;
            let inner = self.all_arrangements().find(|rule| is_same_name(&rule.name, name));
            if let Some(inner) = inner.filter(|inner| !inner.is_bare()) {
                self.check_arrangement(inner, false, depth + 1, count)?;
            }
        }
        rule.parts.iter().try_for_each(|part| self.check_arrangement(part, true, depth + 1, count))
    }
}

impl TagRule {
    /// A test of whether a model's name, given as its [`letters`], has the tag.
    pub fn matcher(&self) -> impl Fn(&str) -> bool + use<> {
        let squeezed = |word: &String| String::from_iter(letters(word));
        let own_name = (self.models.is_empty() && self.among.is_none()).then_some(&self.name);
        let models = Vec::from_iter(self.models.iter().chain(own_name).map(squeezed));
        let not = Vec::from_iter(self.not.iter().map(squeezed));
        move |model| {
            let has = |words: &[String]| words.iter().any(|word| model.contains(word));
            (models.is_empty() || has(&models)) && !has(&not)
        }
    }

    /// Whether it is only a name, which leaves the rest to the kit or the built-in tag.
    pub fn is_bare(&self) -> bool {
        *self == Self { name: self.name.clone(), ..Self::default() }
    }
}

/// The one of the `known` names that `name` is a spelling of.
fn spelling(
    what: &str,
    name: &str,
    known: impl Iterator<Item = String> + Clone,
) -> Result<String, String> {
    known.clone().find(|own| is_same_name(own, name)).ok_or_else(|| {
        let hint = match did_you_mean(name, known.clone()) {
            hint if hint.is_empty() => format!("; there are {}", list(known)),
            hint => hint,
        };
        format!("unknown {what} `{name}`, which a [[{what}]] table would define{hint}")
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_tables_are_valid_and_have_each_purpose_in_order() {
        let built_in = Decor::built_in();
        assert_eq!(built_in.check(), Ok(()));
        let names = Vec::from_iter(built_in.purposes.iter().map(|rule| rule.name.clone()));
        assert_eq!(names, Vec::from_iter(Purpose::VARIANTS.iter().map(Purpose::to_string)));
    }
}
