//! Numbers as text. The same few turns, scales and grid lines recur in every row of a dungeon, so
//! the latest are remembered.

/// How many are remembered.
const SLOTS: usize = 1 << 12;
/// No `f32` takes more bytes than this.
const LONGEST: usize = 24;
/// Multiplying by this stirs the low bits of a number into the high ones.
const STIR: u32 = 0x9E37_79B9;

pub(super) struct Numerals(Vec<Numeral>);

#[derive(Clone, Copy)]
struct Numeral {
    bits: u32,
    length: u32,
    text: [u8; LONGEST],
}

impl Default for Numerals {
    fn default() -> Self {
        Self(vec![Numeral::of(0.0); SLOTS])
    }
}

impl Numerals {
    /// Adds `number` to `text`, as JSON.
    #[inline]
    pub fn write(&mut self, number: f32, text: &mut Vec<u8>) {
        let slot = number.to_bits().wrapping_mul(STIR) >> (u32::BITS - SLOTS.ilog2());
        let numeral = &mut self.0[slot as usize];
        if numeral.bits != number.to_bits() {
            *numeral = Numeral::of(number);
        }
        // To copy a fixed length takes one instruction.
        let end = text.len() + numeral.length as usize;
        text.extend(&numeral.text);
        text.truncate(end);
    }
}

impl Numeral {
    fn of(number: f32) -> Self {
        let mut text = [0; LONGEST];
        let mut rest = &mut text[..];
        // Adding 0 makes one number of the two zeros.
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
        let mut numerals = Numerals::default();
        let mut write = |number| {
            let mut text = b"[".to_vec();
            numerals.write(number, &mut text);
            String::from_utf8(text).unwrap().split_off(1)
        };
        assert_eq!([0.0, -0.0, 120.0, -1.5].map(&mut write), ["0", "0", "120", "-1.5"]);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for number in (0..100_000).map(|_| f32::from_bits(rng.random())).filter(|it| it.is_finite())
        {
            assert_eq!([number; 2].map(|it| write(it).parse::<f32>().unwrap()), [number; 2]);
        }
    }
}
