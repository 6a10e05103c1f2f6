//! Merging two near-duplicates: the newer note takes over all that the older one says, and all that
//! made it be found or fire.

use memoria_core::{Memory, notes};
use memoria_format::limits::TITLE_CHARACTERS;
use memoria_shared::api::review::MergePreview;
use memoria_shared::fold::name_key;
use memoria_shared::note::{Changes, Note};
use memoria_store::Result;

use crate::note_view::drifted;

pub(super) fn merge(memory: &Memory, newer: &str, older: &str) -> Result<()> {
    let (newer, older) = (notes::read(memory, newer)?, notes::read(memory, older)?);
    notes::update_keeping_warnings(
        memory,
        &newer.card.id,
        &changes(&newer, &older),
        &[&newer.details, &older.details],
    )
}

/// The note that a merge would make. `render` turns its title and text into HTML.
pub fn preview_merge(
    memory: &Memory,
    newer: &str,
    older: &str,
    render: impl FnOnce(&str, &str) -> Result<String>,
) -> Result<MergePreview> {
    let (newer, older) = (notes::read(memory, newer)?, notes::read(memory, older)?);
    let (changes, own) = (changes(&newer, &older), &newer.details);
    let title = changes.title.unwrap_or_else(|| newer.card.title.clone());
    let text = [newer.text.clone(), changes.append.unwrap_or_default()].join("\n\n");
    let lists = [
        (changes.commands, &own.commands),
        (changes.paths, &own.paths),
        (changes.patterns, &own.patterns),
        (changes.files, &own.files),
        (changes.tags, &own.tags),
        (changes.links, &own.links),
        (changes.synonyms, &own.synonyms),
    ];
    let added = lists
        .into_iter()
        .flat_map(|(all, own)| all.into_iter().flatten().skip(own.len()));
    let mut outdated = Vec::new();
    for note in [&newer, &older] {
        let (gone, changed) = drifted(memory, note)?;
        outdated.extend(gone.into_iter().chain(changed));
    }
    outdated.sort_unstable();
    outdated.dedup();
    let single = [changes.task, changes.epic, changes.url];
    Ok(MergePreview {
        html: render(&title, &text)?,
        kind: newer.card.kind,
        gains: single.into_iter().flatten().chain(added).collect(),
        title,
        outdated,
    })
}

fn changes(newer: &Note, older: &Note) -> Changes {
    let union = |ours: &[String], theirs: &[String]| {
        let new = Vec::from_iter(theirs.iter().filter(|item| !ours.contains(item)).cloned());
        (!new.is_empty()).then(|| [ours, &new].concat())
    };
    let (ours, theirs) = (&newer.details, &older.details);
    let (card, old_card) = (&newer.card, &older.card);
    // An epic given to a note is given to its whole task.
    let takes_epic = card.epic.is_none() && (card.task.is_none() || card.task == old_card.task);
    let title = title_for_both(&card.title, &old_card.title);
    let fits = title.chars().count() <= TITLE_CHARACTERS;
    let additions = [
        (!fits).then_some(old_card.title.as_str()),
        (!quotes(&newer.text, &older.text)).then_some(older.text.as_str()),
    ];
    let append = Vec::from_iter(additions.into_iter().flatten()).join("\n\n");
    Changes {
        title: (fits && title != card.title).then_some(title),
        append: (!append.is_empty()).then_some(append),
        task: (old_card.task.as_ref())
            .filter(|_| card.task.is_none())
            .map(ToString::to_string),
        epic: (old_card.epic.as_ref())
            .filter(|_| takes_epic)
            .map(ToString::to_string),
        url: theirs.url.clone().filter(|_| ours.url.is_none()),
        tags: union(&ours.tags, &theirs.tags),
        files: union(&ours.files, &theirs.files),
        links: union(&ours.links, &theirs.links),
        synonyms: union(&ours.synonyms, &theirs.synonyms),
        commands: union(&ours.commands, &theirs.commands),
        paths: union(&ours.paths, &theirs.paths),
        patterns: union(&ours.patterns, &theirs.patterns),
        supersedes: union(&ours.supersedes, std::slice::from_ref(&old_card.id)),
        pinned: old_card.pinned.then_some(true),
        confirm: theirs.confirm.then_some(true),
        revision: Some(newer.revision.clone()),
        ..Changes::default()
    }
}

/// Whether `whole` has all of `part` in one piece. Only whole words count, since "port 8080" does
/// not say "port 80".
fn quotes(whole: &str, part: &str) -> bool {
    let spaced = |text: &str| format!(" {} ", Vec::from_iter(text.split_whitespace()).join(" "));
    part.trim().is_empty() || spaced(whole).contains(&spaced(part))
}

/// The title that has all the other's words in their order, or else both. Briefings and pointers
/// show only titles, so a fact that moved to the text would be lost to them.
fn title_for_both(newer: &str, older: &str) -> String {
    let covers = |whole: &str, part: &str| {
        let word = |word: &str| name_key(word.trim_end_matches(['.', ',', ';', ':', '!']));
        let mut words = whole.split_whitespace().map(word);
        (part.split_whitespace().map(word)).all(|wanted| words.any(|own| own == wanted))
    };
    if covers(newer, older) {
        newer.to_owned()
    } else if covers(older, newer) {
        older.to_owned()
    } else {
        format!("{}; {older}", newer.trim_end_matches('.'))
    }
}

#[test]
fn a_title_gives_way_only_to_one_that_has_all_its_words() {
    for (newer, older, both) in [
        (
            "Hooks can come twice",
            "hooks come twice.",
            "Hooks can come twice",
        ),
        ("Use pnpm", "Use pnpm in CI", "Use pnpm in CI"),
        ("Copy A to B", "Copy B to A", "Copy A to B; Copy B to A"),
        ("Use port 80", "Use port 8080", "Use port 80; Use port 8080"),
    ] {
        assert_eq!(title_for_both(newer, older), both);
    }
}

#[test]
fn a_text_is_quoted_only_in_whole_words() {
    assert!(quotes("Use port\n80. It is open.", "Use port 80.\n"));
    assert!(quotes("Use port 80", ""));
    assert!(!quotes("Use port 8080", "Use port 80"));
    assert!(!quotes("Unset the flag", "set the flag"));
}
