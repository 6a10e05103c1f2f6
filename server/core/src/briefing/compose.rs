//! Fitting the briefing's sections into its budget.

use std::iter::Peekable;

use memoria_format::budget::{self, characters};
use memoria_store::Result;

use super::{Briefing, Topic};

const CHARACTERS: usize = 4000;
/// The part of the budget reserved for the count of what was left out.
const CLOSING_CHARACTERS: usize = 200;

pub(super) struct Section<'a> {
    topic: Topic,
    heading: String,
    total: usize,
    /// The items not shown yet. Each is worded only when its turn comes, since few fit and a
    /// note's files have to be checked.
    waiting: Peekable<Box<dyn Iterator<Item = Result<Item>> + 'a>>,
    shown: Vec<Item>,
}

pub(super) struct Item {
    pub text: String,
    pub note: Option<String>,
}

pub(super) fn compose(
    opening: String,
    mut sections: Vec<Section>,
    caveat: &str,
) -> Result<Briefing> {
    sections.retain(|section| section.total > 0);
    if sections.is_empty() {
        return Ok(Briefing::default());
    }
    let mut space = CHARACTERS - CLOSING_CHARACTERS - characters(&opening) - caveat.len();
    let (mut with_share, without): (Vec<_>, Vec<_>) = sections
        .iter_mut()
        .partition(|section| section.topic.share().is_some());
    for section in &mut with_share {
        space -= section.fill(section.topic.share().unwrap_or_default().min(space))?;
    }
    for section in without.into_iter().chain(with_share) {
        space -= section.fill(space)?;
    }
    let (mut briefing, mut left_out) = (
        Briefing {
            text: opening,
            ..Briefing::default()
        },
        Vec::new(),
    );
    for Section {
        topic,
        total,
        shown,
        ..
    } in sections
    {
        let rest = total - shown.len();
        for item in shown {
            briefing.text += &item.text;
            briefing.notes.extend(item.note);
        }
        left_out.extend((rest > 0).then(|| format!("{rest} of the {}", topic.items_name())));
        briefing.left_out += rest;
    }
    if !left_out.is_empty() {
        briefing.text += &format!("\n\nLeft out: {}.", left_out.join(", "));
    }
    briefing.text += caveat;
    Ok(briefing)
}

impl<'a> Section<'a> {
    pub fn new<T: 'a>(
        topic: Topic,
        heading: &str,
        all: Vec<T>,
        word: impl Fn(T) -> Result<Item> + 'a,
    ) -> Self {
        let total = all.len();
        let waiting: Box<dyn Iterator<Item = _>> = Box::new(all.into_iter().map(word));
        Self {
            topic,
            heading: heading.to_owned(),
            total,
            waiting: waiting.peekable(),
            shown: Vec::new(),
        }
    }

    /// Shows as many more whole items as fit, and returns the characters that they take.
    fn fill(&mut self, space: usize) -> Result<usize> {
        let mut left = space;
        loop {
            let lead = if self.shown.is_empty() {
                format!("\n\n{}:\n", self.heading)
            } else {
                "\n".to_owned()
            };
            let fits = |item: &Item| budget::take(&mut left, &format!("{lead}{}", item.text));
            let Some(item) = self
                .waiting
                .next_if(|item| item.as_ref().map_or(true, fits))
                .transpose()?
            else {
                return Ok(space - left);
            };
            self.shown.push(Item {
                text: lead + &item.text,
                ..item
            });
        }
    }
}
