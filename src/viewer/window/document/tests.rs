//! Saving, and the care of unsaved edits, with no window.

use std::fs;

use std::path::Path;
use undercroft::Cell;

use undercroft::edit::{Edit, LevelsEdit};

use super::*;

const MAP: &str = "#####\n#...#\n#...#\n#####";

/// The document of a file with this content, after one edit.
fn edited(path: &Path, content: &str) -> (Document, Layout) {
    fs::write(path, content).unwrap();
    let map = import::stack(&[path], &default()).unwrap();
    let (mut document, mut layout) =
        (Document::new(&map, Some(path.into()), default()), map.layout);
    document.adopt(&layout);
    document
        .history
        .apply(&mut layout, LevelsEdit::On(0, Edit::Erase(vec![Cell::new(1, 1)])))
        .unwrap();
    (document, layout)
}

#[test]
fn a_saved_layout_is_saved_to_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    let (mut document, layout) = edited(&path, &import::text(MAP).unwrap().to_json());
    document.save(&layout, document.save_path()).unwrap();
    assert_eq!(Layout::from_json(fs::read(&path).unwrap()).unwrap(), layout);
    assert!(document.history.is_saved());
}

#[test]
fn an_imported_map_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("theirs.json");
    let (mut document, layout) = edited(&path, MAP);
    assert!(document.save(&layout, path.clone()).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), MAP);
    assert!(!document.history.is_saved());

    let copy = folder.path().join("copy.json");
    document.save(&layout, copy.clone()).unwrap();
    assert_eq!(document.save_path(), copy);
}

#[test]
fn leaving_unsaved_edits_waits_for_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let other = Leave::Open(MapFiles { paths: vec!["other.txt".into()], ..default() });
    for wish in [Leave::Quit, Leave::Generate(default()), other] {
        let mut app = App::new();
        let (document, _) = edited(&folder.path().join("map.txt"), MAP);
        app.insert_resource(document).init_resource::<Workshop>().add_observer(leave);
        app.world_mut().trigger(wish);
        assert!(app.world().resource::<Document>().question.is_some());
    }
}

#[test]
fn a_reroll_refurnishes_a_map_and_replaces_only_what_was_generated() {
    #[derive(Resource, Default)]
    struct Heard(Vec<&'static str>);

    let folder = tempfile::tempdir().unwrap();
    let (map, _) = edited(&folder.path().join("map.txt"), MAP);
    for (document, expected) in [(map, "refurnish"), (Document::default(), "leave")] {
        let mut app = App::new();
        app.insert_resource(document).init_resource::<Heard>();
        app.add_observer(reroll).add_observer(use_seed);
        app.add_observer(|_: On<Refurnish>, mut heard: ResMut<Heard>| heard.0.push("refurnish"));
        app.add_observer(|_: On<Leave>, mut heard: ResMut<Heard>| heard.0.push("leave"));
        app.world_mut().trigger(Reroll);
        app.world_mut().flush();
        assert_eq!(app.world().resource::<Heard>().0, [expected]);
    }
}
