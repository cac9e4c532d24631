//! Warns about the prop tags that a recipe defines and a kit has no model for.

use std::collections::BTreeSet;

use super::Kit;
use crate::layout::{Layout, Level};
use crate::terms::{PurposeRule, TagRule, is_same_name, list};

impl Kit {
    /// A warning for each `[[tag]]` of the layout's recipe that its rooms use, and that their kit
    /// has no model for. The warning says which props are used instead.
    pub fn missing_tag_warnings(&self, layout: &Layout) -> Vec<String> {
        let mut warnings = BTreeSet::new();
        for level in layout.iter() {
            for rule in &level.design.decor.tags {
                let kits = self.kits_asked_for(&rule.name, level);
                warnings.extend(
                    kits.into_iter().filter_map(|kit| self.missing_tag_warning(rule, kit, level)),
                );
            }
        }
        warnings.into_iter().collect()
    }

    /// The room kit, if any, of each room that may get a prop with `tag`.
    fn kits_asked_for(&self, tag: &str, level: &Level) -> BTreeSet<Option<usize>> {
        let has_tag = |rule: &&PurposeRule| {
            rule.furniture().any(|own| level.design.decor.needs_tag(own, tag))
        };
        let purposes = Vec::from_iter(level.design.decor.purposes.iter().filter(has_tag));
        let furnished = level.rooms().iter().filter(|room| match &room.details().purpose {
            Some(name) => purposes.iter().any(|rule| is_same_name(&rule.name, name)),
            None => purposes.iter().any(|rule| rule.random != Some(false)),
        });
        let placed = level.props().iter().filter(|prop| is_same_name(&prop.tag, tag));
        let rooms = furnished.map(Some).chain(placed.map(|prop| level.room_at(prop.cell)));
        rooms.map(|room| self.room_kit_of(room)).collect()
    }

    fn missing_tag_warning(
        &self,
        rule: &TagRule,
        room_kit: Option<usize>,
        level: &Level,
    ) -> Option<String> {
        let (tag, decor) = (&rule.name, &level.design.decor);
        let props = self.tagged(tag, room_kit, decor);
        let alike = props.iter().map(|&id| self.piece(id));
        if alike.clone().any(|prop| self.has_tag(prop, tag, decor)) {
            return None;
        }
        let outcome = match list(alike.map(|prop| format!("`{}`", prop.name))) {
            none if none.is_empty() => "it is left out".to_owned(),
            models => format!("these stand in for it: {models}"),
        };
        let kit = room_kit.map_or(self.name(), |number| self.room_kit_name(number));
        Some(format!("the kit `{kit}` has no model for the tag `{}`, so {outcome}", rule.name))
    }
}
