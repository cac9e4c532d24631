//! The shell of a dungeon: its floors, walls and ceilings, with `gates`, `corners` and `posts`
//! between them. Where it is not flat, `relief`, `ledges` and `flights` add to it; and where it is
//! not square, `slants` and `cuts` make it follow the outline.

use rand::Rng;

use super::Placed;
use super::corners::Corners;
use super::dice::{self, Dice};
use super::floors::Floors;
use super::gates::GatePieces;
use super::purposes::Furnishings;
use super::variants::{Variants, by_family};
use super::wall_boxes::WallBoxes;
use super::wall_families::WallFamilies;
use super::z_fighting::REACH;
use crate::kit::{Form, Kit, Piece, Role, Walls};
use crate::layout::{
    Cell, Facing, Flight, Level, Outline, PartitionKind, Region, Side, Slope, Vertex, WallEdge,
};

/// The height of a ceiling as a fraction of the walls': just below their tops, against z-fighting.
const CEILING: f32 = 0.997;

/// Finds the floor, wall, gate or ceiling piece that stands at any one place of a level.
pub(crate) struct Shell<'a> {
    pub level: &'a Level,
    pub kit: &'a Kit,
    pub outline: Outline<'a>,
    /// The random roll for choices that are the same throughout a level.
    pub(super) level_roll: u32,
    pub furnishings: Furnishings<'a>,
    floors: Floors<'a>,
    walls: Variants<'a>,
    pub(super) wall_families: WallFamilies<'a>,
    partitions: Variants<'a>,
    windows: Variants<'a>,
    pub(super) corners: Corners<'a>,
    pub(super) posts: Variants<'a>,
    pub(super) gates: GatePieces<'a>,
    ceilings: Variants<'a>,
    /// The random rolls for the heights of a cave's walls.
    pub(super) rock_dice: Dice<'a>,
}

impl<'a> Shell<'a> {
    pub fn new(level: &'a Level, kit: &'a Kit) -> Self {
        let families = |room_kit, pieces| by_family(pieces, &kit.wall_families(room_kit));
        let main_of = |room_kit, role| {
            families(Some(room_kit), kit.in_role_of(Some(room_kit), role).collect()).swap_remove(0)
        };
        let variants = |role| Variants {
            families: families(None, kit.in_role(role).collect()),
            of_room_kits: kit.room_kits().map(|nth| main_of(nth, role)).collect(),
            dice: Dice::new(level, role),
        };
        Self {
            level,
            kit,
            outline: level.outline_in(kit),
            level_roll: dice::for_dungeon(level.dressing_seed(), Role::Wall).next_u32(),
            furnishings: Furnishings::new(level, kit),
            floors: Floors::new(level, kit),
            walls: variants(Role::Wall),
            wall_families: WallFamilies::new(level, kit),
            partitions: Variants {
                families: families(None, kit.partitions().collect()),
                ..variants(Role::Partition)
            },
            windows: variants(Role::Window),
            corners: Corners::new(level, kit),
            posts: variants(Role::Post),
            gates: GatePieces::new(level, kit),
            ceilings: variants(Role::Ceiling),
            rock_dice: Dice::new(level, Role::Riser),
        }
    }

    /// Appends the floors, walls, corners, gates, relief and stairs that belong to the cells of `region`.
    pub(super) fn place(&self, region: Region, pieces: &mut Vec<Placed>) -> WallBoxes {
        let (is_flat, wider) = (self.level.is_flat(), region.grown(REACH));
        let may_z_fight = !is_flat
            || !self.level.water().is_empty()
            || self.outline.is_warped_in(region.grown(1))
            || self.is_tall_in(region);
        if !may_z_fight {
            return self.place_flat(region, pieces);
        }
        let mut all = Vec::new();
        let walls = self.place_flat(wider, &mut all);
        if !is_flat {
            self.place_relief(wider, &mut all);
            self.place_ledges(wider, &mut all);
            self.make_headroom(wider, &mut all);
            self.place_flights(wider, &mut all);
        }
        if !self.level.water().is_empty() {
            for water in self.level.floor_in(region).filter_map(|cell| self.water(cell)) {
                self.add_water(water, &mut all);
            }
        }
        // The walls of a cave may be stretched, and then any of their ledges may be level with a ceiling.
        let stretched = all.iter().filter(|placed| placed.rank > 0 && placed.scale.y > 1.0);
        let mut fixed = self.over_flights(wider);
        fixed.extend(stretched.filter_map(|slab| self.ceiling(slab.cell)));
        self.prevent_z_fighting(&mut all, &fixed);
        pieces.extend(all.into_iter().filter(|placed| region.contains(placed.cell)));
        walls
    }

