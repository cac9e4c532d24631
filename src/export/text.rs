//! Plain text, in the importer's default legend.

use crate::layout::{Cell, Layout};

pub(super) fn write(layout: &Layout) -> Vec<u8> {
    let line = layout.width() as usize + 1;
    let mut text = Vec::with_capacity(line * layout.height() as usize);
    for row in layout.floor.rows(layout.region()) {
        text.extend(row.iter().map(|&is_floor| if is_floor { b'.' } else { b'#' }));
        text.push(b'\n');
    }
    let mut put =
        |cell: Cell, character| text[cell.y as usize * line + cell.x as usize] = character;
    layout.start_room().inspect(|room| put(room.center, b'<'));
    layout.boss_room().inspect(|room| put(room.center, b'>'));
    layout.gates().iter().for_each(|gate| put(gate.cell, b'+'));
    text
}
