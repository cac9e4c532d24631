//! Embeds the font in a PDF. Each character gets a code of its own, so that even a character with
//! no glyph can be searched for and copied.

use std::collections::BTreeMap;

use ab_glyph::Font;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};

use super::deflated;
use crate::canvas::CHARACTER_WIDTH;
use crate::canvas::text::{FONT_FILE, columns_of, font};

const NAME: Name = Name(b"Hack-Regular");
const OWN_CODES: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF measures a font in thousandths of its size.
const EM: f32 = 1000.0;

/// The characters used so far, with their codes, which count from 1.
#[derive(Default)]
pub(super) struct FontEncoder {
    codes: BTreeMap<char, u16>,
}

impl FontEncoder {
    pub fn encode(&mut self, words: &str) -> Vec<u8> {
        let code_of = |character| {
            let next = u16::try_from(self.codes.len() + 1).unwrap_or(0);
            self.codes.entry(character).or_insert(next).to_be_bytes()
        };
        words.chars().flat_map(code_of).collect()
    }

    /// Adds the font to `file`, as the object `id`.
    pub fn embed(&self, file: &mut Pdf, id: Ref, ids: &mut Ref) {
        let [glyphs, descriptor, program, glyph_table, text_table] = [(); 5].map(|()| ids.bump());
        let mut whole = file.type0_font(id);
        whole.base_font(NAME).encoding_predefined(Name(b"Identity-H"));
        whole.descendant_font(glyphs).to_unicode(text_table);
        drop(whole);

        let (font, count) = (font(), self.codes.len() + 1);
        let (mut glyph_ids, mut widths) = (vec![[0; 2]; count], vec![0.0; count]);
        let mut texts = UnicodeCmap::new(Name(b"Characters"), OWN_CODES);
        for (&character, &code) in &self.codes {
            glyph_ids[usize::from(code)] = font.glyph_id(character).0.to_be_bytes();
            widths[usize::from(code)] = columns_of(character) as f32 * CHARACTER_WIDTH * EM;
            texts.pair(code, character);
        }
        let mut table = file.cid_font(glyphs);
        table.subtype(CidFontType::Type2).base_font(NAME).system_info(OWN_CODES);
        table.font_descriptor(descriptor).cid_to_gid_map_stream(glyph_table);
        table.widths().consecutive(0, widths);
        drop(table);
        file.stream(glyph_table, glyph_ids.as_flattened());
        file.cmap(text_table, &texts.finish());

        let unit = EM / font.units_per_em().unwrap_or(EM);
        let (top, foot) = (font.ascent_unscaled() * unit, font.descent_unscaled() * unit);
        let mut about = file.font_descriptor(descriptor);
        about.name(NAME).flags(FontFlags::FIXED_PITCH | FontFlags::SYMBOLIC).italic_angle(0.0);
        about.bbox(Rect::new(0.0, foot, CHARACTER_WIDTH * EM, top)).ascent(top).descent(foot);
        // A stem width of 0 means unknown.
        about.cap_height(top).stem_v(0.0).font_file2(program);
        drop(about);
        let packed = deflated(FONT_FILE);
        let mut stream = file.stream(program, &packed);
        stream.filter(Filter::FlateDecode).pair(Name(b"Length1"), FONT_FILE.len() as i32);
    }
}
