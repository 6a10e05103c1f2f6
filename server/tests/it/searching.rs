//! What a query finds, and in what order.

use serde_json::json;

use crate::support::{Client, Home, assert_has, column};

/// A store with one note for each text, titled by its number.
pub fn store(texts: &[&str]) -> Home {
    let home = Home::new();
    texts.iter().enumerate().for_each(|(number, text)| {
        drop(home.note(
            &format!("acme/n{number}.md"),
            &format!("n{number}"),
            "",
            text,
        ))
    });
    home
}

#[test]
fn the_literal_match_of_any_odd_query_comes_first() {
    let cases = [
        ("ARENA-12", "The arena has 12 seats, arena 12."),
        (
            "--no-verify",
            "No need to verify: verify nothing, no verify.",
        ),
        (".env", "The env of the env."),
        ("20.11.1", "20.11.10 and 20, 11, 1"),
        ("acme/api#7", "acme api 7, acme/api#71"),
        ("don't", "Don is here."),
        ("NOT", "Nothing."),
        ("\"open", "Closed."),
        ("*", "A star."),
        ("C++", "C# generics, C and C."),
        ("=>", "An arrow >= a line."),
    ];
    for (query, decoy) in cases {
        let home = store(&[
            decoy,
            &format!("Some longer text that has {query} somewhere in the middle of it."),
        ]);
        assert_eq!(
            home.titles(query).first().map(String::as_str),
            Some("n1"),
            "{query}"
        );
    }
}

#[test]
fn words_are_found_across_their_forms_and_scripts() {
    let texts = [
        "Retries duplicate payments without an idempotency key",
        "parseConfigFile",
        "get_user_by_id",
        "pre-commit",
        "kubernetes ingress",
        "As migrações falharam",
        "काम पूरा हुआ",
        "कोमा",
        "הבעיה במטמון",
        "שָׁלוֹם",
        "清理构建缓存后重试 db",
        "We bought the timezone data",
        "保存文件",
    ];
    let home = store(&texts);
    let mut client = home.mcp();
    for (query, note) in [
        ("why do we get duplicate payments", 0),
        ("retry", 0),
        ("config", 1),
        ("getUserById", 2),
        ("precommit", 3),
        ("kuber", 4),
        ("kuberntes", 4),
        ("ukbernetes", 4),
        ("migração", 5),
        ("migracao", 5),
        ("falhou", 5),
        ("काम", 6),
        ("מטמון", 8),
        ("שלום", 9),
        ("缓存", 10),
        ("db", 10),
        ("buy", 11),
        ("time zone", 11),
    ] {
        assert_eq!(
            client.search(query),
            [format!("acme/n{note}.md")],
            "{query}"
        );
    }
    assert!(
        client
            .call(
                "memoria_procurar",
                json!({ "texto": "why do we get penguins" })
            )
            .starts_with("No match. Try")
    );
    assert_eq!(
        store(&["As migrac\u{327}o\u{303}es falharam"]).titles("migração"),
        ["n0"]
    );
}

#[test]
fn a_word_is_mended_only_when_nothing_matches_it() {
    assert_eq!(
        store(&["a cache", "a cachet", "a catch"]).titles("catch"),
        ["n2"]
    );
}

#[test]
fn a_reply_says_that_a_word_was_mended_or_that_there_is_no_such_project() {
    let home = Home::new();
    let mut client = home.mcp();
    client.save("Ingress", "kubernetes");
    let mut reply = |texto: &str, projeto: &str| {
        client.call(
            "memoria_procurar",
            json!({ "texto": texto, "projeto": projeto }),
        )
    };
    assert_has(
        &reply("kuberntes ingress", ""),
        &["Ingress", "No memory has \"kuberntes\""],
        &["has \"ingress"],
    );
    assert_has(
        &reply("ingress", "amce"),
        &["No match", "Check its name"],
        &[],
    );
    assert_has(
        &reply("penguins", "Acme"),
        &["No match"],
        &["Check its name"],
    );
}

#[test]
fn a_quoted_phrase_matches_exactly() {
    let home = store(&[
        "the build cache is cold",
        "cache the build",
        "build caches",
        "a warm start",
    ]);
    assert_eq!(home.titles("\"Build Cache\""), ["n0"]);
    assert_eq!(home.titles("\"cold build\""), [""; 0]);
    assert_eq!(home.titles("who said \"cold start\" was warm")[0], "n3");
}

