//! Recall on prompts as people type them.

use std::fs;

use serde_json::{Value, json};

use crate::support::hook::Answer::Silence;
use crate::support::hook::start_hook;
use crate::support::{Home, assert_has, column};

fn with_lessons(lessons: &[(&str, &str, &str)]) -> Home {
    let home = Home::in_acme();
    for (title, fields, text) in lessons {
        home.typed_note("acme", "licao", title, fields, text);
    }
    home.run(&["reindex"]);
    home
}

/// `prompts.md` is model-written: `# Title`, the note's text, and `> ` before each prompt that
/// needs it.
#[test]
fn most_prompts_of_the_sample_get_their_note_and_few_others_get_any() {
    let (home, mut cases) = (Home::in_acme(), Vec::new());
    for block in include_str!("prompts.md").split("\n# ").skip(1) {
        let (title, rest) = block.split_once('\n').unwrap();
        let (prompts, text): (Vec<&str>, Vec<&str>) =
            rest.lines().partition(|line| line.starts_with("> "));
        let id = (title != "None")
            .then(|| home.typed_note("acme", "licao", title, "", &text.join("\n")));
        cases.extend(prompts.into_iter().map(|prompt| (&prompt[2..], id.clone())));
    }
    home.run(&["reindex"]);
    let (mut missed, mut noise) = (Vec::new(), Vec::new());
    for (prompt, needed) in &cases {
        match (needed, home.conversation().prompt(prompt)) {
            (Some(id), answer) if !format!("{answer:?}").contains(id.as_str()) => {
                missed.push(prompt)
            }
            (None, answer) if answer != Silence => noise.push(prompt),
            _ => {}
        }
    }
    assert_eq!(cases.len(), 48);
    assert!(
        missed.len() <= 6 && noise.len() <= 1,
        "missed {missed:#?}, noise {noise:#?}"
    );
}

#[test]
fn a_store_of_two_notes_answers_in_four_languages() {
    for (title, prompt, other) in [
        (
            "Stripe webhook retries duplicate orders",
            "customers are seeing duplicate orders in their account, can you look into it",
            "can you look into the build",
        ),
        (
            "Repetições do webhook duplicam encomendas",
            "os clientes estão a ver encomendas duplicadas na conta, podes ver isso",
            "podes ver o teste",
        ),
        (
            "वेबहुक दोबारा आने से डुप्लिकेट ऑर्डर बनते हैं",
            "ग्राहकों को खाते में डुप्लिकेट ऑर्डर दिख रहे हैं, ज़रा देखो",
            "ज़रा टेस्ट देखो",
        ),
        (
            "ניסיונות חוזרים יוצרים הזמנות כפולות",
            "לקוחות רואים הזמנות כפולות בחשבון, תוכל לבדוק",
            "תוכל לבדוק את הקוד",
        ),
    ] {
        let home = with_lessons(&[
            (title, "", "Stripe: idempotency."),
            ("Fonts load late", "", "Preload them."),
        ]);
        assert_has(
            &home.conversation().prompt(prompt).context(),
            &[title],
            &["Fonts"],
        );
        assert_eq!(home.conversation().prompt(other), Silence, "{other}");
    }
}

#[test]
fn a_likely_note_is_one_line_and_a_sure_one_still_brings_its_text() {
    let text = "The proxy signs traffic again, so export its root certificate first.";
    let home = with_lessons(&[(
        "Corporate proxies break TLS when fetching sources",
        "sinonimos: [zscaler]",
        text,
    )]);
    let chat = home.conversation();
    let pointer = chat
        .prompt("customer is behind zscaler and cant clone")
        .context();
    assert_has(
        &pointer,
        &["(id: acme/corporate-proxies"],
        &["root certificate"],
    );
    assert_eq!(pointer.lines().count(), 2);
    assert_has(
        &chat.prompt("corporate proxies break TLS").context(),
        &[text],
        &[],
    );
    assert_eq!(chat.prompt("zscaler again"), Silence);
}

