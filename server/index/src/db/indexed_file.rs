//! All that the index holds about one file, worked out before the write lock is taken.

use memoria_format::analyser::TermWriter;
use memoria_format::document::Document;
use memoria_format::document::dates::split_date;
use memoria_format::file_names::slug;
use memoria_format::redact::redact;
use memoria_format::triggers::TextTrigger;
use memoria_format::util::hash;
use memoria_format::{link_keys, triggers};
use memoria_store::root::Root;

use super::{Facet, recall_groups, recall_key};

/// The most text in one part, which bounds what ranking one candidate can cost.
const PART_BYTES: usize = 16 << 10;
/// A part that another follows has more text than this.
const LEAST_CUT_BYTES: usize = PART_BYTES * 3 / 4;

/// A part's id packs its document, its number there, and its length, so that a posting list alone
/// can rank candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartId(pub i64);

impl PartId {
    const STEPS_PER_DOUBLING: f32 = 16.0;

    pub fn new(doc: i64, number: usize, words: u32) -> Self {
        let length = ((words.max(1) as f32).log2() * Self::STEPS_PER_DOUBLING) as u8;
        Self(doc << 19 | (number as i64) << 8 | i64::from(length))
    }

    pub fn doc(self) -> i64 {
        self.0 >> 19
    }

    /// Whether this part, which has `text`, is surely its document's only one.
    pub fn is_only_one(self, text: &str) -> bool {
        self.0 >> 8 == self.doc() << 11 && text.len() <= LEAST_CUT_BYTES
    }

    pub fn words(self) -> f32 {
        (f32::from(self.0 as u8) / Self::STEPS_PER_DOUBLING).exp2()
    }
}

pub struct Part {
    pub title: String,
    /// What says what the document is about, besides its title: one a line.
    pub labels: String,
    pub text: String,
    /// See [`super::RecallGroups`].
    pub(super) recall_group: Option<i64>,
}

impl Part {
    pub(super) fn terms(&self, writer: &mut TermWriter) -> Terms {
        let (mut spelled, words) = writer.write([&self.title, &self.labels], &self.text);
        spelled.extend(self.recall_group.map(recall_groups::term));
        let mut coded = Vec::with_capacity(spelled.len() * 3 / 2);
        spelled
            .split_ascii_whitespace()
            .for_each(|term| coded.extend(code(term)));
        Terms {
            spelled,
            coded,
            words,
        }
    }
}

pub(super) struct Terms {
    pub spelled: String,
    /// The [`code`] of each term.
    pub coded: Vec<u8>,
    /// The length of the part.
    pub words: u32,
}

/// The code that FTS5 is given for a term, with a space after it. Plain words with similar letters
/// pile up in FTS5's hash table, which took a third of the indexing time. A code also cannot be
/// mistaken for query syntax.
pub(super) fn code(term: &str) -> [u8; 10] {
    let hash = hash(term.as_bytes());
    std::array::from_fn(|place| {
        if place == 9 {
            b' '
        } else {
            b"abcdefghijklmnopqrstuvwxyz012345"[(hash >> (5 * place)) as usize % 32]
        }
    })
}

pub struct IndexedFile {
    pub(super) document: Document,
    pub(super) digest: i64,
    pub(super) served: bool,
    /// The project in whose folder the file is.
    pub(super) folder_project: String,
    pub(super) names: Vec<String>,
    pub(super) links: Vec<String>,
    pub(super) facets: Vec<i64>,
    /// Its text triggers, each with the key of the project in which it holds.
    pub(super) phrases: Vec<(i64, TextTrigger)>,
    pub(super) parts: Vec<(Terms, Part)>,
}

impl IndexedFile {
    /// The entry for a file whose problems are reported, but whose content is never served.
    pub(crate) fn unserved(document: Document) -> Self {
        let digest = hash(format!("{:?}", document.problems).as_bytes());
        Self {
            document,
            digest,
            served: false,
            folder_project: String::new(),
            names: Vec::new(),
            links: Vec::new(),
            facets: Vec::new(),
            phrases: Vec::new(),
            parts: Vec::new(),
        }
    }

