//! What a program's presses do to its own board, right or wrong.

use corrige_reference::luces::{Board, ROOMS, Room, Rules};

/// One contradiction outweighs any departure from reading order.
const CONTRADICTION: usize = 100;

/// What one press does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub inverts: Board,
    /// Left lit whatever they were, as two `if`s in a row do.
    pub lights: Board,
    pub darkens: Board,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wiring {
    pub effects: [Effect; 9],
    /// How many times the program's count takes in each room.
    pub weights: [i64; 9],
}

/// By how much the count after a press rises when one draw's room starts dark: `[press][draw]`.
pub type Responses = [[Option<i64>; 9]; 9];

pub fn index(room: Room) -> usize {
    usize::from(room - 1)
}

impl Wiring {
    pub fn of(rules: &Rules) -> Self {
        let effect = |at: usize| Effect { inverts: rules.inverted_by(at as Room + 1), ..Effect::default() };
        Self { effects: std::array::from_fn(effect), weights: [1; 9] }
    }

    pub fn press(&self, board: Board, room: Room) -> Board {
        let Effect { inverts, lights, darkens } = self.effects[index(room)];
        Board::from_bits((board.inverting(inverts).bits() | lights.bits()) & !darkens.bits())
    }

    /// `start`, then the board after each press.
    pub fn boards(&self, start: Board, presses: &[Room]) -> Vec<Board> {
        let mut boards = vec![start];
        for &room in presses {
            boards.push(self.press(boards[boards.len() - 1], room));
        }
        boards
    }

    /// The lit count that the program shows for a board.
    pub fn count(&self, board: Board) -> i64 {
        if self.weights == [1; 9] {
            board.lit().into()
        } else {
            board.rooms().map(|room| self.weights[index(room)]).sum()
        }
    }

    /// The wiring that gives these responses, and the room of each draw. A room that a press inverts comes out
    /// lit by starting dark, so its response is positive; one that it leaves alone, negative. `all_lit` is the
    /// count after each press of a lit board. What was not observed is taken to be right.
    pub fn from_responses(rules: &Rules, responses: &Responses, all_lit: &[Option<i64>; 9]) -> (Self, [Room; 9]) {
        let rooms = closest_rooms(rules, responses);
        let mut wiring = Self::of(rules);
        for (draw, &room) in rooms.iter().enumerate() {
            let sizes = responses.iter().filter_map(|by_draw| by_draw[draw].map(i64::abs));
            wiring.weights[index(room)] = sizes.max().unwrap_or(1);
        }
        for (press, by_draw) in responses.iter().enumerate() {
            let counted = || rooms.iter().zip(by_draw).filter(|(room, _)| wiring.weights[index(**room)] != 0);
            let with_sign = |sign: i64| {
                Board::of(counted().filter(|(_, it)| it.map(i64::signum) == Some(sign)).map(|(&room, _)| room))
            };
            let (inverted, kept, forced) = (with_sign(1), with_sign(-1), with_sign(0));
            let assumed = wiring.effects[press].inverts.bits() & !(kept.bits() | forced.bits());
            let left_lit = all_lit[press].map_or(0, |count| count - wiring.count(kept));
            let lights = Board::of(forced.rooms().take(usize::try_from(left_lit).unwrap_or(0)));
            let inverts = Board::from_bits(inverted.bits() | assumed);
            wiring.effects[press] = Effect { inverts, lights, darkens: forced.inverting(lights) };
        }
        (wiring, rooms)
    }
}

/// The room of each draw that leaves the fewest faults to explain, and among those the nearest to reading order.
fn closest_rooms(rules: &Rules, responses: &Responses) -> [Room; 9] {
    let cost = |draw: usize, room: Room| {
        let contradicts = |&press: &Room| {
            responses[index(press)][draw]
                .is_some_and(|rise| rise != 0 && (rise > 0) != rules.inverted_by(press).has(room))
        };
        CONTRADICTION * ROOMS.filter(contradicts).count() + usize::from(index(room) != draw)
    };
    let costs: [[usize; 9]; 9] = std::array::from_fn(|draw| std::array::from_fn(|at| cost(draw, at as Room + 1)));
    // The cheapest way to give each set of rooms to the first draws.
    let mut cheapest: Vec<(usize, Vec<Room>)> = vec![(0, Vec::new())];
    for taken in Board::all().skip(1) {
        let extend = |room: Room| {
            let (so_far, rooms) = &cheapest[usize::from(taken.inverting(Board::of([room])).bits())];
            (so_far + costs[rooms.len()][index(room)], room, rooms)
        };
        let best = taken.rooms().map(extend).min_by_key(|(total, ..)| *total);
        cheapest
            .push(best.map(|(total, room, rooms)| (total, [rooms.as_slice(), &[room]].concat())).unwrap_or_default());
    }
    let rooms = &cheapest[cheapest.len() - 1].1;
    std::array::from_fn(|draw| rooms[draw])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_wiring_and_the_order_of_the_draws_come_back_from_counts() {
        let rules = Rules::default();
        let mut faulty = Wiring::of(&rules);
        faulty.effects[index(6)].inverts = Board::of([3, 5, 6]);
        faulty.effects[index(4)] =
            Effect { inverts: Board::of([1, 4, 5]), lights: Board::of([7]), darkens: Board::DARK };
        let rooms: [Room; 9] = [9, 8, 7, 6, 5, 4, 3, 2, 1];
        let count = |board, press: usize| faulty.count(faulty.press(board, press as Room + 1));
        let rise = |press, draw: usize| {
            count(Board::ALL_LIT.inverting(Board::of([rooms[draw]])), press) - count(Board::ALL_LIT, press)
        };
        let responses = std::array::from_fn(|press| std::array::from_fn(|draw| Some(rise(press, draw))));
        let all_lit = std::array::from_fn(|press| Some(count(Board::ALL_LIT, press)));
        assert_eq!(Wiring::from_responses(&rules, &responses, &all_lit), (faulty.clone(), rooms));
    }
}
