//! The fonts that text is set in: Libertinus Serif, which is built in, and for the letters that it
//! lacks, those of the system.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::ttf_parser::{GlyphId, OutlineBuilder, RawFace, Tag};
use cosmic_text::{
    Attrs, AttrsList, Family, FeatureTag, FontFeatures, FontSystem, ShapeGlyph, ShapeLine, Shaping,
};
use glam::Vec2;

use super::Path;

/// The height of a capital letter, as a share of the text's size.
pub(super) const CAPITAL_HEIGHT: f32 = 0.65;

const REGULAR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Regular.otf"));
const BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Bold.otf"));
/// The site does without it, which saves a visitor 200 kB.
const ITALIC: Option<&[u8]> = if cfg!(browser) {
    None
} else {
    Some(include_bytes!(concat!(env!("OUT_DIR"), "/Italic.otf")))
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Regular,
    Bold,
    Italic,
    /// Bold, with small capitals.
    Title,
}

impl Style {
    /// Each face is a family of its own, so that any upright font can stand in for it.
    fn family(self) -> &'static str {
        match self {
            Self::Bold | Self::Title => "LibertinusSerif-Bold",
            Self::Italic if ITALIC.is_some() => "LibertinusSerif-Italic",
            Self::Regular | Self::Italic => "LibertinusSerif-Regular",
        }
    }

    pub(super) fn attributes(self) -> Attrs<'static> {
        let mut features = FontFeatures::new();
        if self == Self::Title {
            features.enable(FeatureTag::SMALL_CAPS);
        }
        Attrs::new().family(Family::Name(self.family())).font_features(features)
    }
}

/// One face of a font.
pub(super) struct Font {
    pub name: String,
    /// Its place in its file, which may hold several.
    pub index: u32,
    pub face: Arc<cosmic_text::Font>,
}

impl Font {
    /// Converts one of the font's own lengths to a share of the text's size.
    pub fn in_ems(&self, length: impl Into<f32>) -> f32 {
        length.into() / self.face.rustybuzz().units_per_em() as f32
    }

    pub fn advance(&self, glyph: u16) -> f32 {
        self.in_ems(self.face.rustybuzz().glyph_hor_advance(GlyphId(glyph)).unwrap_or_default())
    }

    /// The outline of a glyph at this text size, from the start of its baseline.
    pub fn outline(&self, glyph: u16, size: f32) -> Path {
        let mut tracer = Tracer::default();
        self.face.rustybuzz().outline_glyph(GlyphId(glyph), &mut tracer);
        let unit = Vec2::new(1.0, -1.0) * self.in_ems(size);
        tracer.path.mapped(|point| point * unit)
    }
}

/// One paragraph as glyphs, with the fonts that those are from.
pub(super) struct Shaped {
    pub line: ShapeLine,
    pub fonts: BTreeMap<ID, Arc<Font>>,
}

impl Shaped {
    /// The system's fonts are slow to list, so that waits until a letter needs them.
    pub fn new(words: &str, styles: &AttrsList) -> Self {
        static BUILT_IN: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
            with_our_faces(FontSystem::new_with_locale_and_db("en".into(), Database::new()))
        });
        static ALL: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| with_our_faces(system_fonts()));
        let shaped = Self::with(&BUILT_IN, words, styles);
        if shaped.missing().next().is_none() { shaped } else { Self::with(&ALL, words, styles) }
    }

    fn with(system: &Mutex<FontSystem>, words: &str, styles: &AttrsList) -> Self {
        let mut system = system.lock().unwrap_or_else(PoisonError::into_inner);
        let line = ShapeLine::new(&mut system, words, styles, Shaping::Advanced, 1);
        let mut fonts = BTreeMap::new();
        for id in glyphs_of(&line).map(|glyph| glyph.font_id) {
            if !fonts.contains_key(&id)
                && let Some((face, info)) = system.get_font(id).zip(system.db().face(id))
            {
                let (name, index) = (info.post_script_name.clone(), info.index);
                fonts.insert(id, Arc::new(Font { name, index, face }));
            }
        }
        Self { line, fonts }
    }

    /// The glyphs that are boxes, since no font has their letters.
    pub fn missing(&self) -> impl Iterator<Item = &ShapeGlyph> {
        glyphs_of(&self.line).filter(|glyph| glyph.glyph_id == 0)
    }
}

fn glyphs_of(line: &ShapeLine) -> impl Iterator<Item = &ShapeGlyph> {
    line.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs)
}

fn with_our_faces(mut system: FontSystem) -> Mutex<FontSystem> {
    let faces =
        [(Style::Regular, Some(REGULAR)), (Style::Bold, Some(BOLD)), (Style::Italic, ITALIC)];
    for (name, file) in faces.into_iter().filter_map(|(style, file)| Some((style.family(), file?)))
    {
        system.db_mut().push_face_info(FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(Arc::new(file)),
            index: 0,
            families: vec![(name.into(), Language::English_UnitedStates)],
            post_script_name: name.into(),
            style: Default::default(),
            weight: Default::default(),
            stretch: Default::default(),
            monospaced: false,
        });
    }
    Mutex::new(system)
}

/// Those of the system's fonts that are plain outlines. Coloured ones, such as most emoji, are not.
fn system_fonts() -> FontSystem {
    let (locale, mut fonts) = FontSystem::new().into_locale_and_db();
    let is_plain = |file: &[u8], index| {
        let has = |table| {
            RawFace::parse(file, index)
                .is_ok_and(|face| face.table(Tag::from_bytes(table)).is_some())
        };
        (has(b"glyf") || has(b"CFF ")) && ![b"COLR", b"sbix", b"CBDT", b"SVG "].into_iter().any(has)
    };
    for id in Vec::from_iter(fonts.faces().map(|face| face.id)) {
        if fonts.with_face_data(id, is_plain) != Some(true) {
            fonts.remove_face(id);
        }
    }
    FontSystem::new_with_locale_and_db(locale, fonts)
}

#[derive(Default)]
struct Tracer {
    path: Path,
    at: Vec2,
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.at = Vec2::new(x, y);
        self.path.move_to(self.at);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.at = Vec2::new(x, y);
        self.path.line_to(self.at);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let handle = |end: Vec2| end.lerp(Vec2::new(x1, y1), 2.0 / 3.0);
        let [first, second] = [self.at, Vec2::new(x, y)].map(handle);
        self.curve_to(first.x, first.y, second.x, second.y, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.at = Vec2::new(x, y);
        self.path.curve_to([Vec2::new(x1, y1), Vec2::new(x2, y2), self.at]);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
