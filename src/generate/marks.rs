//! A bit for each cell of a map, for marking and testing small rectangles a row at a time.

use crate::layout::Region;

/// The widest rectangle: one that begins anywhere in a byte must fit in a word.
const WIDEST: i32 = (u64::BITS - u8::BITS) as i32;

pub(super) struct Marks {
    bytes: Vec<u8>,
    bytes_in_a_row: usize,
}

impl Marks {
    /// No cell is marked.
    pub fn new(width: u32, height: u32) -> Self {
        let bytes_in_a_row = width.div_ceil(u8::BITS) as usize;
        Self { bytes: vec![0; bytes_in_a_row * height as usize + size_of::<u64>()], bytes_in_a_row }
    }

    /// Marks `region`, which is on the map.
    pub fn insert(&mut self, region: Region) {
        let (rows, bits) = self.words_of(region);
        for first in rows {
            let word = self.word(first) | bits;
            self.bytes[first..][..size_of::<u64>()].copy_from_slice(&word.to_le_bytes());
        }
    }

    /// Whether any cell of `region`, which is on the map, is marked.
    pub fn meets(&self, region: Region) -> bool {
        let (rows, bits) = self.words_of(region);
        rows.fold(0, |all, first| all | self.word(first)) & bits != 0
    }

    fn word(&self, first: usize) -> u64 {
        u64::from_le_bytes(*self.bytes[first..].first_chunk().expect("there are bytes to spare"))
    }

    /// The first byte of each row of `region`, and its bits in the words that begin there.
    fn words_of(&self, region: Region) -> (impl Iterator<Item = usize> + use<>, u64) {
        debug_assert!(region.width() <= WIDEST);
        let (x, row) = (region.min.x as u32, self.bytes_in_a_row);
        let first = move |y: i32| y as usize * row + (x / u8::BITS) as usize;
        let bits = ((1 << region.width()) - 1) << (x % u8::BITS);
        ((region.min.y..region.max.y + 1).map(first), bits)
    }
}
