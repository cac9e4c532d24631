//! What a room can be furnished from: a kit's props by tag, and the arrangements that it can make.

use std::borrow::Cow;

use crate::kit::{Kit, Piece, PieceId, Role, Tag, Walls};
use crate::layout::Room;
use crate::terms::{Arrangement, Decor, MAX_NESTING};

pub(super) struct Catalog<'a> {
    kit: &'a Kit,
    room_kit: Option<usize>,
    /// The tables of the level's recipe.
    decor: &'a Decor,
    pub torches: Vec<&'a Piece>,
    pub keys: Vec<&'a Piece>,
    pub stairs: Vec<&'a Piece>,
    /// How far any wall reaches into its floor cell, trim included.
    pub wall_depth: f32,
    /// How far any partition reaches to either side.
    pub partition_depth: f32,
}

/// The props that have one tag.
#[derive(Clone)]
pub(super) struct Pool<'a> {
    kit: &'a Kit,
    ids: Cow<'a, [PieceId]>,
}

/// An arrangement that the kit can make, or a tag by itself.
#[derive(Clone)]
pub(super) struct Group<'a> {
    /// `None` for a tag.
    pub rule: Option<&'a Arrangement>,
    /// The models for its main prop. There is at least one.
    pub pool: Pool<'a>,
}

impl<'a> Catalog<'a> {
    /// The catalog of a room kit, or with `None` of the kit itself. All share keys and stairs.
    fn of(kit: &'a Kit, room_kit: Option<usize>, decor: &'a Decor) -> Self {
        let is_stairs = |prop: &&Piece| prop.tag == Some(Tag::Stairs) && prop.weight > 0.0;
        let mut stairs = Vec::from_iter(kit.in_role(Role::Prop).filter(is_stairs));
        // A kit with no stairs among its props still needs an entrance.
        if stairs.is_empty() {
            stairs.extend(kit.in_role(Role::Stairs).next());
        }
        let depth = |wall: &Piece| match kit.walls() {
            Walls::Slabs { .. } => wall.bounds.max.z,
            Walls::Blocks => {
                let reach = wall.bounds.max.max(-wall.bounds.min);
                reach.x.max(reach.z) - kit.cell_size() / 2.0
            }
        };
        let reach = |slab: &Piece| slab.bounds.max.z.max(-slab.bounds.min.z);
        // Furniture steps round the rare wall that only a purpose asks for.
        let is_usual = |slab: &&Piece| slab.weight > 0.0;
        let walls = kit.in_role_of_any_kit(Role::Wall).filter(is_usual);
        Self {
            kit,
            room_kit,
            decor,
            torches: kit.in_role_of(room_kit, Role::Torch).collect(),
            keys: kit.in_role(Role::Key).collect(),
            stairs,
            wall_depth: walls.map(depth).fold(0.0, f32::max),
            partition_depth: kit.all_partitions().filter(is_usual).map(reach).fold(0.0, f32::max),
        }
    }

    pub fn props(&self) -> impl Iterator<Item = &'a Piece> + Clone + use<'a> {
        self.kit.in_role_of(self.room_kit, Role::Prop)
    }

    pub fn tagged(&self, tag: &str) -> Pool<'a> {
        Pool { kit: self.kit, ids: self.kit.tagged(tag, self.room_kit, self.decor) }
    }

    /// The arrangement or the tag of this name, if the kit has its models. The recipe's tables come
    /// before the kit's, and those before the built-in ones.
    pub fn group(&self, name: &str) -> Option<Group<'a>> {
        let own = [self.decor, &self.kit.decor];
        let is_own_tag = own.iter().any(|decor| decor.tag(name).is_some())
            && own.iter().all(|decor| decor.arrangement(name).is_none());
        match self.arrangement(name).filter(|_| !is_own_tag) {
            Some(rule) => self.group_for(rule, 0),
            None => self.tagged(name).into_group(None),
        }
    }

    /// The group that is one prop.
    pub fn alone(&self, prop: &'a Piece) -> Group<'a> {
        let ids = Cow::Borrowed(std::slice::from_ref(&prop.id));
        Group { rule: None, pool: Pool { kit: self.kit, ids } }
    }

    pub fn arrangement(&self, name: &str) -> Option<&'a Arrangement> {
        let decors = [self.decor, &self.kit.decor, Decor::built_in()].into_iter();
        decors.filter_map(|decor| decor.arrangement(name)).find(|rule| !rule.is_bare())
    }

    /// What `rule` comes to in this kit. `depth` is how deeply it is nested, since two files may
    /// together make an arrangement that contains itself.
    pub fn group_for(&self, rule: &'a Arrangement, depth: u8) -> Option<Group<'a>> {
        (depth <= MAX_NESTING).then_some(())?;
        if let Some(names) = &rule.arrangement {
            return names
                .iter()
                .find_map(|name| self.group_for(self.arrangement(name)?, depth + 1));
        }
        let mut required = rule.parts.iter().filter(|part| part.required);
        required.all(|part| self.group_for(part, depth + 1).is_some()).then_some(())?;
        if let Some(prop) = self.props().find(|prop| rule.model.as_ref() == Some(&prop.name)) {
            return Some(Group { rule: Some(rule), ..self.alone(prop) });
        }
        rule.tag.as_ref()?.iter().find_map(|tag| self.tagged(tag).into_group(Some(rule)))
    }

    /// How fully rooms are furnished, up to 1. A kit with few kinds of prop gets emptier rooms, so
    /// that the same one does not stand along every wall.
    pub fn fullness(&self) -> f32 {
        const ENOUGH_KINDS: f32 = 4.0;
        const EMPTIEST: f32 = 0.4;
        let usual = self.props().filter(|prop| prop.weight > 0.0);
        let tags = usual.filter_map(|prop| prop.tag).filter(|&tag| tag != Tag::Stairs);
        let kinds = tags.fold(0u32, |kinds, tag| kinds | 1 << tag as u8).count_ones();
        (kinds as f32 / ENOUGH_KINDS).clamp(EMPTIEST, 1.0)
    }
}

impl<'a> Pool<'a> {
    pub fn iter(&self) -> impl Iterator<Item = &'a Piece> + Clone {
        self.ids.iter().map(|&id| self.kit.piece(id))
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// A number that differs between most pools.
    pub fn key(&self) -> u32 {
        self.ids.first().map_or(0, |first| first.0)
    }

    fn into_group(self, rule: Option<&'a Arrangement>) -> Option<Group<'a>> {
        (!self.ids.is_empty()).then_some(Group { rule, pool: self })
    }
}

impl Group<'_> {
    /// The value of one key of its arrangement.
    pub fn get<T>(&self, key: impl FnOnce(&Arrangement) -> Option<T>) -> Option<T> {
        self.rule.and_then(key)
    }
}

/// The catalog of a kit, and of each of its room kits.
pub(super) struct Catalogs<'a> {
    pub own: Catalog<'a>,
    of_room_kits: Vec<Catalog<'a>>,
}

impl<'a> Catalogs<'a> {
    pub fn of(kit: &'a Kit, decor: &'a Decor) -> Self {
        let of_room_kits = kit.room_kits().map(|room_kit| Catalog::of(kit, Some(room_kit), decor));
        Self { own: Catalog::of(kit, None, decor), of_room_kits: of_room_kits.collect() }
    }

    pub fn for_room(&self, room: Option<&Room>) -> &Catalog<'a> {
        self.own.kit.room_kit_of(room).map_or(&self.own, |room_kit| &self.of_room_kits[room_kit])
    }
}
