//! Several edits as one step of undo: `begin`, `update`, `commit` and `cancel`.

use undercroft::edit::{Edit, EditError, History};
use undercroft::{Cell, Layout};

use super::two_rooms;

fn paint(x: i32) -> Edit {
    Edit::Paint(vec![Cell::new(x, 1)])
}

fn painted(columns: &[i32]) -> Layout {
    let mut layout = two_rooms();
    for &x in columns {
        History::default().apply(&mut layout, paint(x)).unwrap();
    }
    layout
}

#[test]
fn a_committed_transaction_is_one_step_on_any_number_of_levels() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    history.begin();
    history.apply(&mut layout, paint(1)).unwrap();
    history.apply(&mut layout, Edit::AddLevel).unwrap();
    history.apply(&mut layout, paint(7).on(1)).unwrap();
    history.commit();
    let committed = layout.clone();
    history.apply(&mut layout, paint(2)).unwrap();

    history.undo(&mut layout);
    assert_eq!(layout, committed);
    history.undo(&mut layout);
    assert_eq!((&layout, history.can_undo()), (&two_rooms(), false));
    history.redo(&mut layout);
    assert_eq!(layout, committed);
}

#[test]
fn an_update_replaces_the_last_one_and_reports_both_places() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    history.update(&mut layout, [paint(1)]).unwrap();
    let dirty = history.update(&mut layout, [paint(13)]).unwrap();
    assert_eq!(layout, painted(&[13]));
    for x in [1, 13] {
        assert!(dirty.iter().any(|(_, region)| region.contains(Cell::new(x, 1))), "{x}");
    }
    history.commit();
    history.undo(&mut layout);
    assert_eq!((layout, history.can_undo()), (two_rooms(), false));
}

#[test]
fn a_refused_update_changes_nothing() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    history.update(&mut layout, [paint(1)]).unwrap();
    assert_eq!(history.update(&mut layout, [paint(0)]), Err(EditError::OuterRing(Cell::new(0, 1))));
    assert!(history.update(&mut layout, [paint(2).on(5)]).is_err());
    assert_eq!(layout, painted(&[1]));
    history.cancel(&mut layout);
    assert_eq!(layout, two_rooms());
}

#[test]
fn a_cancelled_or_empty_transaction_keeps_redo_and_the_saved_state() {
    let (mut layout, mut history) = (two_rooms(), History::default());
    history.apply(&mut layout, paint(1)).unwrap();
    history.undo(&mut layout);

    history.begin();
    history.apply(&mut layout, Edit::Grow(Cell::new(-3, 0).into())).unwrap();
    assert!(!history.is_saved() && !history.can_redo() && history.can_undo());
    assert_eq!(history.origin(), Cell::new(3, 0));
    assert!(!history.cancel(&mut layout).is_empty());
    assert_eq!((&layout, history.origin()), (&two_rooms(), Cell::default()));
    history.begin();
    history.commit();
    assert!(history.is_saved() && history.can_redo() && !history.can_undo());

    history.redo(&mut layout);
    assert_eq!(layout, painted(&[1]));
}
