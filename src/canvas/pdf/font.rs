//! Embeds in a PDF the glyphs that it uses of one font, and the letters that they stand for.

use std::collections::BTreeMap;
use std::sync::Arc;

use cosmic_text::ttf_parser::{RawFace, Tag};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::deflated;
use crate::canvas::fonts::{CAPITAL_HEIGHT, Font};

const OWN_CODES: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF measures a font in thousandths of its size.
pub(super) const EM: f32 = 1000.0;
/// How far a line reaches above and below its baseline. Readers use these only to select text.
const ASCENT: f32 = 0.82 * EM;
const DESCENT: f32 = -0.24 * EM;

/// The part of a font that has been used so far.
pub(super) struct Subset {
    pub font: Arc<Font>,
    codes: GlyphRemapper,
    letters: BTreeMap<u16, String>,
}

impl Subset {
    pub fn of(font: &Arc<Font>) -> Self {
        Self { font: font.clone(), codes: GlyphRemapper::new(), letters: BTreeMap::new() }
    }

    /// The code for a glyph that stands for `letters`, and whether a reader will take it for those.
    pub fn code(&mut self, glyph: u16, letters: &str) -> ([u8; 2], bool) {
        let code = self.codes.remap(glyph);
        (code.to_be_bytes(), self.letters.entry(code).or_insert_with(|| letters.into()) == letters)
    }

    /// Adds the font to `file`, as the object `id`.
    pub fn embed(&self, file: &mut Pdf, id: Ref, ids: &mut Ref) {
        let [glyphs, descriptor, program, text_table] = [(); 4].map(|()| ids.bump());
        let name = format!("{}+{}", self.tag(), self.font.name);
        let name = Name(name.as_bytes());
        let mut whole = file.type0_font(id);
        whole.base_font(name).encoding_predefined(Name(b"Identity-H"));
        whole.descendant_font(glyphs).to_unicode(text_table);
        drop(whole);

        // A font that is too broken to be cut down is only named.
        let subset = subsetter::subset(self.font.face.data(), self.font.index, &self.codes).ok();
        let cff = subset
            .as_deref()
            .and_then(|subset| RawFace::parse(subset, 0).ok()?.table(Tag::from_bytes(b"CFF ")));
        let mut table = file.cid_font(glyphs);
        table.subtype(if cff.is_some() { CidFontType::Type0 } else { CidFontType::Type2 });
        table.base_font(name).system_info(OWN_CODES).font_descriptor(descriptor);
        if cff.is_none() {
            table.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let widths = self.codes.remapped_gids().map(|glyph| self.font.advance(glyph) * EM);
        table.widths().consecutive(0, widths);
        drop(table);

        let mut texts = UnicodeCmap::new(Name(b"Characters"), OWN_CODES);
        for (&code, letters) in &self.letters {
            texts.pair_with_multiple(code, letters.chars());
        }
        file.cmap(text_table, &texts.finish());

        let bounds = self.font.face.rustybuzz().global_bounding_box();
        let [left, foot, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max]
            .map(|length| self.font.in_ems(length) * EM);
        let mut about = file.font_descriptor(descriptor);
        about.name(name).flags(FontFlags::SYMBOLIC).italic_angle(0.0);
        about.bbox(Rect::new(left, foot, right, top)).ascent(ASCENT).descent(DESCENT);
        // A stem width of 0 means unknown.
        about.cap_height(CAPITAL_HEIGHT * EM).stem_v(0.0);
        let Some(bytes) = cff.or(subset.as_deref()) else { return };
        about.pair(Name(if cff.is_some() { b"FontFile3" } else { b"FontFile2" }), program);
        drop(about);
        let packed = deflated(bytes);
        let mut stream = file.stream(program, &packed);
        stream.filter(Filter::FlateDecode);
        match cff {
            Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            None => stream.pair(Name(b"Length1"), bytes.len() as i32),
        };
    }

    /// The six capitals by which a PDF tells one subset of a font from another.
    fn tag(&self) -> String {
        let mut sum = flate2::Crc::new();
        self.codes.remapped_gids().for_each(|glyph| sum.update(&glyph.to_be_bytes()));
        (0..6).map(|nth| char::from(b'A' + (sum.sum() / 26_u32.pow(nth) % 26) as u8)).collect()
    }
}
