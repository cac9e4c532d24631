//! Files as people save them, and files that are broken.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undercroft::Layout;
use undercroft::import::{self, Format, Options};

use super::{MAPS, fixture, read};

const UVTT: &str = include_str!("../../fixtures/maps/uvtt.dd2vtt");

fn error(map: impl AsRef<[u8]>) -> String {
    import::read("level.map", map.as_ref(), &Options::default()).unwrap_err().to_string()
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let saved = read(fixture("text.txt")).layout.to_json();
    for (name, clean) in MAPS.into_iter().chain([("layout.json", &*saved), ("uvtt.dd2vtt", UVTT)]) {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let variants: [Vec<u8>; 7] = [
            clean.replace('\n', "\r").into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
            format!("{clean}\n\n \n").into(),
            clean.replace('\n', "  \n").into(),
            clean.trim_end_matches('\n').into(),
        ];
        for (number, variant) in variants.iter().enumerate() {
            assert_eq!(read(variant), read(clean), "{name}, variant {number}");
        }
    }
}

#[test]
fn short_rows_are_padded_with_rock() {
    assert_eq!(read("#####\n#..\n#...#\n#"), read("#####\n#..##\n#...#\n#####"));
}

#[test]
fn what_cannot_be_guessed_is_pointed_to() {
    assert!(error("\nLevel one\n###\n#.#").starts_with("level.map: line 2, column 1: 'L' is not"));
    assert!(error("╭##\n#.x").contains("line 1, column 1: '╭'"));
    assert!(error("###\n#. #").contains("line 2, column 3: ' '"));
    assert!(error(fixture("donjon.tsv").replace("SUU", "Q")).contains("line 3, column 3: \"Q\""));
    assert!(error(fixture("movingai.map").replacen('.', "x", 1)).contains("line 6, column 2: 'x'"));
}

