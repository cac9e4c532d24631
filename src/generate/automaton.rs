//! The cellular automaton that turns noise into cave walls.

use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;

use crate::layout::{Cell, Grid, Region};

/// A map of rock and open ground. Rock is 1, so that neighbours can be counted by adding.
pub(super) struct Automaton {
    rock: Grid<u8>,
    /// Rock that the automaton may not wear away: the margin, and the veins between caverns.
    bedrock: Grid<u8>,
}

impl Automaton {
    /// Noise that is `percent` rock, crossed by veins about `spacing` cells apart.
    pub fn noise(
        width: u32,
        height: u32,
        percent: u32,
        spacing: u32,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let mut bedrock = Grid::new(width, height, 1);
        bedrock.fill(bedrock.region().grown(-1), 0);

        let mut rock = Grid::new(width, height, 0);
        rng.fill_bytes(rock.values_mut());
        let threshold = (percent * 256 / 100) as u8;
        for (rock, bedrock) in rock.values_mut().iter_mut().zip(bedrock.values()) {
            *rock = u8::from(*rock < threshold) | bedrock;
        }
        // Veins are added after the noise, so that thick walls do not grow round them.
        draw_veins(&mut bedrock, spacing as i32, rng);
        Self { rock, bedrock }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.rock[cell] == 0
    }

    /// One round: a cell is rock if at least five of the nine cells in its 3x3 block are.
    pub fn smooth(&mut self) {
        let width = self.rock.width() as usize;
        let mut above = vec![1; width];
        let mut columns = vec![0; width];
        for y in 1..self.rock.height() as usize - 1 {
            let (row, below) = self.rock.values_mut()[y * width..].split_at_mut(width);
            for (((sum, above), here), below) in
                columns.iter_mut().zip(&mut above).zip(&*row).zip(&*below)
            {
                *sum = *above + here + below;
                *above = *here;
            }
            let bedrock = &self.bedrock.values()[y * width + 1..];
            for ((rock, [west, here, east]), bedrock) in
                row[1..].iter_mut().zip(columns.array_windows()).zip(bedrock)
            {
                *rock = u8::from(west + here + east >= 5) | bedrock;
            }
        }
    }

    /// The runs of open cells in each row. Where two would touch only at a corner, the lower is
    /// shortened, so that no diagonal step can pass between them.
    pub fn into_runs(mut self) -> Vec<Region> {
        let width = self.rock.width() as usize;
        let mut runs = Vec::new();
        for y in 1..self.rock.height() as usize - 1 {
            let (above, row) =
                self.rock.values_mut()[(y - 1) * width..(y + 1) * width].split_at_mut(width);
            for x in 1..width {
                if (above[x - 1] ^ above[x]) & (above[x - 1] ^ row[x - 1]) & (above[x] ^ row[x])
                    == 1
                {
                    (row[x - 1], row[x]) = (1, 1);
                }
            }
            let mut start = Cell::new(0, y as i32);
            for run in row.chunk_by(|a, b| a == b) {
                let next = start.offset(run.len() as i32, 0);
                if run[0] == 0 {
                    runs.push(Region { min: start, max: next.offset(-1, 0) });
                }
                start = next;
            }
        }
        runs
    }
}

/// Wandering walls in the pattern of rough brickwork. They keep caverns to a size that plays well,
/// and make narrow places where a gate can stand.
fn draw_veins(bedrock: &mut Grid<u8>, spacing: i32, rng: &mut ChaCha8Rng) {
    let (width, height) = (bedrock.width() as i32, bedrock.height() as i32);
    let courses = ((height + spacing / 2) / spacing).max(1);
    let sway = spacing.min(height / courses) / 3;
    let mut top = vec![0; width as usize];
    for course in 1..=courses {
        let mut bottom = vec![height - 1; width as usize];
        if course < courses {
            let line = wander(course * height / courses, sway, rng);
            bottom.iter_mut().zip(line).for_each(|(bottom, y)| *bottom = y);
        }
        for (x, &y) in (0..).zip(&bottom) {
            bedrock.fill(Region::between(Cell::new(x, y), Cell::new((x - 1).max(0), y)), 1);
        }
        let mut middle = rng.random_range(spacing * 2 / 3..=spacing * 3 / 2);
        while middle < width - spacing / 2 {
            let rows = (course - 1) * height / courses - sway..=course * height / courses + sway;
            for (y, x) in rows.zip(wander(middle, sway, rng)) {
                for x in
                    (x - 1..=x).filter(|&x| (top[x as usize]..=bottom[x as usize]).contains(&y))
                {
                    bedrock[Cell::new(x, y)] = 1;
                }
            }
            middle += rng.random_range(spacing * 3 / 4..=spacing * 3 / 2);
        }
        top = bottom;
    }
}

/// A line that drifts from one random offset to the next, within `sway` of `middle`.
fn wander(middle: i32, sway: i32, rng: &mut ChaCha8Rng) -> impl Iterator<Item = i32> {
    let mut offset = rng.random_range(-sway..=sway);
    let mut goal = offset;
    std::iter::repeat_with(move || {
        if offset == goal {
            goal = rng.random_range(-sway..=sway);
        } else if rng.random_ratio(2, 3) {
            offset += (goal - offset).signum();
        }
        middle + offset
    })
}
