//! A bitmap with one bit per cell, for marking and testing small rectangles a row at a time.

use crate::layout::Region;

/// The widest rectangle: one that begins anywhere in a byte must fit in a word.
const MAX_WIDTH: i32 = (u64::BITS - u8::BITS) as i32;

pub(super) struct Bitmap {
    bytes: Vec<u8>,
    stride: usize,
}

impl Bitmap {
    /// A bitmap with no cell marked.
    pub fn new(width: u32, height: u32) -> Self {
        let stride = width.div_ceil(u8::BITS) as usize;
        Self { bytes: vec![0; stride * height as usize + size_of::<u64>()], stride }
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
        debug_assert!(region.width() <= MAX_WIDTH);
        let (x, row) = (region.min.x as u32, self.stride);
        let first = move |y: i32| y as usize * row + (x / u8::BITS) as usize;
        let bits = ((1 << region.width()) - 1) << (x % u8::BITS);
        ((region.min.y..region.max.y + 1).map(first), bits)
    }
}
