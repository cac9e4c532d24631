//! A cache of floats formatted as text. The same few rotations, scales and grid coordinates recur
//! in every row of a dungeon.

/// How many entries the cache has.
const SLOTS: usize = 1 << 12;
/// No `f32` takes more bytes than this.
const LONGEST: usize = 24;
/// The multiplier of a Fibonacci hash, which mixes the low bits of a number into the high ones.
const HASH_FACTOR: u32 = 0x9E37_79B9;

pub(super) struct FloatCache(Vec<FloatText>);

#[derive(Clone, Copy)]
struct FloatText {
    bits: u32,
    length: u32,
    text: [u8; LONGEST],
}

impl Default for FloatCache {
    fn default() -> Self {
        Self(vec![FloatText::of(0.0); SLOTS])
    }
}

impl FloatCache {
    /// Adds `number` to `text`, as JSON.
    #[inline]
    pub fn write(&mut self, number: f32, text: &mut Vec<u8>) {
        let slot = number.to_bits().wrapping_mul(HASH_FACTOR) >> (u32::BITS - SLOTS.ilog2());
        let entry = &mut self.0[slot as usize];
        if entry.bits != number.to_bits() {
            *entry = FloatText::of(number);
        }
        // Copying a fixed length and then truncating is faster than copying a variable length.
        let end = text.len() + entry.length as usize;
        text.extend(&entry.text);
        text.truncate(end);
    }
}

impl FloatText {
    fn of(number: f32) -> Self {
        let mut text = [0; LONGEST];
        let mut rest = &mut text[..];
        // Adding 0 turns -0 into 0.
        serde_json::to_writer(&mut rest, &(number + 0.0)).expect("a number fits");
        let length = LONGEST - rest.len();
        let length = text[..length].strip_suffix(b".0").map_or(length, <[u8]>::len);
        Self { bits: number.to_bits(), length: length as u32, text }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_number_reads_back_and_whole_ones_have_no_point() {
        let mut cache = FloatCache::default();
        let mut write = |number| {
            let mut text = b"[".to_vec();
            cache.write(number, &mut text);
            String::from_utf8(text).unwrap().split_off(1)
        };
        assert_eq!([0.0, -0.0, 120.0, -1.5].map(&mut write), ["0", "0", "120", "-1.5"]);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for number in
            (0..100_000).map(|_| f32::from_bits(rng.random())).filter(|number| number.is_finite())
        {
            let twice = [number; 2].map(|number| write(number).parse::<f32>().unwrap());
            assert_eq!(twice, [number; 2]);
        }
    }
}
