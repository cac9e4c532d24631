use serde_json::json;
use undercroft::layout::{Neighbours, WallTileKind};

use super::{at, drawn};

#[test]
fn a_lone_room_has_the_known_numbers_of_walls() {
    let walled = drawn(&["######", "#....#", "#....#", "#....#", "######"], json!([]));
    let without_margin = drawn(&["....", "....", "...."], json!([]));
    for layout in [&walled, &without_margin] {
        assert_eq!(layout.wall_edges().len(), 14);
        assert_eq!(layout.wall_tiles(Neighbours::Four).len(), 14);
        let tiles = layout.wall_tiles(Neighbours::default());
        let faces =
            tiles.iter().filter(|&&tile| layout.wall_tile_kind(tile) == Some(WallTileKind::Face));
        assert_eq!((tiles.len(), faces.count()), (18, 4));
    }
    assert_eq!(walled.notches(), [at(0, 0), at(5, 0), at(0, 4), at(5, 4)]);
    let kinds = [at(1, 0), at(1, 4), at(1, 1), at(9, 9)].map(|cell| walled.wall_tile_kind(cell));
    assert_eq!(kinds, [Some(WallTileKind::Face), Some(WallTileKind::Top), None, None]);
}