#[test]
fn a_ticket_ranks_its_task_then_its_epic_then_mentions() {
    let home = Home::new();
    home.note("a/other.md", "Other", "tarefa: ARENA-123", "arena 12");
    home.note("a/task.md", "Task", "tarefa: ARENA-12", "Text.");
    assert_eq!(home.titles("arena-12"), ["Task"]);
    home.note(
        "a/mention.md",
        "ARENA-12 mention",
        "",
        "ARENA-12, ARENA-12.",
    );
    home.note(
        "b/epic.md",
        "Epic",
        "tarefa: ARENA-13\nepico: ARENA-1",
        "Text.",
    );
    home.note(
        "a/task.md",
        "Task",
        "tarefa: ARENA-12\nepico: ARENA-1",
        "Text.",
    );
    assert_eq!(
        home.titles("arena-12"),
        ["Task", "Epic", "ARENA-12 mention"]
    );
}

#[test]
fn titles_and_labels_count_more_than_the_text_even_among_hundreds() {
    let home = Home::new();
    (0..300).for_each(|number| {
        drop(home.note(&format!("a/{number}.md"), "Short", "", "slow database"))
    });
    home.note(
        "a/synonym.md",
        "Fixed N+1 in the user list",
        "sinonimos: [slow database]",
        "Join the tables.",
    );
    home.note(
        "a/title.md",
        "A slow database",
        "",
        "Add an index to the orders.",
    );
    let mut best = home.titles("slow database")[..2].to_vec();
    best.sort();
    assert_eq!(best, ["A slow database", "Fixed N+1 in the user list"]);
}

#[test]
fn filters_apply_before_the_cut() {
    let home = Home::new();
    (0..1200).for_each(|number| {
        drop(home.note(
            &format!("other/{number}.md"),
            "Cache cache",
            "",
            &"cache ".repeat(number % 90),
        ))
    });
    home.note(
        "mine/a.md",
        "Mine",
        "tipo: fazer\ntarefa: X-1\nepico: X-9",
        &format!("{} cache", "filler ".repeat(200)),
    );
    let mut client = home.mcp();
    for (filter, value) in [
        ("projeto", "Mine"),
        ("tipo", "do"),
        ("tarefa", "x-1"),
        ("epico", "x-9"),
    ] {
        crate::support::eventually(filter, || {
            Client::ids(&client.call(
                "memoria_procurar",
                json!({ "texto": "cache", filter: value }),
            )) == ["mine/a.md"]
        });
    }
}

#[test]
fn a_period_in_the_query_lifts_its_notes() {
    let home = Home::new();
    for (title, date) in [
        ("March", "2025-03-10"),
        ("May", "2025-05-20"),
        ("July", "2025-07-01"),
    ] {
        home.note(
            &format!("a/{date}.md"),
            &title[..1].repeat(title.len()),
            &format!("data: {date}"),
            "The deploy failed.",
        );
    }
    assert_eq!(home.titles("deploy")[0], "JJJJ");
    assert_eq!(home.titles("deploy in May 2025")[0], "MMM");
    assert_eq!(home.titles("em março de 2025"), ["MMMMM"]);
}

#[test]
fn the_current_project_wins_a_tie() {
    let mut home = Home::new();
    ["a", "b", "c"]
        .iter()
        .for_each(|project| drop(home.note(&format!("{project}/n.md"), "Same", "", "cache")));
    home.enter_repository("b", None);
    assert_eq!(
        column(&home.json(&["procurar", "cache"]), "project"),
        ["b", "a", "c"]
    );
}

#[test]
fn the_best_passage_of_a_long_note_is_shown_with_its_matches_marked() {
    let filler = "Nothing much happens in this sentence. ".repeat(2000);
    let home = store(&[&format!(
        "The lock is fine. {filler}Vacuum takes an exclusive lock on the table. {filler}"
    )]);
    let passage = &home.json(&["procurar", "exclusive locks"])[0]["passage"];
    let text = passage["text"].as_str().unwrap();
    assert!(
        text.starts_with("…Vacuum takes an exclusive lock on the table.") && text.len() < 320,
        "{text}"
    );
    let marked = passage["marks"].as_array().unwrap().iter().map(|mark| {
        &text[mark["start"].as_u64().unwrap() as usize..mark["end"].as_u64().unwrap() as usize]
    });
    assert_eq!(marked.collect::<Vec<_>>(), ["exclusive", "lock"]);
}

