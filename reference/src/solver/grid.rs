use super::Error;

pub const LONGEST_SIDE: usize = 300;

/// A rectangle of numbers and obstacles: a board, or the presses on one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    columns: usize,
    /// In reading order; `None` is an obstacle.
    cells: Vec<Option<u8>>,
}

impl Grid {
    pub fn from_rows(rows: &[Vec<Option<u8>>]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, Vec::len);
        check_size(rows.len(), columns)?;
        match rows.iter().position(|row| row.len() != columns) {
            Some(index) => Err(Error::Ragged { row: index + 1, found: rows[index].len(), expected: columns }),
            None => Ok(Self { columns, cells: rows.concat() }),
        }
    }

    pub fn all_lit(rows: usize, columns: usize) -> Result<Self, Error> {
        check_size(rows, columns)?;
        Ok(Self { columns, cells: vec![Some(1); rows * columns] })
    }

    /// Rows, then columns.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len() / self.columns, self.columns)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<u8>]> {
        self.cells.chunks(self.columns)
    }

    /// In reading order; `None` is an obstacle.
    pub fn cells(&self) -> &[Option<u8>] {
        &self.cells
    }

    /// A grid with this one's size and obstacles, and `value(index)` in every other cell.
    #[must_use]
    pub fn filled(&self, mut value: impl FnMut(usize) -> u8) -> Self {
        let cells = self.cells.iter().enumerate().map(|(index, cell)| cell.map(|_| value(index))).collect();
        Self { columns: self.columns, cells }
    }

    /// An obstacle counts as 0.
    pub(super) fn value(&self, index: usize) -> u8 {
        self.cells[index].unwrap_or(0)
    }

    /// The row and column of a cell, counted from 1.
    pub(super) fn place(&self, index: usize) -> (usize, usize) {
        (index / self.columns + 1, index % self.columns + 1)
    }

    /// The cells that `pattern` covers when centred on `index`, obstacles aside, in reading order.
    pub(super) fn around(&self, index: usize, pattern: Pattern) -> impl Iterator<Item = usize> {
        let (rows, columns) = self.size();
        let (row, column) = (index / columns, index % columns);
        (0..9).filter(move |&spot| pattern.0[spot]).filter_map(move |spot| {
            let row = (row + spot / 3).checked_sub(1).filter(|&row| row < rows)?;
            let column = (column + spot % 3).checked_sub(1).filter(|&column| column < columns)?;
            Some(row * columns + column).filter(|&cell| self.cells[cell].is_some())
        })
    }
}

fn check_size(rows: usize, columns: usize) -> Result<(), Error> {
    match (rows.min(columns), rows.max(columns)) {
        (0, _) => Err(Error::Empty),
        (_, longest) if longest > LONGEST_SIDE => Err(Error::Oversized),
        _ => Ok(()),
    }
}

/// Which of the 3x3 cells around a press it changes, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(pub [bool; 9]);

impl Pattern {
    pub const CROSS: Self = Self([false, true, false, true, true, true, false, true, false]);

    /// Turned half a circle: the presses that change the cell in the centre.
    pub(super) fn turned(mut self) -> Self {
        self.0.reverse();
        self
    }
}
