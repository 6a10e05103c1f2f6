//! Searches that nobody asked for, which must say nothing unless they are sure: recall for a prompt, and similar notes.

use memoria_shared::fold::name_key;
use memoria_shared::kind::Source;
use memoria_shared::note::Card;
use memoria_shared::search::{Filter, Hit};

use super::candidates::Effort;
use super::confidence::TELLING_TITLE;
use super::query::{Leniency, Query};
use super::syntax::sentences;
use crate::index::{Facet, Snapshot};
use crate::links::lookup_key;
use crate::project::GLOBAL;
use crate::{Memory, Result, limits};

/// The confidence from which a memory clearly matches.
const CLEAR: f32 = 0.82;
/// With less than this share of its importance in the store, and too little for a title, a sentence matches nothing.
const LEAST_KNOWN: f32 = 0.66;
const SIMILAR: f32 = 0.7;
const MOST_SIMILAR: usize = 3;
const MOST_SENTENCES: usize = 6;
/// Small and fixed, so that these searches cost the same in any store.
const EFFORT: Effort = Effort { pool: 8, postings: 4000, is_exhaustive: false };

impl Snapshot<'_> {
    /// The memories that clearly match a text or one of its sentences, surest first. A known ticket key always does.
    pub(crate) fn clear_matches(&self, text: &str, filter: &Filter) -> Result<Vec<Hit>> {
        // What a long paste is about stands at its start or its end.
        let half = limits::QUERY_BYTES / 2;
        let (start, rest) = text.split_at(text.floor_char_boundary(half));
        let end = &rest[rest.ceil_char_boundary(rest.len().saturating_sub(half))..];
        let text = [start, if end.len() < rest.len() { "\n" } else { "" }, end].concat();

        let mut seen = foldhash::HashSet::default();
        let mut queries = Vec::new();
        for sentence in sentences(&text)
            .filter(|sentence| seen.insert(sentence.replace(|c: char| c.is_ascii_digit(), "")) || sentence.len() < 40)
        {
            let query = Query::new(self, sentence, Leniency::Exact)?;
            let (known, has_ticket) = (known_importance(&query), !query.tickets.is_empty());
            if has_ticket || known >= LEAST_KNOWN * importance(&query).min(TELLING_TITLE as f32) {
                queries.push((has_ticket, known, query));
            }
        }
        queries.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let mut hits = Vec::new();
        for (.., mut query) in queries.into_iter().take(MOST_SENTENCES) {
            query.phrases.clear();
            hits.extend(self.confident(&query, filter, CLEAR)?);
        }
        Ok(surest_first(hits))
    }

    /// Notes of the project, or global ones, that a new note may repeat or replace.
    pub(crate) fn similar(&self, title: &str, text: &str, project: &str, except: &str) -> Result<Vec<Card>> {
        let projects = vec![project.to_owned(), GLOBAL.to_owned()];
        let filter = Filter { projects, sources: vec![Source::Notes], current_only: true, ..Filter::default() };
        let namesakes =
            self.rows(&self.matching(&filter).having([Facet::Name(&lookup_key(title))]), MOST_SIMILAR + 1)?;
        let mut similar: Vec<Card> = namesakes.into_iter().map(|row| row.card).collect();
        similar.retain(|card| card.is_current() && name_key(&card.title) == name_key(title));
        let mut hits = Vec::new();
        for words in [title, &limits::shorten(text, 240)] {
            let mut query = Query::new(self, words, Leniency::Exact)?;
            (query.phrases, query.tickets, query.period) = (Vec::new(), Vec::new(), None);
            hits.extend(self.confident(&query, &filter, SIMILAR)?);
        }
        similar.extend(surest_first(hits).into_iter().map(|hit| hit.card));
        let mut seen = foldhash::HashSet::from_iter([except.to_owned()]);
        Ok(similar.into_iter().filter(|card| seen.insert(card.id.clone())).take(MOST_SIMILAR).collect())
    }

    fn confident(&self, query: &Query, filter: &Filter, least: f32) -> Result<Vec<Hit>> {
        if query.words.is_empty() {
            return Ok(Vec::new());
        }
        let is_sure = |ranked: &super::Ranked| ranked.judgement.confidence >= least || ranked.ticket_rank > 0;
        self.rank(query, filter, EFFORT)?.into_iter().filter(is_sure).map(|ranked| self.hit(query, ranked)).collect()
    }
}

impl Memory {
    /// The notes that one with this title and text would repeat, for a form to show while it is typed.
    pub fn similar(&self, title: &str, text: &str, project: &str, except_id: &str) -> Result<Vec<Card>> {
        limits::check("error-query-too-long", title.len(), limits::QUERY_BYTES)?;
        self.read(&[], |snapshot| snapshot.similar(title, text, project, except_id))
    }
}

fn importance(query: &Query) -> f32 {
    query.words.iter().map(|word| word.importance).sum()
}

/// The most that any note could cover.
fn known_importance(query: &Query) -> f32 {
    let is_known = |word: &usize| query.units.iter().any(|unit| unit.frequency > 0 && unit.words.contains(word));
    (0..query.words.len()).filter(is_known).map(|word| query.words[word].importance).sum()
}

fn surest_first(mut hits: Vec<Hit>) -> Vec<Hit> {
    hits.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut seen = foldhash::HashSet::default();
    hits.retain(|hit| seen.insert(hit.card.id.clone()));
    hits
}