    /// Appends the pieces that even a flat level has: floors, then walls, then gates.
    fn place_flat(&self, region: Region, pieces: &mut Vec<Placed>) -> WallBoxes {
        for floor in self.level.floor_in(region).filter_map(|cell| self.floor(cell)) {
            self.add_tile(floor, || self.floors.plain_at(floor.cell, &self.furnishings), pieces);
        }
        let first = pieces.len();
        self.place_walls(region, pieces);
        self.place_upper_walls(region, pieces);
        let walls = WallBoxes::new(&pieces[first..], region, self);
        let gates = self.level.gates_in(region).filter(|gate| gate.is_first());
        pieces.extend(gates.filter_map(|gate| self.gate(gate)));
        walls
    }

    /// The wall rule: a slab (thin wall) on each wall edge, and a corner piece or a post at their
    /// joints. A kit of blocks has a block on each wall tile, and slabs only for its partitions.
    pub fn place_walls(&self, region: Region, pieces: &mut Vec<Placed>) {
        let (level, is_of_blocks) = (self.level, self.kit.walls() == Walls::Blocks);
        if is_of_blocks {
            let near_map = region.intersection(level.region().grown(1));
            let cells = near_map.into_iter().flat_map(Region::cells);
            pieces.extend(cells.filter_map(|cell| self.block(cell)));
        }
        if !is_of_blocks || level.has_partitions() {
            pieces.extend(level.wall_edges_in(region).filter_map(|edge| self.slab(edge)));
            let vertices = level.floor_in(region).flat_map(|cell| Vertex::of(level, cell));
            pieces.extend(vertices.filter_map(|vertex| self.joint(vertex)));
        }
    }

    /// The slab on a wall edge, with its decorated face toward the edge's cell.
    pub fn slab(&self, edge: WallEdge) -> Option<Placed> {
        let partition = self.level.partition_on(edge);
        let variants = self.variants_for(edge)?;
        let room_kit = self.room_kit_at([edge.cell, edge.beyond()]);
        let [front, back] = [edge.cell, edge.beyond()].map(|cell| self.wall_families.at([cell]));
        let is_between =
            front != back && partition == Some(PartitionKind::Wall) && room_kit.is_none();
        let form = Form::Between { front: front as u8, back: back as u8 };
        let between = is_between.then(|| self.kit.formed(form)).flatten();
        // A niche or a shelf would look squashed on a slab that is slanted or mitred, and out of place in a cave.
        let is_plain = self.is_bent(edge) || self.level.is_cave(edge.cell);
        let piece =
            variants.named(self.level.wall_model(edge)).or(between).or_else(|| match is_plain {
                true => variants.commonest(front.max(back), room_kit, edge),
                false => self.bay(edge).or_else(|| {
                    variants.in_family(front.max(back), room_kit, edge.cell, edge.facing)
                }),
            })?;
        let size = self.kit.cell_size();
        let mut placed = Placed::new(piece, edge.cell, edge.to_world(size)).on_wall(edge);
        if self.is_bent(edge) {
            return Some(self.bent(placed, edge));
        }
        let [left, right] = self.taken_by_corners(edge);
        placed.yaw = edge.facing.opposite().yaw();
        placed.translation += edge.facing.right().to_world() * (left - right) / 2.0;
        placed.scale.x -= (left + right) / size;
        Some(placed)
    }

