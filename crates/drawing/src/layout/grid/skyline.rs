//! Stacking things that each cover a range of columns.

use std::collections::BTreeMap;
use std::ops::Range;

/// How many places are taken in each column, by the first column of each stretch of one height.
#[derive(Clone, Default)]
pub struct Skyline(BTreeMap<usize, i32>);

impl Skyline {
    /// The first place that is free in all these columns, as are all places after it.
    pub fn height(&self, columns: Range<usize>) -> i32 {
        if columns.is_empty() {
            return 0;
        }
        self.0.range(columns.clone()).map(|(_, &height)| height).fold(self.at(columns.start), i32::max)
    }

    /// Takes the first such place that is not before `least`.
    pub fn take(&mut self, columns: Range<usize>, least: i32) -> i32 {
        let place = self.height(columns.clone()).max(least);
        if !columns.is_empty() {
            let after = self.at(columns.end);
            self.0.extract_if(columns.clone(), |_, _| true).for_each(drop);
            self.0.extend([(columns.start, place + 1), (columns.end, after)]);
        }
        place
    }

    fn at(&self, column: usize) -> i32 {
        self.0.range(..=column).next_back().map_or(0, |(_, &height)| height)
    }
}
