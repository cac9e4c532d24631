//! Finds the props that have a tag, such as `anvil` or `long table`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use foldhash::fast::FixedState;
use strum::VariantArray;

use super::{Kit, Piece, PieceId, Role, Tag};
use crate::terms::{Decor, PropShape, TagRule, is_same_name, letters};

/// Above this fraction of the wall height, a prop is tall.
const TALL: f32 = 0.55;
/// A prop is small under this width in cells, and this height in wall heights.
const SMALL_WIDTH: f32 = 0.14;
const SMALL_HEIGHT: f32 = 0.3;
/// A prop is long if it is this many times as wide as it is deep.
const LONG: f32 = 1.4;

/// A cache of the props of each built-in tag, for the kit and then for each of its room kits.
#[derive(Clone, Debug, Default)]
pub(super) struct TagCache(Arc<OnceLock<Vec<Pools>>>);

type Pools = HashMap<&'static str, Vec<PieceId>, FixedState>;

impl PartialEq for TagCache {
    /// A cache does not make two kits differ.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The props of a kit or of one of its room kits, each with the [`letters`] of its name.
struct Props<'a> {
    kit: &'a Kit,
    all: Vec<(&'a Piece, String)>,
}

impl Kit {
    /// The props of a room kit, or of the kit itself, that have a tag: one that `decor` defines, one
    /// of the kit's, or a built-in one.
    pub(crate) fn tagged(
        &self,
        tag: &str,
        room_kit: Option<usize>,
        decor: &Decor,
    ) -> Cow<'_, [PieceId]> {
        let pools = self.tag_cache.0.get_or_init(|| {
            let kits = [None].into_iter().chain(self.room_kits().map(Some));
            kits.map(|room_kit| Props::of(self, room_kit).built_in_pools()).collect()
        });
        let known = pools[room_kit.map_or(0, |index| index + 1)].get(tag);
        match known.filter(|_| decor.tag(tag).is_none()) {
            Some(pool) => Cow::Borrowed(pool),
            None => Cow::Owned(Props::of(self, room_kit).tagged(tag, decor)),
        }
    }

    /// Whether a game's own scene for `tag` takes the place of `piece`. `torch` and `key` count as tags.
    pub(crate) fn is_replaced_by(&self, piece: &Piece, tag: &str, decor: &Decor) -> bool {
        match piece.role {
            Role::Torch | Role::Key => is_same_name(tag, piece.role.into()),
            Role::Prop => self.has_tag(piece, tag, decor),
            _ => false,
        }
    }

    /// Whether `prop` has `tag` in its own right, and does not just stand in for it.
    pub(crate) fn has_tag(&self, prop: &Piece, tag: &str, decor: &Decor) -> bool {
        let rules = self.rules_for(tag, decor);
        let only = Props { kit: self, all: vec![(prop, letters(&prop.name).collect())] };
        match rules[..] {
            [] => prop.tag.is_some() && prop.tag == Tag::named(tag),
            _ => !only.matching(&rules).is_empty(),
        }
    }

    /// The definitions of a tag by `decor` and by the kit or, if those say nothing, the built-in one.
    fn rules_for<'a>(&'a self, tag: &str, decor: &'a Decor) -> Vec<&'a TagRule> {
        let own =
            Vec::from_iter([decor, &self.decor].into_iter().filter_map(|decor| decor.tag(tag)));
        match Decor::built_in().tag(tag) {
            Some(built_in) if own.iter().all(|rule| rule.is_bare()) => vec![built_in],
            _ => own,
        }
    }

    /// The purpose that a modelled arrangement is named for, such as `kitchen`. The longest wins.
    pub(crate) fn purpose_in_name<'a>(&'a self, prop: &Piece, decor: &'a Decor) -> Option<&'a str> {
        let name = String::from_iter(letters(&prop.name));
        let rules =
            [decor, &self.decor, Decor::built_in()].into_iter().flat_map(|decor| &decor.purposes);
        let named = rules.filter(|rule| name.contains(&String::from_iter(letters(&rule.name))));
        named.map(|rule| rule.name.as_str()).max_by_key(|purpose| purpose.len())
    }

    pub(crate) fn has_shape(&self, prop: &Piece, shape: PropShape) -> bool {
        let size = prop.bounds.size();
        match shape {
            PropShape::Tall => size.y > TALL * self.wall_height,
            PropShape::Long => size.x > LONG * size.z,
            PropShape::Small => {
                size.x.max(size.z) < SMALL_WIDTH * self.cell_size
                    && size.y < SMALL_HEIGHT * self.wall_height
            }
            PropShape::Bare => self.bare_top(prop).is_some(),
            PropShape::Low => !self.has_shape(prop, PropShape::Tall),
            PropShape::Compact => !self.has_shape(prop, PropShape::Long),
            PropShape::Large => !self.has_shape(prop, PropShape::Small),
        }
    }
}

/// Tests whether a prop has the basic tag and the name that `rule` asks for, whatever its shape.
pub(super) fn is_picked_by(rule: &TagRule) -> impl Fn(&&Piece) -> bool {
    let (is_among, is_named) = (is_among(rule), rule.matcher());
    move |prop| is_among(prop) && is_named(&String::from_iter(letters(&prop.name)))
}

/// Tests whether a prop has one of the basic tags that `rule` is limited to.
fn is_among(rule: &TagRule) -> impl Fn(&Piece) -> bool + use<> {
    let among =
        rule.among.as_ref().map(|tags| Vec::from_iter(tags.iter().map(|it| Tag::named(it))));
    move |prop| among.as_ref().is_none_or(|among| among.contains(&prop.tag))
}

impl<'a> Props<'a> {
    fn of(kit: &'a Kit, room_kit: Option<usize>) -> Self {
        let props = kit.in_role_of(room_kit, Role::Prop);
        Self { kit, all: props.map(|prop| (prop, letters(&prop.name).collect())).collect() }
    }

    fn built_in_pools(&self) -> Pools {
        let defined = Decor::built_in().tags.iter().map(|rule| rule.name.as_str());
        let names = defined.chain(Tag::VARIANTS.iter().map(|&tag| tag.into()));
        names.map(|name| (name, self.tagged(name, &Decor::default()))).collect()
    }

    fn tagged(&self, tag: &str, decor: &Decor) -> Vec<PieceId> {
        let rules = self.kit.rules_for(tag, decor);
        let own = self.matching(&rules);
        let like = rules.iter().find_map(|rule| rule.like).or(Tag::named(tag));
        if !own.is_empty() || like.is_none() {
            return own;
        }
        let alike = self.all.iter().filter(|(prop, _)| prop.weight > 0.0 && prop.tag == like);
        alike.map(|(prop, _)| prop.id).collect()
    }

    /// A prop of no weight matches only a rule that asks for it by name.
    fn matching(&self, rules: &[&TagRule]) -> Vec<PieceId> {
        let mut found = Vec::new();
        for rule in rules {
            let (is_among, is_named) = (is_among(rule), rule.matcher());
            let names_any = rule.among.is_some() && rule.models.is_empty();
            let matches = self.all.iter().filter(|(prop, name)| {
                is_among(prop)
                    && (prop.weight > 0.0 || !names_any)
                    && is_named(name)
                    && rule.shape.is_none_or(|shape| self.kit.has_shape(prop, shape))
            });
            found.extend(matches.map(|(prop, _)| prop.id));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
