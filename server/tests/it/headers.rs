//! Headers and titles as people and Obsidian write them, and what an edit leaves of them.

use std::fs;

use serde_json::{Value, json};

use crate::hand_edits::problems;
use crate::support::{Home, assert_has, column};

#[test]
fn headers_are_read_as_they_were_meant() {
    let home = Home::new();
    for (line, key, expected) in [
        ("titulo: Fix: cache", "title", json!("Fix: cache")),
        ("titulo: PR #12", "title", json!("PR #12")),
        ("titulo: \"Slow\" builds", "title", json!("\"Slow\" builds")),
        (
            "titulo: >\n  Folded\n  title",
            "title",
            json!("Folded title"),
        ),
        (
            "description: see issue #4",
            "description",
            json!("see issue #4"),
        ),
        ("tipo: fazer # always", "kind", json!("fazer")),
        ("Tipo: Lição", "kind", json!("licao")),
        ("type: Don't", "kind", json!("nao_fazer")),
        ("tarefa: abc-1 # the first", "task", json!("ABC-1")),
        ("tarefa: acme/api#7", "task", json!("acme/api#7")),
        ("épico: abc-2 # big", "epic", json!("ABC-2")),
        (
            "url: https://x.example/a#b # see",
            "url",
            json!("https://x.example/a#b"),
        ),
        ("etiquetas: ci, cache # two", "tags", json!(["ci", "cache"])),
        (
            "etiquetas: [don't, 'a, b', c#]",
            "tags",
            json!(["don't", "a, b", "c#"]),
        ),
        ("tags: #ci #cache", "tags", json!(["ci", "cache"])),
        (
            "etiquetas:\n  - ci # one\n\n  # gone\n  - 'x: y'",
            "tags",
            json!(["ci", "x: y"]),
        ),
        (
            "caminhos: src/*.{rs,sql}, docs/**",
            "paths",
            json!(["src/*.{rs,sql}", "docs/**"]),
        ),
        ("ligacoes: [[Other]]", "links", json!(["Other"])),
        (
            "ligacoes: [[One, two]], [[PR #3|that]]",
            "links",
            json!(["One, two", "PR #3"]),
        ),
        (
            "data: 2026-10-16",
            "date",
            json!("2026-10-16T00:00:00+00:00"),
        ),
        (
            "data: 2026-10-16 13:25",
            "date",
            json!("2026-10-16T13:25:00+00:00"),
        ),
        ("custo_usd: 1,25", "cost_usd", json!(1.25)),
        ("titulo: \"Two\nlines\"", "title", json!("Two lines")),
        ("titulo:\ntitle: Real", "title", json!("Real")),
        (
            "date: ''\ncreated: 2020-01-01",
            "date",
            json!("2020-01-01T00:00:00+00:00"),
        ),
        (
            "project: \"[[Projects/web|The site]]\"",
            "project",
            json!("web"),
        ),
        ("project:\n  - web", "project", json!("web")),
        ("type:\n- lesson", "kind", json!("licao")),
        ("task: \"[[ARENA-12]]\"", "task", json!("ARENA-12")),
        ("task: [[acme/api#7]]", "task", json!("acme/api#7")),
        ("task: [ARENA-12] # one", "task", json!("ARENA-12")),
        ("task: #12", "task", json!("#12")),
        (
            "epico: \"[ARENA-1](https://j.example/1)\"",
            "epic",
            json!("ARENA-1"),
        ),
        (
            "epico: [Q3] Checkout, again",
            "epic",
            json!("[Q3] Checkout, again"),
        ),
        (
            "url: \"[Ticket](https://j.example/1)\"",
            "url",
            json!("https://j.example/1"),
        ),
        (
            "url: https://gitlab.example/acme/web/api/-/issues/12#note_1",
            "task",
            json!("acme/web/api#12"),
        ),
        (
            "url: https://linear.app/acme/issue/ENG-123/fix-it",
            "task",
            json!("ENG-123"),
        ),
        (
            "tags:\n  - #ci\n  #- old\n  - \"#cache\" # why",
            "tags",
            json!(["ci", "cache"]),
        ),
        (
            "tags: ci, #cache, #db #web # a comment",
            "tags",
            json!(["ci", "cache", "db", "web"]),
        ),
        ("tags: [#ci] #why", "tags", json!(["ci"])),
        (
            "tags: [\nci, #why\ncache\n]",
            "tags",
            json!(["ci", "cache"]),
        ),
        ("comandos: git push #why", "commands", json!(["git push"])),
        ("ligacoes: [[A]] [[B|b]]", "links", json!(["A", "B"])),
        ("ligacoes: \"[[A]], [[B]]\"", "links", json!(["A", "B"])),
        (
            "date: \"[[2026-10-16]]\"",
            "date",
            json!("2026-10-16T00:00:00+00:00"),
        ),
        (
            "date: Friday, October 16th 2026, 1:25:33 pm",
            "date",
            json!("2026-10-16T13:25:33+00:00"),
        ),
        (
            "date: Fri Oct 16 13:25:33 2026 +0100",
            "date",
            json!("2026-10-16T13:25:33+01:00"),
        ),
        (
            "date: Fri, 16 Oct 2026 13:25:33 GMT-05:00",
            "date",
            json!("2026-10-16T13:25:33-05:00"),
        ),
        (
            "data: 16 de outubro de 2026",
            "date",
            json!("2026-10-16T00:00:00+00:00"),
        ),
        (
            "data: 16 באוקטובר 2026",
            "date",
            json!("2026-10-16T00:00:00+00:00"),
        ),
        ("retirada: Yes", "retired", json!(true)),
    ] {
        home.write("acme/n.md", format!("---\n{line}\n---\nText\n"));
        assert_eq!(home.json(&["show", "acme/n.md"])[key], expected, "{line}");
        assert_eq!(problems(&home), "", "{line}");
    }
}