#[test]
fn each_section_of_a_long_file_is_offered_in_its_turn() {
    let mut sections: Vec<String> = (0..42)
        .map(|n| {
            format!(
                "## Topic{n} remarks\n{}\n",
                format!("Filler{n} sentence. ").repeat(20)
            )
        })
        .collect();
    sections.insert(
        7,
        "## Thumbnails lose their orientation\nRead the EXIF tag before resizing.\n".into(),
    );
    sections.insert(
        38,
        "## Invoices round halves downward\nUse banker's arithmetic everywhere.\n".into(),
    );
    let home = with_lessons(&[("Gotchas", "", &sections.join("\n"))]);
    let chat = home.conversation();
    assert_has(
        &chat
            .prompt("uploaded thumbnails lose orientation")
            .context(),
        &["§ Thumbnails"],
        &["Invoices"],
    );
    assert_has(
        &chat
            .prompt("why do invoices round halves like that")
            .context(),
        &["§ Invoices"],
        &["Thumbnails"],
    );
    assert_eq!(chat.prompt("uploaded thumbnails lose orientation"), Silence);
}

#[test]
fn a_prompt_that_the_client_wrote_gets_silence() {
    let home = with_lessons(&[("Retries duplicate payments", "", "Use a key.")]);
    for tag in ["task-notification", "local-command-stdout", "bash-stdout"] {
        assert_eq!(
            home.conversation()
                .prompt(&format!("<{tag}>retries duplicate payments</{tag}>")),
            Silence
        );
    }
    home.conversation()
        .prompt("<div> retries duplicate payments")
        .context();
}

#[test]
fn a_newer_note_on_the_same_subject_is_named_at_the_save_and_comes_with_the_older() {
    let fields = "ficheiros: [src/pool.rs]\nsinonimos: [parallelism]";
    let home = with_lessons(&[("Default worker count is 8", fields, "Set in the pool.")]);
    let newer = json!({ "tipo": "licao", "titulo": "Concurrency lowered to 4", "texto": "Memory ran out.", "ficheiros": ["src/pool.rs"], "sinonimos": ["Parallelism"] });
    assert_has(
        &home.mcp().call("memoria_adicionar", newer),
        &["Default worker count is 8"],
        &["It has no"],
    );
    let said = home
        .conversation()
        .prompt("what is the default worker count")
        .context();
    assert_has(&said, &["count is 8", "lowered to 4", "newer"], &[]);
}

#[test]
fn a_save_says_what_it_lacks_and_names_the_auto_memory_that_it_repeats() {
    let home = Home::in_acme();
    home.auto_memory(
        "feedback_ci.md",
        "---\nname: Flaky websocket tests need a retry\n---\nThe runner drops sockets.",
    );
    home.run(&["reindex"]);
    let note = json!({ "tipo": "licao", "titulo": "Flaky websocket tests need retries", "texto": "Sockets are dropped." });
    let mut client = home.mcp();
    assert_has(
        &client.call("memoria_adicionar", note),
        &["no sinonimos and no ficheiros", "feedback_ci.md"],
        &[],
    );
    let global =
        json!({ "tipo": "fazer", "titulo": "Be brief", "texto": "Please.", "projeto": "global" });
    assert_has(
        &client.call("memoria_adicionar", global),
        &["no sinonimos"],
        &["ficheiros"],
    );
}

#[test]
fn a_ticket_is_known_by_its_number_its_address_and_its_branch() {
    let mut home = Home::new();
    home.enter_repository("shop", Some("git@example.org:acme/shop.git"));
    home.typed_note(
        "shop",
        "historico",
        "Sampling",
        "tarefa: acme/shop#203",
        "One trace in ten.",
    );
    home.run(&["reindex"]);
    for prompt in ["fix #203", "see https://example.org/acme/shop/issues/203."] {
        assert_has(
            &home.conversation().prompt(prompt).context(),
            &["One trace in ten"],
            &[],
        );
    }
    assert_eq!(home.conversation().prompt("fix #204 in 203 steps"), Silence);
    for (branch, is_its) in [
        ("feat/203-sampling", true),
        ("issue-203", true),
        ("node-203", false),
    ] {
        home.git(&["checkout", "-b", branch]);
        assert_eq!(
            home.run(&["brief"]).contains("One trace in ten"),
            is_its,
            "{branch}"
        );
    }
}

