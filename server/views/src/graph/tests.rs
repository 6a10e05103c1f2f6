use std::sync::Arc;

use memoria_shared::kind::Source;
use memoria_shared::note::Card;

use super::groups::CROWD;
use super::{Links, Tree, gather};
use crate::compact_card::CompactCard;

fn page(path: &str, title: &str, tags: &str) -> Arc<CompactCard> {
    let card = Card {
        id: format!("folder:shop/{path}.md"),
        source: Source::Folder,
        project: "shop".into(),
        title: title.into(),
        ..Card::default()
    };
    Arc::new(CompactCard::new(card, tags, &mut Default::default()))
}

fn tree_of(cards: &[Arc<CompactCard>], links: &[(usize, usize)]) -> Tree {
    gather(cards, &Links::new(links.to_vec()), &Tree::default(), |_| {
        None
    })
}

/// The names of the hubs above a note, the nearest first.
fn hubs_of(tree: &Tree, note: usize) -> Vec<&str> {
    let hubs = tree.lineage(note).filter_map(|node| tree.hub(node));
    hubs.map(|hub| &*hub.label).collect()
}

fn topical() -> Vec<Arc<CompactCard>> {
    let notes = [
        ("Shop: rate limiting on login", ""),
        ("Shop rate limiting hides bugs", ""),
        ("The shop's rate-limiting budget", ""),
        ("Pin GitHub runners", "github-actions"),
        ("Flaky matrix", "github-actions"),
        ("webhook-signatures", ""),
        ("Replay webhooks", ""),
        ("Please rotate keys", ""),
        ("Please squash", ""),
        ("Quotas", ""),
        ("Fonts", ""),
        ("ביטול הזמנה", ""),
        ("הזמנה כפולה", ""),
    ];
    let numbered = notes.iter().zip(0..);
    (numbered.map(|((title, tags), n)| page(&n.to_string(), title, tags))).collect()
}

#[test]
fn topics_are_named_by_what_their_notes_share() {
    let tree = tree_of(&topical(), &[(9, 0)]);
    let names = [0, 2, 4, 5, 7, 9, 10, 11].map(|note| hubs_of(&tree, note)[0]);
    let (limits, none) = ("Rate limiting", "shop");
    assert_eq!(
        names,
        [
            limits,
            limits,
            "GitHub actions",
            "Webhook",
            none,
            limits,
            none,
            "הזמנה"
        ]
    );
}

#[test]
fn a_new_note_joins_a_topic_and_starts_none() {
    let mut cards = topical();
    let (old, before) = (cards.len(), tree_of(&cards, &[]));
    cards.extend([
        page("a", "Webhook retries", ""),
        page("b", "Fonts again", ""),
    ]);
    let after = gather(&cards, &Links::default(), &before, |note| {
        (note < old).then_some(note)
    });
    assert!((0..old).all(|note| hubs_of(&before, note) == hubs_of(&after, note)));
    assert_eq!(hubs_of(&after, old), ["Webhook", "shop"]);
    assert_eq!(hubs_of(&after, old + 1), ["shop"]);
}

#[test]
fn folders_come_first_however_a_tool_writes_them() {
    let folders = [
        "vault/how-to/",
        "vault/releases.",
        "vault/Whiteboard___",
        "vault/",
    ];
    let cards: Vec<_> = (0..16)
        .map(|n| page(&format!("{}{n}", folders[n % 4]), "Same", ""))
        .collect();
    let tree = tree_of(&cards, &[]);
    let names = [0, 1, 2, 3].map(|note| hubs_of(&tree, note)[0]);
    assert_eq!(names, ["How to", "Releases", "Whiteboard", "shop"]);
}

#[test]
fn no_hub_is_crowded_and_the_tree_is_shallow_whatever_the_titles() {
    let titles: [fn(usize) -> String; 4] = [
        |_| String::new(),
        |n| format!("Lesson {n}"),
        |n| format!("alpha{} beta{}", n % 7, n % 211),
        |n| format!("word{} word{}", 3000 / (n + 1), n * 7919 % 997),
    ];
    for title in titles {
        let cards: Vec<_> = (0..3000)
            .map(|n| page(&n.to_string(), &title(n), ""))
            .collect();
        let tree = tree_of(&cards, &[]);
        assert_eq!(tree.tally(|_| true)[tree.projects[0]], 3000);
        assert_eq!(tree.hubs_by_key().len(), tree.hubs.len());
        assert!(tree.hubs.iter().all(|hub| hub.children.len() <= 2 * CROWD));
        assert!((0..3000).all(|note| hubs_of(&tree, note).len() <= 8));
    }
}
