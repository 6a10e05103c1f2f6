//! Fields on memories that Memória may not write.

use std::fs;

use serde_json::{Value, json};

use crate::support::hook::Answer::Silence;
use crate::support::{Client, Home, assert_has, eventually, files_below, write};

const MEMORY: &str = "---\nname: Shared branches\ntype: feedback\nsinonimos: [overwrite]\n---\nOthers have main checked out.\n";

fn with_memory() -> (Home, Client, String) {
    let home = Home::in_acme();
    home.auto_memory("branches.md", MEMORY);
    let mut client = home.mcp();
    let id = client.search("checked out").remove(0);
    (home, client, id)
}

fn annotate(client: &mut Client, id: &str, mut fields: Value) -> String {
    fields["id_ou_caminho"] = id.into();
    client.call("memoria_atualizar", fields)
}

#[test]
fn an_auto_memory_becomes_a_rule_and_is_not_written() {
    let (home, mut client, id) = with_memory();
    let rule =
        json!({ "tipo": "nao_fazer", "comandos": ["git push --force"], "sinonimos": ["clobber"] });
    annotate(&mut client, &id, rule);
    assert_eq!(client.search("clobber"), [id.as_str()]);
    let is_held = || {
        home.conversation()
            .run("git push -f")
            .denial()
            .contains("Others have main")
    };
    assert!(is_held());
    let originals = files_below(&home.user.join(".claude/projects"));
    assert_eq!(
        originals
            .iter()
            .map(|path| fs::read_to_string(path).unwrap())
            .collect::<Vec<_>>(),
        [MEMORY]
    );

    drop(client);
    fs::remove_dir_all(home.notes.join(".indice")).unwrap();
    assert!(is_held(), "the rule is read from its files");
    assert_eq!(home.titles("clobber"), ["Shared branches"]);
}

#[test]
fn its_rule_stays_in_its_project() {
    let (mut home, mut client, id) = with_memory();
    annotate(
        &mut client,
        &id,
        json!({ "tipo": "nao_fazer", "comandos": ["make"] }),
    );
    home.enter_repository("other", None);
    assert_eq!(home.conversation().run("make"), Silence);
}

#[test]
fn it_is_pinned_retired_and_loses_a_field_that_the_original_has() {
    let (home, mut client, id) = with_memory();
    let briefing = || home.run(&["brief"]);
    annotate(&mut client, &id, json!({ "fixada": true, "sinonimos": [] }));
    assert_has(&briefing(), &["Pinned", "Others have main"], &[]);
    assert!(client.search("overwrite").is_empty());
    annotate(&mut client, &id, json!({ "retirada": true }));
    assert_has(&briefing(), &[], &["Others have main"]);
    annotate(&mut client, &id, json!({ "retirada": false }));
    assert_has(&briefing(), &["Others have main"], &[]);
}

#[test]
fn other_fields_are_refused_by_name_and_nothing_is_kept() {
    let (home, mut client, id) = with_memory();
    for field in ["titulo", "texto", "acrescentar", "projeto"] {
        let refusal = client.refuse(
            "memoria_atualizar",
            json!({ "id_ou_caminho": id, field: "new", "fixada": true }),
        );
        assert_has(&refusal, &["read-only", &format!("so {field} cannot")], &[]);
    }
    assert!(!home.notes.join(".annotations").exists());
}

#[test]
fn a_running_server_follows_the_annotation_and_the_original() {
    let (home, mut client, id) = with_memory();
    let file = format!(".annotations/{}", id.replacen(':', "/", 1));
    home.write(&file, "---\nsinonimos: [walrus]\n---\n");
    eventually("a new annotation is read", || {
        client.search("walrus") == [id.as_str()]
    });
    home.auto_memory("branches.md", "Now about a narwhal.");
    eventually("the original is read", || {
        client.search("narwhal") == [id.as_str()]
    });
    assert_eq!(client.search("walrus"), [id.as_str()]);
    fs::remove_file(home.notes.join(file)).unwrap();
    eventually("the annotation is dropped", || {
        client.search("walrus").is_empty()
    });
}

