//! Plain text, in the importer's default legend.

use crate::layout::{Cell, Layout};

pub(super) fn write(layout: &Layout) -> Vec<u8> {
    let line = layout.width() as usize + 1;
    let mut text = vec![b'#'; line * layout.height() as usize];
    text.chunks_exact_mut(line).for_each(|row| row[line - 1] = b'\n');
    let mut put =
        |cell: Cell, character| text[cell.y as usize * line + cell.x as usize] = character;
    layout.floor_cells().for_each(|cell| put(cell, b'.'));
    layout.start_room().inspect(|room| put(room.center, b'<'));
    layout.boss_room().inspect(|room| put(room.center, b'>'));
    layout.gates().iter().for_each(|gate| put(gate.cell, b'+'));
    text
}
