//! A fix that is suggested has been tried.

use std::path::Path;

use tempfile::TempDir;
use undercroft::Kit;
use undercroft::check::{Finding, check};
use undercroft::trial::Adviser;

use crate::lopsided::{self, every_joint};
use crate::support::with_props;

/// The findings of the lopsided models under this manifest, with their advice.
fn advised(manifest: &str) -> Vec<Finding> {
    let folder = TempDir::new().unwrap();
    for name in ["kit.toml", "boxes.gltf", "boxes.bin"] {
        std::fs::write(folder.path().join(name), lopsided::file(name).unwrap_or(manifest.into()))
            .unwrap();
    }
    let kit = Kit::open(folder.path()).unwrap();
    let mut findings = check(&every_joint(), &kit, with_props(0.0));
    Adviser::new(folder.path(), &kit).unwrap().advise(
        &every_joint(),
        with_props(0.0),
        &mut findings,
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("kit.toml")).unwrap(), manifest);
    findings
}

/// Asserts that every finding of `broken` suggests `fix`, and that `mended` has none.
#[track_caller]
fn assert_mends(broken: &str, fix: &str, mended: &str) {
    let findings = advised(broken);
    assert!(!findings.is_empty());
    for finding in findings {
        assert!(finding.suggestion.ends_with(fix), "{finding}: {}", finding.suggestion);
    }
    assert_eq!(advised(mended), []);
}

#[test]
fn one_fix_is_given_for_all_that_one_cause_brings() {
    let broken = lopsided::manifest("wall", &["scale = [0.9, 1, 1]"]);
    assert_mends(
        &broken,
        "set scale = [1, 1, 1], offset = [0, 0, 0]",
        &lopsided::manifest("", &[]),
    );
}

#[test]
fn a_leaf_that_is_misstated_is_left_to_be_measured() {
    let broken = lopsided::manifest("leaf", &["swing = -25"]);
    let mended = broken[..broken.find("hinge").unwrap()].to_owned() + "file = 'boxes.gltf'";
    assert_mends(
        &broken,
        "remove `rotation`, `scale`, `offset`, `swing`, `hinge` from its `leaf`",
        &mended,
    );
}

#[test]
fn a_model_that_no_numbers_mend_is_done_without() {
    let broken = lopsided::manifest("post", &["node = 'sheet'"]);
    let (from, to) = (broken.find("[[post]]").unwrap(), broken.find("[[prop]]").unwrap());
    let mended = [&broken[..from], &broken[to..]].concat();
    assert_mends(&broken, "remove every [[post]], so that the post is chosen by trial", &mended);
}

#[test]
fn where_no_manifest_can_help_it_says_so() {
    let mut findings =
        check(&every_joint(), &lopsided::misfitted("wall", &["scale = 0.9"]), with_props(0.0));
    let mut adviser = Adviser::new(Path::new("stone"), &Kit::built_in("stone").unwrap()).unwrap();
    adviser.advise(&every_joint(), with_props(0.0), &mut findings);
    assert!(findings[0].suggestion.starts_with("none, since the kit is built in"));
}