#[test]
fn sizes_past_the_limit_are_refused() {
    let maps = [
        ".".repeat(4097),
        ".\n".repeat(4097),
        "F\t".repeat(4097),
        fixture("movingai.map").replace("width 13", "width 4000000000"),
        fixture("watabou.json").replace(r#""x": -5"#, r#""x": -2147483648"#),
        fixture("watabou.json").replace(r#""w": 3"#, r#""w": 4294967295"#),
        fixture("tiled.tmx").replace(r#"width="13""#, r#"width="4097""#),
        fixture("tiled.tmj").replace(r#""height": 5"#, r#""height": 2000000000"#),
    ];
    for map in maps {
        assert!(error(&map).contains("each side must be from 1 to 4096"), "{}", error(&map));
    }
}

#[test]
fn a_broken_file_is_told_what_is_wrong() {
    let newer = r#"{ "format": "undercroft", "version": 99 }"#;
    let cases = [
        ("".to_owned(), "no floor"),
        ("###".to_owned(), "no floor"),
        ("\u{89}PNG\0\0".to_owned(), "not a map"),
        (r#"{ "name": "x" }"#.to_owned(), "not a map that can be read"),
        (newer.to_owned(), "version 99, newer"),
        (fixture("watabou.json")[..90].to_owned(), "broken JSON"),
        (format!("// Mine\n{}", fixture("watabou.json")), "broken JSON: line 1 has a comment"),
        (format!("Mine\n\n{}", fixture("watabou.json")), "broken JSON"),
        (fixture("watabou.json").replacen("  ", " \u{a0}", 1), "line 2, column 2 has a no-break"),
        ("#####\n#\t#\n#####".to_owned(), "a tab"),
        (fixture("watabou.json").replace(r#""w": 1"#, r#""w": -1"#), "rects[1].w"),
        (fixture("movingai.map").replace("height 5", "height 6"), "height of 6, but 5 rows"),
        (fixture("tiled.tmx").replace("orthogonal", "hexagonal"), "hexagonal"),
        (fixture("tiled.tmx").replace("2,2,\n", "2,\n"), "too few tiles"),
        (fixture("tiled.tmj").replace(r#""height": 5"#, r#""height": 4"#), "too many tiles"),
        (fixture("tiled.tmj").replace("zlib", "gzip"), "damaged"),
    ];
    for (map, cause) in cases {
        assert!(error(&map).contains(cause), "{} lacks {cause:?}", error(&map));
    }
}

#[test]
fn the_format_can_be_given() {
    let mut options = super::with_legend("rock={}");
    assert!(import::read("map", b"{..}", &options).is_err());
    options.from = Some(Format::Text);
    assert_eq!(import::read("map", b"{..}", &options).unwrap().layout.floor_cells().count(), 2);
}

#[test]
fn truncated_and_mutated_files_give_an_error_or_a_sound_layout() {
    const SPLICES: [&str; 12] =
        ["", "0", "-1", "77", "1e99", "2147483647", "\n", "\t", "é", "\"", "<", "+"];
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let saved = read(fixture("watabou.json")).layout.to_json();
    for (name, clean) in MAPS.into_iter().chain([("layout.json", &*saved)]) {
        let clean = clean.as_bytes();
        let mut files: Vec<_> = (0..clean.len()).map(|end| clean[..end].to_vec()).collect();
        files.extend((0..1000).map(|_| {
            let mut file = clean.to_vec();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..file.len());
                file.splice(at..=at, SPLICES.choose(&mut rng).unwrap().bytes());
            }
            file
        }));
        let opened =
            files.iter().filter_map(|file| import::read(name, file, &Options::default()).ok());
        let sound =
            opened.map(|map| assert_eq!(Layout::from_json(map.layout.to_json()), Ok(map.layout)));
        assert!((1..files.len()).contains(&sound.count()), "{name}");
    }
}

#[test]
fn any_scribble_gives_an_error_or_a_sound_layout() {
    const ALPHABETS: [&str; 6] =
        ["#  @$.", "-|+.# S", "0112,", "xc..m{", "F\t\tD;\"", "█ \u{a0}é[]'"];
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut opened = 0;
    for alphabet in ALPHABETS.into_iter().cycle().take(900) {
        let alphabet = Vec::from_iter(alphabet.chars());
        let separator = *["", "", ",", " "].choose(&mut rng).unwrap();
        let (width, height) = (rng.random_range(1..9), rng.random_range(1..9));
        let mut cell = || alphabet.choose(&mut rng).unwrap().to_string();
        let mut row = || Vec::from_iter((0..width).map(|_| cell())).join(separator);
        let text = Vec::from_iter((0..height).map(|_| row())).join("\n");
        if let Ok(map) = import::read("map", text.as_bytes(), &Options::default()) {
            assert_eq!(Layout::from_json(map.layout.to_json()), Ok(map.layout), "{text}");
            opened += 1;
        }
    }
    assert!((100..800).contains(&opened), "{opened}");
}

#[test]
fn another_programs_file_is_named_with_what_to_open_instead() {
    let zip = |name: &str| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.finish().unwrap().into_inner()
    };
    let cases: [(Vec<u8>, _, _); 13] = [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into(), "a picture (PNG)", "Universal VTT"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF".into(), "a picture (JPG)", "Tiled"),
        (b"<?xml version='1.0'?>\n<svg/>".into(), "a picture (SVG)", "Tiled"),
        (b"%PDF-1.7\n".into(), "a PDF", "Universal VTT"),
        (b"glTF\x02\0\0\0".into(), "a glTF model", "--kit"),
        (zip("map"), "Dungeon Scrawl", "Universal VTT"),
        (zip("xl/workbook.xml"), "a workbook", "CSV"),
        (zip("wall.glb"), "a zip file", "--kit"),
        (br#"{"grid": {"size": 70}, "walls": []}"#.into(), "Foundry VTT", ".dd2vtt"),
        (br#"{"levels": [{"layerInstances": []}]}"#.into(), "LDtk", ".tmx"),
        (b"// Mine\ndigraph {\n  porch -> nave\n}".into(), "Graphviz", "as a flow"),
        (b"strict graph G{ porch -- nave }".into(), "Graphviz", "as a flow"),
        (b"graph LR;\n  porch --> nave".into(), "Mermaid", "as a flow"),
    ];
    for (file, format, advice) in cases {
        let message = error(file);
        assert!(message.contains(format) && message.contains(advice), "{message}");
    }
}
