//! Links, and the five levels of relation.

use serde_json::json;

use crate::support::{Home, assert_has, column};

#[test]
fn levels_come_in_order_and_shared_files_and_tags_order_each() {
    let home = Home::new();
    home.note(
        "api/me.md",
        "Me",
        "tarefa: A-1\nficheiros: [a.rs]\netiquetas: [ci]\nligacoes: [Listed]",
        "[that](../web/my%20file.md)",
    );
    home.note("web/file.md", "File", "ficheiros: [./a.rs]", "x");
    home.note("api/a.md", "Project", "", "x");
    home.note("api/z.md", "Project and tag", "etiquetas: [CI]", "x");
    home.note("web/epic.md", "Epic", "tarefa: A-2\nepico: A-9", "x");
    home.note("web/task.md", "Task", "tarefa: A-1\nepico: A-9", "x");
    home.note("web/1.md", "Listed", "", "x");
    home.note("web/2.md", "Backlink", "", "[[me]]");
    home.note("web/my file.md", "Markdown", "", "x");
    home.note("web/other.md", "Unrelated", "etiquetas: [ci]", "x");
    let related = home.json(&["related", "Me"]);
    assert_eq!(
        column(&related, "title"),
        [
            "Listed",
            "Backlink",
            "Markdown",
            "Task",
            "Epic",
            "Project and tag",
            "Project",
            "File"
        ]
    );
    assert_eq!(
        column(&related, "relation"),
        [
            "link", "link", "link", "task", "epic", "project", "project", "file"
        ]
    );
    assert_eq!(
        column(&home.json(&["related", "Me", "--limit", "4"]), "title").len(),
        4
    );
}

#[test]
fn a_link_resolves_by_any_name_and_nearest_first() {
    let home = Home::new();
    home.note(
        "far/2026-01-01-build_cache.md",
        "Cold builds: PR #4",
        "name: the-name",
        "x",
    );
    home.note("far/twin.md", "Twin", "", "x");
    home.note("near/twin.md", "Twin", "", "x");
    for (link, target) in [
        ("cold builds: pr #4", "far/2026-01-01-build_cache.md"),
        ("The Name", "far/2026-01-01-build_cache.md"),
        ("Build cache#Why|label", "far/2026-01-01-build_cache.md"),
        ("2026-01-01-build-cache.md", "far/2026-01-01-build_cache.md"),
        ("twin", "near/twin.md"),
        ("far/twin", "far/twin.md"),
    ] {
        home.note(
            "near/from.md",
            "From",
            "projeto: alone",
            &format!("See [[{link}]]."),
        );
        assert_eq!(
            column(&home.json(&["related", "From"]), "id"),
            [target],
            "{link}"
        );
        assert_eq!(
            home.json(&["related", target])[0]["id"],
            "near/from.md",
            "{link}"
        );
    }
}

#[test]
fn each_target_is_listed_once_and_a_picture_is_none() {
    let home = Home::new();
    for name in ["Foo", "C# tips", "C", "Node.js"] {
        home.write(&format!("acme/{name}.md"), "x");
    }
    home.write(
        "acme/from.md",
        "[[Foo#^blk]] ![[Foo]] [[Foo.md]] [[C# tips#Part]] ![[pic.PNG|200]] ![[Node.js]]",
    );
    let reply = home
        .mcp()
        .call("find_related", json!({ "name": "acme/from.md" }));
    assert_has(
        &reply,
        &["acme/C# tips.md", "acme/Node.js.md"],
        &["dangling", "acme/C.md"],
    );
    assert_eq!(reply.matches("acme/Foo.md").count(), 1, "{reply}");
}
