use jiff::Timestamp;
use jiff::tz::TimeZone;
use memoria_core::activity::Recalls;
use memoria_shared::api::browse::{Column, List, Subject};
use memoria_shared::api::graph::{Draw, EdgeKind, Graph, Rect, Role};
use memoria_shared::kind::Kind;
use memoria_shared::note::Card;
use memoria_shared::search::Filter;
use memoria_shared::ticket::TicketKey;

use super::*;

/// Sample notes in three projects. Two notes in three have a task, and every fifth note links to
/// the note before it.
fn contents(notes: usize, seconds_apart: i64) -> Contents {
    let card = |n: usize| {
        let timestamp = 1_700_000_000 + n as i64 * seconds_apart;
        let task = (!n.is_multiple_of(3)).then_some(n / 4);
        Card {
            id: format!("{n}.md"),
            title: format!("Note {}", n * 7919 % 1009),
            kind: Kind::OF_NOTES[n % 4],
            project: ["shop", "Shop", "ops", "web"][n / 40 % 4].to_owned(),
            task: task.and_then(|task| TicketKey::new(&format!("T-{task}"))),
            epic: task.and_then(|task| TicketKey::new(&format!("E-{}", task / 10))),
            cost_usd: Some(0.5),
            date: Timestamp::from_second(timestamp).unwrap().to_string(),
            timestamp,
            ..Card::default()
        }
    };
    Contents {
        cards: (0..notes).map(card).map(compact).collect(),
        links: (1..notes).step_by(5).map(|n| (n, n - 1)).collect(),
        ..Contents::default()
    }
}

fn compact(card: Card) -> Arc<CompactCard> {
    Arc::new(CompactCard::new(card, "", &mut Default::default()))
}

fn catalog(notes: usize) -> Catalog {
    Catalog::new(contents(notes, 9000), &Catalog::default())
}

fn draw(catalog: &Catalog, request: &Draw) -> Graph {
    crate::map::draw(catalog, request, &[], &Recalls::default())
}

fn assert_nothing_overlaps(catalog: &Catalog) {
    let Layout { places, sizes, .. } = &catalog.layout;
    for one in 0..places.len() {
        for other in 0..one {
            assert!(
                places[one].distance(places[other]) > (sizes[one] + sizes[other]) / 2.0,
                "{one} covers {other}"
            );
        }
    }
}

#[test]
fn notes_arrive_and_leave_without_moving_or_covering_the_others() {
    for notes in [1, 120, 1500] {
        let before = catalog(notes);
        let mut changed = contents(notes + 3, 9000);
        changed.cards.remove(notes / 2 + 1);
        changed.links.clear();
        let after = Catalog::new(changed, &before);
        for (card, place) in after.cards.iter().zip(&after.layout.places) {
            assert!(
                before
                    .position(card.id())
                    .is_none_or(|old| before.layout.places[old] == *place),
                "{} moved",
                card.id()
            );
        }
        assert_nothing_overlaps(&after);
    }
}

#[test]
fn a_large_store_is_folded_and_every_note_can_be_reached_by_zooming() {
    // The second store is a bulk import, all dated the same second.
    for seconds_apart in [9000, 0] {
        let catalog = Catalog::new(contents(6000, seconds_apart), &Catalog::default());
        let whole = draw(&catalog, &Draw::default());
        assert!(whole.partial && whole.nodes.len() < 600);
        assert_eq!(
            whole
                .nodes
                .iter()
                .filter(|node| node.role == Role::Project)
                .map(|node| node.notes)
                .sum::<usize>(),
            6000
        );
        assert_eq!(whole.dust.iter().map(Vec::len).sum::<usize>(), 6000);
        for note in (0..6000).step_by(499) {
            let close = draw(
                &catalog,
                &Draw {
                    viewport: Some(Rect::around(catalog.layout.places[note], 250.0)),
                    ..Draw::default()
                },
            );
            assert!(
                close
                    .nodes
                    .iter()
                    .any(|node| node.id == catalog.cards[note].id())
            );
        }
    }
}