    fn variants_for(&self, edge: WallEdge) -> Option<&Variants<'a>> {
        match self.level.partition_on(edge) {
            None => Some(&self.walls).filter(|_| self.kit.walls() != Walls::Blocks),
            Some(PartitionKind::Wall) => Some(&self.partitions),
            Some(PartitionKind::Window) => Some(&self.windows),
        }
    }

    /// The niche, bars or the like that the purpose of a room at `edge` asks for there. Every window
    /// gets one, and every second slab of a wall.
    fn bay(&self, edge: WallEdge) -> Option<&'a Piece> {
        let is_window = self.level.partition_on(edge) == Some(PartitionKind::Window);
        let Cell { x, y } = self.level.dressing_cell(edge.cell);
        let along = if edge.facing.delta().0 == 0 { x } else { y };
        let cells = [edge.cell, edge.beyond()];
        (is_window || along & 1 == 0).then_some(())?;
        let variants = self.variants_for(edge)?;
        let pieces = variants.all(self.wall_families.at(cells), self.room_kit_at(cells));
        let cells =
            cells.into_iter().take(if is_window { 2 } else { 1 }).filter(|_| pieces.len() > 1);
        let words = cells.flat_map(|cell| self.furnishings.at(cell).names(|rule| &rule.bays));
        let suits = |piece: &&Piece| words.clone().any(|word| piece.is_named(word));
        dice::pick_any(
            pieces.iter().copied().filter(suits),
            variants.dice.roll(edge.cell, edge.facing),
        )
    }

    /// Whether the slab on `side` is one that the room's purpose asked for.
    pub(super) fn has_bay(&self, side: Side) -> bool {
        self.level.is_wall_edge(side) && !self.is_bent(side) && self.bay(side).is_some()
    }

    /// One of the commonest slabs that an outer wall would have on `side`.
    pub(super) fn plain_wall(&self, side: Side) -> Option<&'a Piece> {
        self.walls.commonest(
            self.wall_families.at([side.cell]),
            self.room_kit_at([side.cell]),
            side,
        )
    }

    /// What is seen on a wall from the floor cell of `side`: a slab, or a block.
    pub fn wall(&self, side: Side) -> Option<Placed> {
        match self.level.partition_on(side) {
            Some(_) => self.slab(side.canonical()),
            None => self.slab(side).or_else(|| self.block(side.beyond())),
        }
    }

    /// The block on `cell`, if that is an 8-neighbour wall tile, with its front toward floor.
    pub fn block(&self, cell: Cell) -> Option<Placed> {
        let is_floor = |cell| self.level.is_floor(cell);
        if is_floor(cell) {
            return None;
        }
        let beside = Facing::ALL.into_iter().find(|&facing| is_floor(cell.step(facing)));
        let front =
            beside.or(cell.diagonals().into_iter().any(is_floor).then_some(Facing::South))?;
        let family = self.wall_families.at(cell.neighbours());
        let room_kit = self.room_kit_at(cell.neighbours());
        let chosen = cell.sides().into_iter().find_map(|side| self.level.wall_model(side));
        let usual = || self.walls.in_family(family, room_kit, cell, Facing::North);
        let piece = self.walls.named(chosen).or_else(usual)?;
        Some(Placed { yaw: front.yaw(), ..self.on_cell(piece, cell) })
    }

    /// The floor piece of a floor cell. A flight that goes down has none.
    pub fn floor(&self, cell: Cell) -> Option<Placed> {
        if self.level.is_flat() {
            return self.floor_piece(cell);
        }
        let is_hole = self.level.flight_at(cell).is_some_and(|flight| flight.slope == Slope::Down);
        self.floor_piece(cell).filter(|_| !is_hole).map(|floor| floor.raised(self.ground(cell)))
    }

    pub(super) fn floor_piece(&self, cell: Cell) -> Option<Placed> {
        Some(Placed {
            role: Role::Floor,
            ..self.on_cell(self.floors.at(cell, &self.furnishings)?, cell)
        })
    }

    /// The slab that a wall between two floor cells would have on `side`.
    pub(super) fn plain_partition(&self, side: Side) -> Option<&'a Piece> {
        self.partitions.commonest(self.wall_families.at([side.cell]), None, side)
    }

    /// The ceiling over a floor cell, low enough to meet walls with a ragged top. Stairs to the
    /// level above have none.
    pub fn ceiling(&self, cell: Cell) -> Option<Placed> {
        if self.level.flight_at(cell).is_some_and(Flight::climbs_to_level_above) {
            return None;
        }
        let mut placed =
            self.on_cell(self.ceilings.of(self.room_kit_at([cell]), cell, Facing::North)?, cell);
        placed.translation.y = CEILING * self.kit.profile().closed_height - self.kit.wall_height()
            + self.extra_height(cell);
        Some(placed)
    }

    /// The families of the floor and of the walls at a floor cell.
    pub fn families_at(&self, cell: Cell) -> (Option<&'a str>, usize) {
        (
            self.floors.at(cell, &self.furnishings).map(|floor| floor.family.as_str()),
            self.wall_families.at([cell]),
        )
    }

    /// The room kit of the first of `cells` that has one.
    #[inline]
    pub(super) fn room_kit_at(&self, cells: impl IntoIterator<Item = Cell>) -> Option<usize> {
        self.kit.room_kits().next()?;
        cells.into_iter().find_map(|cell| self.kit.room_kit_of(self.level.room_at(cell)))
    }

    fn on_cell(&self, piece: &Piece, cell: Cell) -> Placed {
        Placed::new(piece, cell, cell.to_world(self.kit.cell_size()))
    }
}