#[test]
fn ambiguous_values_are_reported_and_not_guessed() {
    let home = Home::new();
    home.write(
        "acme/2026-05-06-n.md",
        "---\ndata: 03/04/2026\ncusto_usd: 1,250\ntipo: idea\n---\nText\n",
    );
    let note = home.json(&["show", "n"]);
    assert_eq!(
        (&note["date"], &note["cost_usd"]),
        (&json!("2026-05-06T00:00:00+00:00"), &Value::Null)
    );
    let problems = problems(&home);
    for cause in [
        "\"03/04/2026\" is ambiguous",
        "\"1,250\" is not clearly one amount",
        "tipo: \"idea\" was not understood",
    ] {
        assert!(problems.contains(cause), "{problems}");
    }
}

#[test]
fn a_file_with_no_header_is_a_note_and_keeps_its_date_when_edited() {
    let home = Home::new();
    home.write("acme/2026-02-03-plain.md", "Just words.\n");
    let headed = home.write(
        "acme/deep/other.md",
        "```\n# not this\n```\n\n# The `real` title\n\nWords.\n",
    );
    fs::File::options()
        .write(true)
        .open(headed)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(86_400))
        .unwrap();
    home.mcp().call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "The real title", "etiquetas": "ci" }),
    );
    let hits = home.json(&["procurar"]);
    assert_eq!(column(&hits, "title"), ["plain", "The real title"]);
    assert_eq!(column(&hits, "project"), ["acme", "acme"]);
    assert_eq!(
        column(&hits, "date"),
        ["2026-02-03T00:00:00+00:00", "1970-01-02T00:00:00+00:00"]
    );
}

#[test]
fn an_edit_changes_only_its_own_line() {
    let home = Home::new();
    let mut client = home.mcp();
    for tags in [
        "etiquetas: [ci, old] # why",
        "Tags:\n  - 'ci' # why\n  # aside\n  - old",
    ] {
        let before = format!(
            "---\n# A comment\ntitulo:   T\nmine: {{a: 1}}\nnested:\n  etiquetas: [x]\n{tags}\n\ndata: 2026-01-01\n---\nText  \n\n"
        );
        home.write("acme/n.md", &before);
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": "acme/n.md", "titulo": "T", "etiquetas": ["ci", "new"] }),
        );
        assert_eq!(home.read("acme/n.md"), before.replace("old", "new"));
    }
}

#[test]
fn an_edit_keeps_a_title_that_was_a_heading_and_a_date_that_was_not_understood() {
    let home = Home::new();
    home.write(
        "acme/git.conflicts.md",
        "---\ndata: 03/04/2026\n---\n# Deploy steps\n",
    );
    home.mcp().call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "Deploy steps", "texto": "Tag it." }),
    );
    assert_eq!(
        home.read("acme/git.conflicts.md"),
        "---\ndata: 03/04/2026\ntitulo: Deploy steps\n---\nTag it.\n"
    );
}

