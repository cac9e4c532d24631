//! Finds the place of one piece: the best of the near ones that leave every lane open or, if there is
//! none, one further out along its own lane.

use rand::RngExt;

use super::ground::{Move, Stand};
use super::growth::{Growth, MARGIN, Stuck};
use super::lanes::Lanes;
use super::route::{self, STEP, Search, Tip};
use super::wishes::{Errand, Wishes, crowding};
use crate::layout::Cell;

/// The most that a near place costs to reach, and that a join may cost to be made at once.
const NEAR: i32 = 6 * STEP;
const SHORT_JOIN: i32 = 16 * STEP;
/// About how many cells are looked at for one batch of places.
const WORK: usize = 9000;
const FEWEST_PLACES: usize = 100;
/// A place at the end of a passage is looked at this many times more rarely than one at a wall.
const PASSAGES_RARER: u32 = 4;
/// The most places of a batch that are tried; and how many that work are compared, if loops close.
const MOST_TRIED: usize = 10;
const COMPARED: usize = 3;
/// The number of tips in the first batch of far places. Each batch after it has four times as many.
const FIRST_FAR: usize = 100;
/// The most that chance adds to a place's cost.
const WHIM: i32 = 12;
/// One piece in this many that is in no loop would like a passage before it.
const PASSAGE_RARITY: u32 = 5;

pub(super) struct Placing<'g, 'a> {
    growth: &'g mut Growth<'a>,
    errand: Errand<'g>,
    /// The piece that its tie comes from.
    from: usize,
    wishes: Wishes,
    /// The length of passage that it would like before it.
    distance: i32,
    /// How many lanes there are.
    waiting: i32,
}

/// Where a piece might stand, and the passage that leads to it.
struct Place {
    stand: Stand,
    tip: Tip,
    /// Without the ties that it closes, and a guess at those.
    costs: [i32; 2],
}

impl<'g, 'a> Placing<'g, 'a> {
    pub fn of(growth: &'g mut Growth<'a>, errand: Errand<'g>) -> Result<Self, Stuck> {
        let Growth { ground, rng, limit, .. } = growth;
        let lanes = Lanes::find(ground, MARGIN)?;
        let likes_passage = errand.closing.is_empty() && rng.random_ratio(1, PASSAGE_RARITY);
        Ok(Self {
            errand,
            from: ground.net.ties[errand.tie].beyond(errand.piece),
            wishes: Wishes::new(ground, &lanes, errand, *limit),
            distance: if likes_passage { rng.random_range(1..=2) } else { 0 },
            waiting: lanes.count() as i32,
            growth,
        })
    }

    /// The moves that stand the piece at the end of its tie, and close its loops if they are short.
    pub fn moves(mut self) -> Result<Vec<Move>, Stuck> {
        let (ground, tie) = (&self.growth.ground, self.errand.tie);
        let mut search = Search::new(ground, self.from, tie, None);
        let near = std::iter::from_fn(|| search.next(|cell| ground.is_free(cell)));
        let near = Vec::from_iter(near.take_while(|tip| tip.cost <= NEAR));
        self.best_of(&near, &search).map_or_else(|| self.further_out(), Ok)
    }

    fn further_out(&mut self) -> Result<Vec<Move>, Stuck> {
        let Growth { ground, forms, .. } = &*self.growth;
        // Past this margin there is space for the piece, and for every lane to go round it.
        let sizes =
            forms[self.errand.piece].iter().map(|it| it.bounds.width() + it.bounds.height());
        let lanes = Lanes::find(ground, MARGIN + sizes.max().unwrap_or(0) + self.waiting)?;
        let is_lane = lanes.except(&[self.errand.tie], ground);
        let mut search = Search::new(ground, self.from, self.errand.tie, None);
        let (mut count, mut outermost) = (FIRST_FAR, Vec::new());
        loop {
            let is_free =
                |cell: Cell| is_lane.get(cell) == Some(false) && self.growth.ground.is_free(cell);
            let tips = Vec::from_iter(std::iter::from_fn(|| search.next(is_free)).take(count));
            if tips.is_empty() {
                return self.best_of(&outermost, &search).ok_or(self.errand.piece);
            } else if let Some(moves) = self.best_of(&tips, &search) {
                return Ok(moves);
            }
            outermost.extend(
                tips.into_iter().filter(|tip| !is_lane.region.contains(tip.front.beyond())),
            );
            count *= 4;
        }
    }