    pub fn new(
        document: Document,
        root: &Root,
        relative: &str,
        bytes_digest: i64,
        writer: &mut TermWriter,
    ) -> Self {
        let is_contents = root.policy.contents_file == Some(relative);
        if is_contents && document.text.is_empty() {
            return Self::unserved(Document::default());
        }
        let document = document.redacted();
        let (card, details) = (&document.card, &document.details);
        let (names, links) = (document.names(), document.links());

        let mut facets: Vec<i64> = link_keys::name_keys(&card.title, relative, &names)
            .iter()
            .map(|key| Facet::Name(key).key())
            .collect();
        facets.extend(
            links
                .iter()
                .flat_map(|link| link_keys::target_keys(link))
                .map(|key| Facet::Link(&key).key()),
        );
        facets.extend(
            details
                .supersedes
                .iter()
                .flat_map(|old| link_keys::target_keys(old))
                .map(|key| Facet::Supersedes(&key).key()),
        );
        facets.extend(details.files.iter().map(|file| Facet::File(file).key()));
        facets.extend(details.tags.iter().map(|tag| Facet::Tag(tag).key()));
        facets.extend(recall_key::keys(&document, root.policy));
        facets.extend(triggers::has_trigger(details).then(|| Facet::HasTrigger.key()));
        facets.sort_unstable();
        facets.dedup();

        let holds_in = recall_key::offered_in(&document, root.policy)
            .filter(|_| recall_key::may_be_rule(&document, root.policy));
        let phrases = triggers::phrases(details)
            .filter_map(|phrase| Some((holds_in?, phrase)))
            .collect();

        let labels = labels(&document, root, relative);
        let is_offered = root.policy.is_recalled_unasked
            && !card.retired
            && !is_contents
            && !recall_key::is_imported_history(&document);
        let recall_group = is_offered.then(|| recall_groups::key(root.key(), &card.project));
        let parts = stretches(&document.text)
            .into_iter()
            .enumerate()
            .map(|(number, text)| {
                // Labels can be long, and repeating them would multiply the index.
                let labels = if number == 0 {
                    labels.clone()
                } else {
                    String::new()
                };
                let part = Part {
                    title: card.title.clone(),
                    labels,
                    text: text.to_owned(),
                    recall_group,
                };
                (part.terms(writer), part)
            });
        // Which text is taken from a journal's digest depends on more than its bytes.
        let taken = if card.archived {
            hash(document.text.as_bytes())
        } else {
            0
        };
        // Nor does an annotation change the bytes.
        let annotated = details
            .applies_in
            .as_ref()
            .map_or(0, |_| hash(format!("{card:?}{details:?}").as_bytes()));
        let folder_project = root
            .project_folder(relative)
            .unwrap_or(&card.project)
            .to_owned();
        let (parts, digest) = (
            parts.collect(),
            bytes_digest
                .wrapping_add(card.timestamp)
                .wrapping_add(taken ^ annotated),
        );
        Self {
            document: Document {
                text: String::new(),
                ..document
            },
            digest,
            served: true,
            folder_project,
            names,
            links,
            facets,
            phrases,
            parts,
        }
    }
}

/// The document's description, lists, other header entries and tickets, and its file's name.
fn labels(Document { card, details, .. }: &Document, root: &Root, relative: &str) -> String {
    // A file that is named after its title, perhaps with a number, would only repeat it.
    let stem = redact(split_date(link_keys::stem(relative)).1);
    let key = link_keys::lookup_key(stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_repeat = match root.policy.dialect.is_foreign {
        true => card.title == link_keys::stem(relative) || slug(&card.title) == slug(&stem),
        false => link_keys::lookup_key(&card.title).starts_with(&key),
    };
    let name = (!is_repeat).then_some(&*stem);
    let tickets = [&card.task, &card.epic]
        .into_iter()
        .flatten()
        .map(|key| key.as_str());
    let lists = [
        &details.synonyms,
        &details.tags,
        &details.files,
        &details.commands,
        &details.patterns,
        &details.aliases,
    ];
    let lists = lists
        .into_iter()
        .chain(details.properties.iter().map(|(_, values)| values))
        .flatten();
    let labels: Vec<&str> = card
        .description
        .iter()
        .chain(lists)
        .map(String::as_str)
        .chain(tickets)
        .chain(name)
        .collect();
    labels.join("\n")
}

/// The text in pieces that end at a paragraph where they can.
fn stretches(mut text: &str) -> Vec<&str> {
    let mut stretches = Vec::new();
    while text.len() > PART_BYTES {
        let longest = &text[..text.floor_char_boundary(PART_BYTES)];
        let end = ["\n\n", "\n", " "]
            .iter()
            .filter_map(|gap| longest.rfind(gap))
            .find(|&end| end > LEAST_CUT_BYTES);
        let (stretch, rest) = text.split_at(end.unwrap_or(longest.len()));
        stretches.push(stretch);
        text = rest;
    }
    stretches.push(text);
    stretches
}
