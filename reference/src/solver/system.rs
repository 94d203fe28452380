//! Sparse linear equations modulo any number, prime or not.
//!
//! Every unknown starts with the row `modulus * x = 0`, and rows are combined by Euclid's algorithm, which never
//! divides. That leaves the Howell form: whatever values the later unknowns take, if they meet their own rows,
//! an unknown's row can be met in exactly `lead` ways.
//!
//! On a grid nearly every equation is the first to name its first unknown and is kept as it is. Only about one
//! for each column of the grid needs reducing, so a board of side n costs n³ steps rather than n⁶.

/// The sum of some unknowns, given in rising order, is `total`.
pub struct Equation {
    pub unknowns: Vec<usize>,
    pub total: u8,
}

/// Pairs of an unknown and a number other than 0.
pub type Terms = Vec<(u32, u8)>;

/// `lead * x + rest = total`, where `rest` has only unknowns after `x`, in rising order.
#[derive(Clone)]
struct Row {
    lead: u32,
    rest: Terms,
    total: u32,
}

/// A change to the unknowns that no equation notices.
pub struct Freedom {
    pub terms: Terms,
    /// Making it this many times is the same as making some of the earlier ones.
    pub order: u32,
}

pub struct System {
    modulus: u32,
    rows: Vec<Row>,
    consistent: bool,
}

/// The equation being reduced. Coefficients are taken modulo only when read; none from `end` on is set.
struct Work {
    coefficients: Vec<u32>,
    end: usize,
    total: u32,
}

impl Work {
    fn add(&mut self, times: u32, rest: &Terms, total: u32) {
        for &(unknown, coefficient) in rest {
            self.coefficients[unknown as usize] += times * u32::from(coefficient);
        }
        self.end = self.end.max(rest.last().map_or(0, |&(last, _)| last as usize + 1));
        self.total += times * total;
    }
}

impl System {
    /// There is one place for each unknown in `present`; those that are `false` are held at 0.
    pub fn new(modulus: u8, present: impl Iterator<Item = bool>, equations: impl Iterator<Item = Equation>) -> Self {
        let modulus = u32::from(modulus);
        let blank = |present| Row { lead: if present { modulus } else { 1 }, rest: Vec::new(), total: 0 };
        let mut system = Self { modulus, rows: present.map(blank).collect(), consistent: true };
        let mut waiting = Vec::new();
        for Equation { unknowns, total } in equations {
            let Some((&first, rest)) = unknowns.split_first() else {
                system.consistent &= total == 0;
                continue;
            };
            let row = Row { lead: 1, rest: rest.iter().map(|&x| (x as u32, 1)).collect(), total: total.into() };
            if system.rows[first].lead == modulus {
                system.rows[first] = row;
            } else {
                waiting.push((first, row));
            }
        }
        let mut work = Work { coefficients: vec![0; system.rows.len()], end: 0, total: 0 };
        // From the end, so that each one settles in a vacant row near its own start.
        for (first, row) in waiting.into_iter().rev() {
            (work.coefficients[first], work.end, work.total) = (row.lead, first + 1, 0);
            work.add(1, &row.rest, row.total);
            system.absorb(first, &mut work);
        }
        system
    }

    fn absorb(&mut self, mut unknown: usize, work: &mut Work) {
        let modulus = self.modulus;
        while unknown < work.end {
            let mut lead = std::mem::take(&mut work.coefficients[unknown]) % modulus;
            while lead != 0 {
                let row = &mut self.rows[unknown];
                if lead >= row.lead {
                    work.add(modulus - lead / row.lead, &row.rest, row.total);
                    lead %= row.lead;
                } else {
                    let smaller = Row { lead, rest: drain(work, unknown, modulus), total: work.total % modulus };
                    let larger = std::mem::replace(row, smaller);
                    (lead, work.total) = (larger.lead, 0);
                    work.add(1, &larger.rest, larger.total);
                }
            }
            unknown += 1;
        }
        self.consistent &= work.total.is_multiple_of(modulus);
    }

    pub fn modulus(&self) -> u8 {
        self.modulus as u8
    }

    /// Some solution, if there is any.
    pub fn solution(&self) -> Option<Vec<u8>> {
        self.consistent.then(|| {
            let mut values = vec![0; self.rows.len()];
            for (unknown, row) in self.rows.iter().enumerate().rev() {
                values[unknown] = self.meet(row, row.total, &values);
            }
            values
        })
    }

    /// Two solutions differ by exactly one sum of these, each taken fewer times than its order.
    /// With each comes the work that it took, as they are made on demand.
    pub fn freedoms(&self) -> impl Iterator<Item = (Freedom, usize)> {
        // For each unknown, the first row that names it: a change there cannot reach the rows before that one.
        let mut first_named: Vec<usize> = (0..self.rows.len()).collect();
        for (index, row) in self.rows.iter().enumerate().rev() {
            row.rest.iter().for_each(|&(unknown, _)| first_named[unknown as usize] = index);
        }
        let mut values = vec![0; self.rows.len()];
        self.rows.iter().enumerate().filter(|(_, row)| row.lead > 1).map(move |(free, row)| {
            values[free] = (self.modulus / row.lead) as u8;
            let mut terms = vec![(free as u32, values[free])];
            let (mut unknown, mut reach, mut work) = (free, first_named[free], 0);
            while unknown > reach {
                unknown -= 1;
                values[unknown] = self.meet(&self.rows[unknown], 0, &values);
                work += 1 + self.rows[unknown].rest.len();
                if values[unknown] != 0 {
                    terms.push((unknown as u32, values[unknown]));
                    reach = reach.min(first_named[unknown]);
                }
            }
            values[unknown..=free].fill(0);
            (Freedom { terms, order: row.lead }, work)
        })
    }

    /// The least value of a row's unknown that makes the row add up to `total`.
    fn meet(&self, row: &Row, total: u32, values: &[u8]) -> u8 {
        let rest: u32 = row.rest.iter().map(|&(x, times)| u32::from(values[x as usize]) * u32::from(times)).sum();
        ((total + self.modulus - rest % self.modulus) % self.modulus / row.lead) as u8
    }
}

/// Takes the terms after `unknown` out of the work row.
fn drain(work: &mut Work, unknown: usize, modulus: u32) -> Terms {
    let end = std::mem::replace(&mut work.end, unknown + 1);
    let taken = (unknown + 1..end).map(|x| (x as u32, (std::mem::take(&mut work.coefficients[x]) % modulus) as u8));
    taken.filter(|&(_, coefficient)| coefficient != 0).collect()
}
