//! Tests of editing, saving and the question about unsaved edits, without a window.

use std::fs;
use std::path::Path;

use undercroft::edit::Edit;
use undercroft::generate::generate;
use undercroft::{Cell, Kit, import};

use super::actions::{confirm, reroll, use_seed};
use super::*;
use crate::viewer::window::Workshop;
use crate::viewer::window::editor::MakeEdit;

const MAP: &str = "#####\n#...#\n#...#\n#####";

fn erase(x: i32, y: i32) -> LevelEdit {
    Edit::Erase(vec![Cell::new(x, y)]).on(0)
}

fn kit_list() -> KitList {
    KitList::new(vec!["stone".into()], &Kit::built_in("stone").unwrap(), None, None)
}

/// The document of a file with this content, after one edit.
fn edited(path: &Path, content: &str) -> Document {
    fs::write(path, content).unwrap();
    let map = import::stack(&[path], &default()).unwrap();
    let mut document = Document::new(&map, Some(path.into()), default());
    document.edit(erase(1, 1)).unwrap();
    document
}

fn generated() -> Document {
    Document::new(&generate(&default()).unwrap().into(), None, default())
}

#[test]
fn a_transaction_is_one_undo_step_and_cancelling_takes_back_only_its_own_edits() {
    let original = import::text(MAP).unwrap();
    let mut document = Document::new(&original.clone().into(), None, default());
    document.apply(Transaction::Stroke, erase(1, 1)).unwrap();
    document.apply(Transaction::Stroke, erase(2, 1)).unwrap();
    let after_first = document.layout().clone();
    document.drag(vec![erase(3, 2)]).unwrap();
    document.drag(vec![erase(3, 1)]).unwrap();
    document.cancel();
    assert_eq!(*document.layout(), after_first);
    document.undo();
    assert_eq!(*document.layout(), original);
    assert!(document.is_saved());
}

#[test]
fn gates_are_saved_as_the_user_set_them_and_not_as_a_walk_did() {
    let (mut document, kit_list) = (generated(), kit_list());
    assert!(!document.change_gates(|_| {}));
    assert!(document.change_gates(|layout| layout.set_all_gates_open(false)));
    document.begin_walk();
    document.change_gates(|layout| layout.set_all_gates_open(true));
    assert!(document.layout_to_save(&kit_list).is_boss_sealed());
    document.end_walk();
    assert!(document.layout().is_boss_sealed());
}

#[test]
fn a_saved_layout_is_saved_to_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    let mut document = edited(&path, &import::text(MAP).unwrap().to_json());
    document.save(document.save_path(), &kit_list()).unwrap();
    let saved = Layout::from_json(fs::read(&path).unwrap()).unwrap();
    assert_eq!(saved, document.layout_to_save(&kit_list()));
    assert!(document.history.is_saved());
}

#[test]
fn an_imported_map_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("theirs.json");
    let mut document = edited(&path, MAP);
    assert!(document.save(path.clone(), &kit_list()).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), MAP);
    assert!(!document.history.is_saved());

    let copy = folder.path().join("copy.json");
    document.save(copy.clone(), &kit_list()).unwrap();
    assert_eq!(document.save_path(), copy);
}

#[test]
fn leaving_unsaved_edits_waits_for_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let other = DocumentAction::Open(MapFiles { paths: vec!["other.txt".into()], ..default() });
    for request in [DocumentAction::Quit, DocumentAction::Generate(default()), other] {
        let mut app = App::new();
        let document = edited(&folder.path().join("map.txt"), MAP);
        app.insert_resource(document).init_resource::<Workshop>().add_observer(confirm);
        app.world_mut().trigger(request);
        assert!(app.world().resource::<Document>().question.is_some());
    }
}

#[test]
fn a_reroll_refurnishes_a_map_and_replaces_only_what_was_generated() {
    #[derive(Resource, Default)]
    struct Seen(Vec<&'static str>);

    let folder = tempfile::tempdir().unwrap();
    let map = edited(&folder.path().join("map.txt"), MAP);
    for (document, expected) in [(map, "refurnish"), (generated(), "generate")] {
        let mut app = App::new();
        app.insert_resource(document).init_resource::<Seen>();
        app.add_observer(reroll).add_observer(use_seed);
        app.add_observer(|_: On<MakeEdit>, mut seen: ResMut<Seen>| seen.0.push("refurnish"));
        app.add_observer(|_: On<DocumentAction>, mut seen: ResMut<Seen>| seen.0.push("generate"));
        app.world_mut().trigger(Reroll);
        app.world_mut().flush();
        assert_eq!(app.world().resource::<Seen>().0, [expected]);
    }
}