#[test]
fn a_line_that_is_no_field_is_reported_and_outlives_an_edit() {
    let home = Home::new();
    let mut client = home.mcp();
    for (field, remark) in [
        ("tarefa: A-1", "Some remark I typed here"),
        ("tarefa: A-1", "- a remark\n  that goes on"),
        ("tarefa: [A-1]", "A remark"),
        ("tarefa:", "A remark"),
        ("tarefa: 'A-1", "A remark"),
    ] {
        let file = |field| {
            format!(
                "---\npinned: true\n{remark}\n{field}\n{remark}\ndata: '2026-01-05'\n---\nText\n"
            )
        };
        home.write("acme/n.md", file(field));
        assert_eq!(home.json(&["show", "acme/n.md"])["pinned"], true);
        assert_has(
            &problems(&home),
            &[remark.lines().next().unwrap(), "is no field"],
            &[],
        );
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": "acme/n.md", "tarefa": "A-2" }),
        );
        assert_eq!(home.read("acme/n.md"), file("tarefa: A-2"));
    }
}

#[test]
fn prose_between_two_rules_is_text() {
    let home = Home::new();
    home.write(
        "acme/n.md",
        "---\nNote: this is important\n\nLong paragraph about okapi.\n\n---\nrest",
    );
    assert_eq!(
        (home.titles("okapi"), problems(&home)),
        (vec!["n".to_owned()], String::new())
    );
}

#[test]
fn a_private_project_is_private_however_the_header_names_it() {
    let mut home = Home::new();
    home.enter_repository("secret", None);
    home.run(&["project", "--private"]);
    home.folder = home.user.clone();
    let values = [
        " \"[[secret]]\"",
        " [[Work/secret.md|It]]",
        " '[[secret#Aims]]'",
        "\n  - secret",
        " [secret]",
        "\nprojecto: secret",
    ];
    for (number, value) in values.iter().enumerate() {
        home.write(
            &format!("acme/{number}.md"),
            format!("---\nprojeto:{value}\n---\nwalrus\n"),
        );
    }
    home.write("acme/open.md", "walrus");
    assert_eq!(home.titles("walrus").len(), values.len() + 1);
    assert_eq!(home.mcp().search("walrus"), ["acme/open.md"]);
}

#[test]
fn of_several_tickets_the_first_is_read_and_the_rest_reported() {
    let home = Home::new();
    home.write(
        "acme/n.md",
        "---\ntarefa: ARENA-12, ARENA-13\nepico: [A-1, A-2]\ndata: 16 Oct 2026 13:25 IST\n---\nText\n",
    );
    let note = home.json(&["show", "n"]);
    assert_eq!(
        (&note["task"], &note["epic"]),
        (&json!("ARENA-12"), &json!("A-1"))
    );
    assert_has(
        &problems(&home),
        &[
            "only \"ARENA-12\"",
            "only \"A-1\"",
            "IST\" was not understood",
        ],
        &[],
    );
}

#[test]
fn items_that_stay_in_a_list_keep_their_spelling_and_comments() {
    let home = Home::new();
    let mut client = home.mcp();
    for (key, before, after) in [
        (
            "ligacoes",
            "\n  - \"[[a|the a]]\"\n  - \"[[b]]\"",
            "\n  - \"[[a|the a]]\"\n  - \"[[b]]\"\n  - '[[c]]'",
        ),
        (
            "ligacoes",
            " [[a|the a]] [[b]] # why",
            " ['[[a|the a]]', '[[b]]', '[[c]]'] # why",
        ),
        ("etiquetas", "\n- #a\n- \"#b\"", "\n- #a\n- \"#b\"\n- c"),
        ("etiquetas", " a, #old # why", " [a, b, c] # why"),
        (
            "etiquetas",
            " [ # top\n  a, # why a\n  # aside\n  b\n]",
            "\n  # top\n  - a # why a\n  # aside\n  - b\n  - c",
        ),
    ] {
        let file = |value| format!("---\n{key}:{value}\ndata: 2026-01-05\n---\nText\n");
        home.write("acme/n.md", file(before));
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": "acme/n.md", key: ["a", "b", "c"] }),
        );
        assert_eq!(home.read("acme/n.md"), file(after));
    }
}

#[test]
fn a_subheading_is_no_title() {
    let home = Home::new();
    for (text, title) in [
        ("Intro\n\n## Steps\n", "Kafka retries"),
        ("A thought\n---\nmore", "Kafka retries"),
        ("Some thoughts\nabout things\n-----\nmore", "Kafka retries"),
        (
            &format!("{}\n\n# Appendix\n", "Words. ".repeat(400)),
            "Kafka retries",
        ),
        ("#kafka\n\n# Backoff\n", "Backoff"),
        ("<!-- draft -->\n\n## Backoff\n", "Backoff"),
        ("Backoff\n-------\n", "Backoff"),
    ] {
        home.write("acme/Kafka retries.md", text);
        assert_eq!(
            home.json(&["show", "acme/Kafka retries.md"])["title"],
            title,
            "{text}"
        );
    }
}
