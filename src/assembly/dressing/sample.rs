//! Lays out each arrangement by itself in an empty hall, for a designer to choose from and place.

use super::furnish::Furnisher;
use super::plot::Plot;
use super::site::Site;
use super::spot::Spot;
use super::{Dresser, by_hand};
use crate::assembly::{Options, Shell};
use crate::kit::{Kit, Tag};
use crate::layout::{Cell, Facing, Level, Prop, Region, RoomRole};
use crate::terms::Decor;

/// How many cells the hall reaches from its middle.
const HALF_A_HALL: i32 = 4;

/// The arrangements of `level`, of `kit` and the built-in ones, as far as the kit can make them of
/// several props. Each has its name, and its props around the middle of cell (0, 0).
pub(in crate::assembly) fn arrangements(level: &Level, kit: &Kit) -> Vec<(String, Vec<Prop>)> {
    let middle = Cell::new(HALF_A_HALL + 1, HALF_A_HALL + 1);
    let (bounds, side) = (Region::from(middle).grown(HALF_A_HALL), 2 * middle.x as u32 + 1);
    let mut hall = Level::new(side, side).expect("the size is valid");
    hall.add_rectangle(RoomRole::Plain, bounds);
    hall.design.decor = level.design.decor.clone();

    let shell = Shell::new(&hall, kit);
    let dresser = Dresser::new(&shell, shell.place(bounds, &mut Vec::new()), Options::default());
    let (plot, catalog) =
        (Plot::of_room(&shell, &hall.rooms()[0], bounds, false), &dresser.catalogs.own);
    let lay_out = |name: &str| {
        let group = catalog.group(name)?;
        let walls = dresser.walls.around(bounds, &shell);
        let mut site = Site::new(&shell, catalog, &plot, walls, 0.0);
        let mut furnisher = Furnisher::new(&mut site, 1.0);
        let main = furnisher.usual(&group.pool, |piece| piece.tag != Some(Tag::Hanging))?;
        let item = furnisher.posed(main, group.rule);
        let spot = Spot::new(middle.to_world(kit.cell_size()), Facing::South);
        furnisher.in_the_open(&group, item, spot)?;
        let records = site.placed().iter().filter_map(|placed| by_hand::record(placed, kit));
        Some(
            records
                .map(|prop| Prop { cell: prop.cell.offset(-middle.x, -middle.y), ..prop })
                .collect(),
        )
    };

    let all = level.design.decor.over(&kit.decor).over(Decor::built_in());
    let mut found = Vec::<(String, Vec<Prop>)>::new();
    for rule in &all.arrangements {
        let props = by_hand::exact_arrangement(rule, catalog, kit).or_else(|| lay_out(&rule.name));
        let is_new = |props: &Vec<Prop>| found.iter().all(|(_, other)| other != props);
        let is_own = level.design.decor.arrangement(&rule.name).is_some();
        if let Some(props) = props.filter(|props| is_own || props.len() > 1 && is_new(props)) {
            found.push((rule.name.clone(), props));
        }
    }
    found
}