#[test]
fn confidence_tells_a_clear_match_from_the_best_of_a_bad_lot_in_any_store() {
    for others in [0, 1500] {
        let home = store(&["Retries duplicate payments without an idempotency key"]);
        (0..others).for_each(|number| {
            drop(home.note(
                &format!("b/{number}.md"),
                "Other",
                "",
                &format!("unrelated words w{number}"),
            ))
        });
        let confidence = |query| {
            home.json(&["procurar", query])[0]["confidence"]
                .as_f64()
                .unwrap()
        };
        assert!(confidence("why are payments duplicated on retry") > 0.9);
        assert!(confidence("export payments to a spreadsheet") < 0.45);
    }
}

#[test]
fn ten_long_hits_stay_under_six_thousand_characters() {
    let home = Home::new();
    for number in 0..12 {
        home.note(
            &format!("{}/{number}{}.md", "p".repeat(60), "n".repeat(150)),
            &"Title ".repeat(80),
            "tarefa: ARENA-12",
            &"cache text ".repeat(400),
        );
    }
    let reply = home
        .mcp()
        .call("memoria_procurar", json!({ "texto": "cache" }));
    assert_eq!(Client::ids(&reply).len(), 10);
    assert!(reply.chars().count() < 6000, "{}", reply.chars().count());
}

#[test]
fn a_query_about_something_else_is_not_mended_into_a_match() {
    assert_eq!(
        store(&["The cart badge was charged"]).titles("kubernetes helm chart"),
        [""; 0]
    );
}

#[test]
fn a_text_that_holds_a_whole_title_or_quotes_an_error_is_a_clear_match() {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "licao",
        "Login redirect loop on Safari",
        "",
        "The cookie lacked Secure.",
    );
    home.typed_note(
        "acme",
        "licao",
        "Jest in CI",
        "",
        "Reached heap limit Allocation failed - JavaScript heap out of memory. Error: use two workers.",
    );
    home.run(&["reindex"]);
    let conversation = home.conversation();
    assert_eq!(
        conversation.prompt("error: failed"),
        crate::support::hook::Answer::Silence
    );
    assert!(
        conversation
            .prompt("Users on Safari get stuck in a redirect loop after login since Tuesday")
            .context()
            .contains("cookie")
    );
    let error = "FATAL: Ineffective mark-compacts near heap limit Allocation failed - JavaScript heap out of memory";
    assert!(conversation.prompt(error).context().contains("Jest"));
}

#[test]
fn quotes_in_pasted_text_are_not_required() {
    let home = Home::new();
    home.note(
        "a/one.md",
        "One writer",
        "",
        "`database is locked (5)` means a second writer.",
    );
    home.note(
        "a/two.md",
        "Log format",
        "",
        "Each line has a level, such as error, and a msg.",
    );
    for pasted in [
        r#"{"level":"error","msg":"database is locked (5)"}"#,
        r#"level="error" msg="database is locked (5)""#,
    ] {
        assert!(
            home.titles(pasted).contains(&"One writer".to_owned()),
            "{pasted}"
        );
    }
}

#[test]
fn a_counted_period_lists_its_notes() {
    let home = Home::new();
    for days in [2, 20] {
        let then = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24 * days);
        home.write(
            &format!("a/{days}.md"),
            format!(
                "---\ntitulo: Note{days}\ndata: {}\n---\nText",
                then.strftime("%F")
            ),
        );
    }
    for recent in [
        "last 7 days",
        "2 days ago",
        "two days ago",
        "past week",
        "há 2 dias",
        "últimos 7 dias",
        "2 दिन पहले",
        "לפני 2 ימים",
    ] {
        assert_eq!(home.titles(recent), ["Note2"], "{recent}");
    }
    assert_eq!(home.titles("3 weeks ago"), ["Note20"]);
}
