//! Which vertices of a level have walls, and which of those a cave may move. The outline's own
//! rules are slow for a whole map, so they are asked only near gates, stairs and relief.

use crate::layout::{Grid, Level, Region, Vertex, WallEdge};

#[derive(Clone, Copy, Default)]
struct Post {
    walls: u8,
    is_near_works: bool,
    /// Whether it is in the straight wall that has the entrance.
    is_fixed: bool,
}

/// Each vertex is stored at the cell to its south-east.
pub(super) struct Survey(Grid<Post>);

impl Survey {
    pub fn of(level: &Level, walls: &[WallEdge]) -> Self {
        let mut posts = Grid::new(level.width() + 1, level.height() + 1, Post::default());
        for end in walls.iter().flat_map(|&wall| Vertex::at_ends_of(wall)) {
            posts[end.south_east()].walls += 1;
        }
        let uneven = level.relief.iter().map(|(cell, _)| cell);
        let built = level.floor_cells().filter(|&cell| !level.is_cave(cell));
        for cell in level.gates().iter().map(|gate| gate.cell).chain(uneven).chain(built) {
            let near = Region { min: cell.offset(-1, -1), max: cell.offset(2, 2) };
            for vertex in near.intersection(posts.region()).into_iter().flat_map(Region::cells) {
                posts[vertex].is_near_works = true;
            }
        }
        let doorway = level
            .entrance()
            .into_iter()
            .flat_map(|wall| (-1..=1).map(move |steps| wall.along(steps)));
        for end in doorway
            .flat_map(Vertex::at_ends_of)
            .filter(|end| level.region().contains(end.south_east()))
        {
            posts[end.south_east()].is_fixed = true;
        }
        Self(posts)
    }

    pub fn has_wall(&self, vertex: Vertex) -> bool {
        self.0.get(vertex.south_east()).is_some_and(|post| post.walls > 0)
    }

    /// How many of the eight vertices round `vertex` have a wall.
    pub fn walls_around(&self, vertex: Vertex) -> usize {
        let around = Region::from(vertex.south_east()).grown(1).cells();
        around.filter(|&cell| self.has_wall(Vertex::north_west_of(cell))).count() - 1
    }

    /// Whether `vertex` may move, and is in the run of one wall that no built floor touches.
    pub fn is_loose(&self, level: &Level, vertex: Vertex) -> bool {
        let Post { walls, is_near_works, is_fixed } = self.0[vertex.south_east()];
        let is_natural = |cell| level.is_cave(cell) || !level.is_floor(cell);
        walls == 2
            && !is_fixed
            && (!is_near_works
                || vertex.cells().into_iter().all(is_natural) && level.may_shift(vertex))
    }
}