#[test]
fn focus_reaches_as_deep_as_it_is_asked() {
    let catalog = catalog(120);
    let focus = |depth| {
        draw(
            &catalog,
            &Draw {
                selected: Some(Subject::Note("11.md".into())),
                focus: Some(depth),
                ..Draw::default()
            },
        )
    };
    let ids = |graph: Graph| {
        graph
            .nodes
            .iter()
            .filter_map(|node| Some(node.subject()?.name().to_owned()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        focus(1)
            .edges
            .iter()
            .filter(|edge| edge.kind == EdgeKind::Link)
            .count(),
        1
    );
    assert_eq!(ids(focus(1)), ["10.md", "11.md", "T-2"]);
    assert_eq!(ids(focus(2)), ["8.md", "10.md", "11.md", "E-0", "T-2"]);
}

#[test]
fn each_list_of_choices_ignores_its_own_filter() {
    let filter = Filter {
        projects: vec!["SHOP".into()],
        kinds: vec![Kind::Lesson],
        ..Filter::default()
    };
    let overview = catalog(160).overview(&filter);
    assert_eq!(
        (overview.stored, overview.count, overview.cost_usd),
        (160, 20, 10.0)
    );
    assert_eq!(overview.kinds, Kind::OF_NOTES.map(|kind| (kind, 20)));
    assert_eq!(
        overview.projects,
        [("shop".into(), 20), ("ops".into(), 10), ("web".into(), 10)]
    );
}

#[test]
fn the_timeline_counts_every_note_in_whole_local_days() {
    let zone = TimeZone::posix("WET0WEST,M3.5.0/1,M10.5.0").unwrap();
    for (notes, seconds_apart) in [(1, 0), (500, 9000), (500, 900_000)] {
        let cards = contents(notes, seconds_apart).cards;
        let bars =
            timeline::timeline(&cards.iter().map(Arc::as_ref).collect::<Vec<_>>(), &zone).unwrap();
        assert_eq!(bars.iter().flat_map(|bar| bar.counts).sum::<usize>(), notes);
        assert!(bars[0].since <= cards[0].timestamp && bars.len() <= 90);
        assert!(bars.iter().all(|bar| {
            Timestamp::from_second(bar.since)
                .unwrap()
                .to_zoned_datetime(zone.clone())
                .hour()
                == 0
        }));
    }
}

#[test]
fn misdated_notes_are_left_off_the_timeline() {
    let span = |years: &[i64]| {
        let second = |year: i64| (year - 1970) * 365 * 86_400;
        let dated = |year: &i64| {
            compact(Card {
                timestamp: second(*year),
                ..Card::default()
            })
        };
        let cards: Vec<_> = years.iter().map(dated).collect();
        let cards: Vec<_> = cards.iter().map(Arc::as_ref).collect();
        let kept = timeline::without_strays(&cards, Timestamp::from_second(second(2026)).unwrap());
        [kept[0], kept[kept.len() - 1]].map(|card| card.timestamp / second(1971) + 1970)
    };
    assert_eq!(span(&[226, 2026]), [2026, 2026]);
    assert_eq!(
        span(&[226, 1970, 1970, 1970, 1970, 2024, 2026, 2062]),
        [2024, 2026]
    );
    assert_eq!(span(&[2005, 2006, 2007, 2008, 2026]), [2005, 2026]);
}

#[test]
fn pages_join_up_into_the_sorted_whole() {
    let catalog = catalog(250);
    let page = |offset| List {
        filter: Filter::default(),
        order: Column::Title,
        descending: true,
        offset,
        limit: 60,
    };
    let rows = (0..6).flat_map(|number| catalog.list(&page(number * 60), &Recalls::default()).rows);
    let mut titles: Vec<_> = catalog
        .cards
        .iter()
        .map(|card| card.title().to_owned())
        .collect();
    titles.sort_by(|one, other| other.cmp(one));
    assert_eq!(rows.map(|row| row.card.title).collect::<Vec<_>>(), titles);
}
