//! The selected torch, which a drag takes to another wall.

use bevy::prelude::*;
use bevy_egui::egui::CursorIcon;
use undercroft::edit::Edit;
use undercroft::layout::{Boundary, PartitionKind, Side};

use super::Selection;
use crate::viewer::window::{Editor, Guides, Pointer, theme};

pub(super) fn gesture(
    In(wall): In<Side>,
    (mut pointer, mut selection): (ResMut<Pointer>, ResMut<Selection>),
    mut guides: ResMut<Guides>,
    mut editor: Editor,
    mut first_wall: Local<Option<Side>>,
) {
    guides.wall(editor.level(), wall, theme::ACCENT);
    let under = pointer.side(editor.level());
    guides.cursor = (under == Some(wall)).then_some(CursorIcon::Move);
    let Some(_) = pointer.hold_if(under == Some(wall)) else { return *first_wall = None };
    let from = *first_wall.get_or_insert(wall);
    let is_solid = |side: &Side| {
        matches!(
            editor.level().boundary(*side),
            Boundary::Wall | Boundary::Partition(PartitionKind::Wall)
        )
    };
    if let Some(to) = under.filter(is_solid) {
        let edits = [Edit::SetTorch(from, false), Edit::SetTorch(to, true)];
        if editor.drag(edits.into_iter().filter(|_| to != from)).is_ok() {
            *selection = Selection::Torch(to);
        }
    }
}