#[test]
fn a_bare_number_is_another_task_in_each_project_and_an_epic_has_one_spelling() {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "historico",
        "Login",
        "tarefa: '#12'\nepico: Auth\ncusto_usd: 2",
        "a",
    );
    home.typed_note(
        "acme",
        "historico",
        "Logout",
        "tarefa: '#13'\nepico: auth",
        "b",
    );
    let other = home.typed_note(
        "other",
        "historico",
        "Invoices",
        "tarefa: '#12'\ncusto_usd: 5",
        "c",
    );
    assert_eq!(home.json(&["show", &other])["epic"], Value::Null);
    assert_eq!(home.json(&["related", &other]), json!([]));
    assert_eq!(
        column(&home.json(&["procurar", "--epico=AUTH"]), "title"),
        ["Login", "Logout"]
    );
    assert_has(
        &home.conversation().prompt("finish #12").context(),
        &["Login"],
        &["Invoices"],
    );
    let window = home.window("--browser");
    let overview = |filter: Value| -> Value {
        serde_json::from_str(&window.call("overview", &json!({ "filter": filter })).1).unwrap()
    };
    assert_eq!(overview(json!({}))["epics"].as_array().unwrap().len(), 1);
    assert_eq!(overview(json!({}))["tasks"].as_array().unwrap().len(), 3);
    assert_eq!(overview(json!({ "task": "other#12" }))["cost_usd"], 5.0);
}

#[test]
fn a_correction_earns_the_suggestion_to_save() {
    let home = Home::in_acme();
    fs::create_dir(&home.notes).unwrap();
    for prompt in [
        "No, never do that again",
        "não, nunca faças isso",
        "ऐसा मत करो",
        "אל תעשה את זה",
    ] {
        assert_has(
            &home.conversation().prompt(prompt).context(),
            &["correcting you", "memoria_adicionar"],
            &[],
        );
    }
    assert_eq!(home.conversation().prompt("no tests fail now"), Silence);
}

#[test]
fn the_user_sees_one_line_in_their_language_unless_that_is_off() {
    let mut home = with_lessons(&[("Retries duplicate payments", "", "Use a key.")]);
    let shown = |home: &Home, session: &str| {
        let event = json!({ "hook_event_name": "UserPromptSubmit", "session_id": session, "prompt": "retries duplicate payments" });
        let output = start_hook(home.command(&["hook"]), event.to_string())
            .wait_with_output()
            .unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(answer["hookSpecificOutput"].is_object());
        answer["systemMessage"].clone()
    };
    assert_eq!(
        shown(&home, "1"),
        "Memória recalled: Retries duplicate payments"
    );
    home.set("MEMORIA_LANG", "pt");
    assert_eq!(
        shown(&home, "2"),
        "O Memória recordou: Retries duplicate payments"
    );
    home.write("config.json", r#"{ "hooks": { "notices": false } }"#);
    assert_eq!(shown(&home, "3"), Value::Null);
}

#[test]
fn explain_says_what_the_hook_would_and_why_the_others_were_left_out() {
    let home = with_lessons(&[
        ("Retries duplicate payments", "", "Use a key."),
        ("Refund window", "", "Payments can be refunded for a month."),
        (
            "Old retries duplicate payments",
            "retirada: true",
            "No more.",
        ),
    ]);
    home.typed_note(
        "other",
        "licao",
        "Payments duplicate elsewhere",
        "",
        "Also here.",
    );
    home.typed_note(
        "acme",
        "nao_fazer",
        "Never force",
        "comandos: [git push --force]\ncaminhos: [db/**]",
        "No.",
    );
    let explained = home.json(&["explain", "retries duplicate payments"]);
    assert_eq!(
        column(&explained["memories"], "outcome"),
        ["offered", "weak", "other-project", "retired"]
    );
    assert_eq!(
        explained["text"],
        home.conversation()
            .prompt("retries duplicate payments")
            .context()
    );
    assert!(explained["memories"][0]["score"].as_f64() > explained["threshold"].as_f64());
    for _ in 0..2 {
        assert_has(
            &home.run(&["explain", "--command", "git push -f"]),
            &["would hold this back", "(git push --force)"],
            &[],
        );
    }
    assert_eq!(
        home.json(&["explain", "--path", "db/1.sql"])["answer"],
        "holds"
    );
    assert_has(
        &home.run(&["explain", "--command", "git push"]),
        &["say nothing", "no trigger"],
        &[],
    );
}
