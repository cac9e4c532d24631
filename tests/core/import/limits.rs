//! Input past a limit is refused.

use std::fs::{self, File};
use std::path::Path;

use undercroft::import::{self, MAX_BYTES, Options};

use super::{assert_warns, fixture};

fn error(map: impl AsRef<[u8]>) -> String {
    import::read("map", map.as_ref(), &Options::default()).unwrap_err().to_string()
}

/// A file that begins with `head`, and takes no room on the disk for the rest.
fn stretch(path: &Path, head: &str, bytes: u64) {
    fs::write(path, head).unwrap();
    File::options().write(true).open(path).unwrap().set_len(bytes).unwrap();
}

#[test]
fn a_file_is_refused_by_its_size_or_by_its_first_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map");
    let saved = r#"{ "format": "undercroft", "#;
    let cases = [
        ("###", MAX_BYTES / 4 + 1, "limit of 256 MiB"),
        (saved, MAX_BYTES + 1, "limit of 1024 MiB"),
        (saved, MAX_BYTES, "not a map"),
    ];
    for (head, bytes, cause) in cases {
        stretch(&path, head, bytes);
        let error = import::open(&path, &Options::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(error(vec![0; MAX_BYTES as usize / 4 + 1]).contains("limit of 256 MiB"));
}

#[test]
fn long_text_is_refused_for_what_it_is_not_for_its_damaged_end() {
    let json = format!(r#"{{ "log": "{}"#, "x".repeat(2 << 20));
    assert!(error(json).contains("not a map that can be read"));
    assert!(error("<?xml version='1.0'?><feed><entry").contains("holds a <feed>"));
    assert!(error("a line\n".repeat(70_000)).contains("over 65536 lines"));
    assert!(error(("word ".repeat(200) + "\n").repeat(5000)).contains("over 4160 lines"));
}

#[test]
fn xml_that_would_swell_is_refused() {
    let with_doctype = |inside: &str| {
        fixture("tiled.tmx").replace("<map", &format!("<!DOCTYPE map {inside}><map"))
    };
    assert!(error(with_doctype(r#"[<!ENTITY a "b">]"#)).contains("entities"));
    assert_eq!(super::read(with_doctype(r#"SYSTEM "map.dtd""#)), super::read(fixture("tiled.tmx")));
    assert!(error(format!("<map>{}", "<group>".repeat(100_000))).contains("nested"));

    let layer = r#"<layer width="4096" height="4096"><data encoding="base64"/></layer>"#;
    assert!(error(format!("<map>{}</map>", layer.repeat(17))).contains("cells in all"));
}

#[test]
fn a_tileset_or_template_past_its_limit_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let map = fixture("tiled.tmx")
        .replace("<layer", r#"<tileset firstgid="9" source="big"/><layer"#)
        .replace("</objectgroup>", r#"<object template="big"/></objectgroup>"#);
    fs::write(folder.path().join("map.tmx"), map).unwrap();
    stretch(&folder.path().join("big"), "", (16 << 20) + 1);
    let map = import::open(&folder.path().join("map.tmx"), &Options::default()).unwrap();
    for kind in ["tileset", "template"] {
        assert_warns(
            &map,
            &format!(
                "the {kind} big is not used: cannot be read: it is larger than the limit of 16 MiB"
            ),
        );
    }
}