#[test]
fn a_vault_s_page_holds_only_once_it_is_annotated_and_then_everywhere() {
    let home = Home::in_acme();
    write(
        &home.user.join("vault/db/Prod.md"),
        "---\ntipo: nao_fazer\ncomandos: [psql]\n---\nAsk the DBA first.",
    );
    home.run(&["folders", "add", home.user.join("vault").to_str().unwrap()]);
    let mut client = home.mcp();
    let id = client.search("DBA").remove(0);
    assert_eq!(home.conversation().run("psql"), Silence);
    annotate(&mut client, &id, json!({ "padroes": ["DROP TABLE"] }));
    assert_has(
        &home.conversation().run("echo 'drop table a'").denial(),
        &["Ask the DBA"],
        &[],
    );
}

#[test]
fn a_model_cannot_disarm_an_annotation_that_asks_the_user() {
    let (home, mut client, id) = with_memory();
    home.write(
        &format!(".annotations/{}", id.replacen(':', "/", 1)),
        "---\ncomandos: [make]\nconfirmar: true\n---\n",
    );
    for mut change in [
        json!({ "comandos": [] }),
        json!({ "retirada": true }),
        json!({ "padroes": ["never"] }),
    ] {
        change["id_ou_caminho"] = id.clone().into();
        assert_has(&client.refuse("memoria_atualizar", change), &[&id], &[]);
    }
}

#[test]
fn a_memory_that_claude_writes_gets_one_suggestion() {
    let (home, _client, _) = with_memory();
    let conversation = home.conversation();
    let path = home.auto_memory("new.md", "A new fact.");
    let wrote = |call: &str| {
        conversation.send("PostToolUse", json!({ "tool_name": "Write", "tool_use_id": call, "tool_input": { "file_path": path, "content": "A new fact." } }))
    };
    let hint = wrote("first").context();
    assert_has(
        &hint,
        &["memoria_atualizar", "sinonimos", "/new.md"],
        &["\n"],
    );
    assert_eq!(wrote("second"), Silence);
}

#[test]
fn annotations_follow_a_folder_s_name_and_leave_with_it() {
    let home = Home::in_acme();
    let folder = write(&home.user.join("docs/adr.md"), "Deploys go through CI.").with_file_name("");
    let add = |name: &str| home.run(&["folders", "add", folder.to_str().unwrap(), "--name", name]);
    let is_held = || home.conversation().run("rsync x y") != Silence;
    add("acme");
    annotate(
        &mut home.mcp(),
        "folder:acme/adr.md",
        json!({ "tipo": "nao_fazer", "comandos": ["rsync"] }),
    );
    home.run(&["project", "--rename", "shop"]);
    assert!(is_held());
    add("wiki");
    add("shop");
    assert!(is_held());
    home.write(
        ".annotations/folder/shop/adr.md",
        "---\ntipo: nao_fazer\ncomandos: [rsync]\nprojeto: shop\n---\n",
    );
    home.run(&["project", "--rename", "store"]);
    assert!(is_held());
    home.run(&["folders", "remove", "store"]);
    add("store");
    assert!(!is_held());
}

#[test]
fn a_rule_in_the_home_folder_s_auto_memory_holds_everywhere_and_the_reply_says_so() {
    let mut home = Home::new();
    home.auto_memory("me.md", "I use pnpm.");
    home.enter_repository("acme", None);
    let mut client = home.mcp();
    let id = client.search("pnpm").remove(0);
    let reply = annotate(
        &mut client,
        &id,
        json!({ "tipo": "nao_fazer", "comandos": ["yarn"] }),
    );
    assert_has(&reply, &["It is in global"], &[]);
    home.enter_repository("other", None);
    home.conversation().run("yarn").denial();
}

#[test]
fn a_damaged_annotation_is_reported() {
    let (home, _client, id) = with_memory();
    for text in [
        "---\ncomandos: [make]\n",
        "---\n<<<<<<< HEAD\ncomandos: [make]\n=======\ncomandos: [just]\n>>>>>>> b\n---\n",
    ] {
        home.write(&format!(".annotations/{}", id.replacen(':', "/", 1)), text);
        assert_has(
            &home.json(&["reindex"]).to_string(),
            &["branches.md", "Its annotation"],
            &[],
        );
    }
}
