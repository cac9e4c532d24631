//! A text map, its walls and a path through it, with no Bevy.
//!
//! `cargo run --example text_map --no-default-features`

use undercroft::layout::Steps;
use undercroft::{Assembly, Kit, import};

const MAP: &str = "
#############
#...###.....#
#.<.+.+..>..#
#...###.....#
#############";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut layout = import::text(MAP)?;
    for edge in layout[0].wall_edges().iter().take(3) {
        println!("a wall stands on the {} side of {}", edge.facing, edge.cell);
    }

    let start = layout.start().ok_or("no floor")?;
    let boss = layout.boss().ok_or("no boss room")?;
    for open in [true, false] {
        layout.set_all_gates_open(open);
        match layout.shortest_path(start, boss, Steps::Orthogonal) {
            Some(path) => println!("the boss is {} steps away", path.len() - 1),
            None => println!("with the gates closed, the boss is out of reach"),
        }
    }

    let kit = Kit::built_in("stone")?;
    let assembly = Assembly::new(&layout, &kit, Default::default());
    println!("{} pieces of `{}` build it", assembly.pieces().len(), kit.name());
    Ok(())
}