    /// The moves for the best of the places at `tips`, if any of the likeliest will do.
    fn best_of(&mut self, tips: &[Tip], search: &Search) -> Option<Vec<Move>> {
        let mut places = self.places(tips);
        places.sort_by_key(|place| place.costs[0] + place.costs[1]);
        let closes = self.errand.to_come == 0 && !self.errand.closing.is_empty();
        let (ends, mut made) = (self.growth.ground.net.ties[self.errand.tie].ends, Vec::new());
        let from = self.from;
        let routed =
            places.into_iter().map(|place| (search.route_to(place.tip, from, ends), place));
        let clear = routed.filter(|(route, place)| {
            place.stand.cells().all(|it| route.cells.binary_search(&it).is_err())
        });
        for (route, Place { stand, costs: [own, guess], .. }) in clear.take(MOST_TRIED) {
            let mark = self.growth.ground.mark();
            self.growth.ground.make(Move::Dig(self.errand.tie, route));
            self.growth.ground.make(Move::Stand(self.errand.piece, stand));
            let rest = self.close_loops(if closes { self.errand.closing } else { &[] }, guess);
            let moves = self.growth.ground.take_back(mark);
            made.extend(rest.map(|rest| (own + rest, moves)));
            if made.len() == if closes { COMPARED } else { 1 } {
                break;
            }
        }
        made.into_iter().min_by_key(|(cost, _)| *cost).map(|(_, moves)| moves)
    }

    /// Digs as many of `ties` as are short and leave every lane open. Returns what they and the
    /// rest are likely to cost, unless a lane is closed even without them.
    fn close_loops(&mut self, ties: &[usize], guess: i32) -> Option<i32> {
        let (mark, ground) = (self.growth.ground.mark(), &mut self.growth.ground);
        for &tie in ties {
            let Some(route) = route::join(ground, tie, SHORT_JOIN, |it| ground.is_free(it)) else {
                break;
            };
            ground.make(Move::Dig(tie, route));
        }
        loop {
            let left = ties.len() - (ground.mark() - mark);
            if let Ok(lanes) = Lanes::find(ground, 1) {
                let undone = if left > 0 { guess + SHORT_JOIN * left as i32 } else { 0 };
                return Some(ground.dug_since(mark) + undone + crowding(ground, &lanes));
            }
            (ground.mark() > mark).then(|| ground.take_back(ground.mark() - 1))?;
        }
    }

    /// A sample of the ways in which the piece could have its door at one of `tips`.
    fn places(&mut self, tips: &[Tip]) -> Vec<Place> {
        let Growth { ground, forms, rng, .. } = &mut *self.growth;
        let (width, forms) = (ground.net.ties[self.errand.tie].width, &forms[self.errand.piece]);
        let mut doors = [const { Vec::new() }; 4];
        for form in forms {
            for door in form.doors(width) {
                let cost = form.door_cost(door, width);
                doors[door.facing.opposite() as usize].push((form, door.cell, cost));
            }
        }
        let rarity = |tip: &Tip| if tip.length == self.distance { 1 } else { PASSAGES_RARER };
        let tips = Vec::from_iter(tips.iter().filter(|tip| ground.is_free(tip.front.beyond())));
        let count: u32 = tips
            .iter()
            .map(|it| doors[it.front.facing as usize].len() as u32 * PASSAGES_RARER / rarity(it))
            .sum();
        let wanted = (WORK / forms[0].shape.cells.len()).max(FEWEST_PLACES) as u32;
        let mut places = Vec::new();
        for &tip in tips {
            let stride = (count * rarity(&tip) / PASSAGES_RARER / wanted).max(1);
            let facing_it = doors[tip.front.facing as usize].iter();
            for &(form, door, cost) in
                facing_it.skip(rng.random_range(0..stride) as usize).step_by(stride as usize)
            {
                let at = tip.front.beyond();
                let stand = Stand { form: form.clone(), by: (at.x - door.x, at.y - door.y) };
                let Some([own, closing]) = self.wishes.costs(&stand, ground) else { continue };
                let off =
                    STEP * ((tip.length - self.distance).abs() * (1 + self.distance) - tip.length);
                let own = own + cost + tip.cost + off + rng.random_range(0..WHIM);
                places.push(Place { stand, tip, costs: [own, closing] });
            }
        }
        places
    }
}
