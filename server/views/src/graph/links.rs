//! The links between notes, whichever way they were written.

/// Each link in both directions, sorted.
#[derive(Default)]
pub(crate) struct Links(Vec<(u32, u32)>);

impl Links {
    pub fn new(links: Vec<(usize, usize)>) -> Self {
        let mut both_ways = Vec::with_capacity(2 * links.len());
        for (from, to) in links.into_iter().filter(|(from, to)| from != to) {
            both_ways.extend([(from as u32, to as u32), (to as u32, from as u32)]);
        }
        both_ways.sort_unstable();
        both_ways.dedup();
        Self(both_ways)
    }

    /// The notes that link to `note`, or that `note` links to.
    pub fn of(&self, note: usize) -> impl Iterator<Item = usize> {
        let start = self.0.partition_point(|(from, _)| (*from as usize) < note);
        self.0[start..]
            .iter()
            .take_while(move |(from, _)| *from as usize == note)
            .map(|(_, to)| *to as usize)
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.0.iter()).map(|(from, to)| (*from as usize, *to as usize))
    }
}
