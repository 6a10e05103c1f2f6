//! Claude Code's own memory folders.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::{Client, Home, assert_has, column, files_below, write};

fn folder_of(claude: &Path, project: &Path) -> PathBuf {
    claude.join("projects").join(
        project
            .to_str()
            .unwrap()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-"),
    )
}

/// Gives the project at `relative`, below the user's home, one memory called `name`.
fn remember(home: &Home, relative: &str, name: &str) -> PathBuf {
    let project: PathBuf = home.user.join(relative).components().collect();
    let path = folder_of(&home.user.join(".claude"), &project).join(format!("memory/{name}.md"));
    write(
        &path,
        format!("---\nname: {name}\ndescription: About {name}\ntype: project\n---\nA walrus fact."),
    )
}

fn record_opened(home: &Home, projects: &[&str]) {
    let projects: serde_json::Map<_, _> = projects
        .iter()
        .map(|path| (home.user.join(path).display().to_string(), json!({})))
        .collect();
    write(
        &home.user.join(".claude.json"),
        json!({ "projects": projects }).to_string(),
    );
}

/// The names that `list_memories` gives.
fn listed(home: &Home) -> Vec<String> {
    let ids = Client::ids(&home.mcp().ask("list_memories"));
    ids.iter()
        .map(|id| {
            id.rsplit('/')
                .next()
                .unwrap()
                .trim_end_matches(".md")
                .to_owned()
        })
        .collect()
}

#[test]
fn headers_of_every_shape_and_links_by_name_or_stem() {
    let home = Home::new();
    let folder = folder_of(&home.user.join(".claude"), &home.user).join("memory");
    let files = [
        ("MEMORY.md", "- [Role](user_role.md) contents"),
        (
            "user_role.md",
            "---\nname: Staff engineer\ndescription: Knows Go: see issue #4\ntype: user\n---\n[[no-mocks]] [[small_prs]] [[gone]]",
        ),
        (
            "testing.md",
            "---\r\nname: no-mocks\r\ndescription: \"Real databases\"\r\nmetadata:\r\n  node_type: memory\r\n  type: feedback\r\n---\r\n[[user-role.md]]",
        ),
        (
            "small-prs.md",
            "---\nname: Small changes\ntype: feedback\n---\nOne each.",
        ),
        ("reference_dashboards.md", "# Dashboards\nNo header."),
    ];
    files
        .iter()
        .for_each(|(name, text)| drop(write(&folder.join(name), text)));
    let mut client = home.mcp();
    assert_has(
        &client.ask("list_memories"),
        &[
            "Knows Go: see issue #4",
            "no-mocks [feedback",
            "Dashboards [reference",
        ],
        &["MEMORY"],
    );
    assert_has(
        &client.call("list_memories", json!({ "type": "feedback" })),
        &["Real databases", "Small changes"],
        &["Staff"],
    );
    assert_has(
        &client.refuse("list_memories", json!({ "type": "licao" })),
        &["user, feedback"],
        &[],
    );
    let related = client.call("find_related", json!({ "name": "user_role" }));
    let (outgoing, incoming) = related.split_once("Linked from").unwrap();
    assert_has(
        outgoing,
        &["testing.md", "small-prs.md", "[[gone]] (dangling"],
        &[],
    );
    assert_has(incoming, &["testing.md"], &["small-prs", "MEMORY"]);
    assert_has(
        &client.call("search_memory", json!({ "query": "contents" })),
        &["No match"],
        &[],
    );
    client.refuse(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "no-mocks", "acrescentar": "x" }),
    );
    assert_eq!(files_below(&home.user.join(".claude")).len(), files.len());
    assert!(
        files
            .iter()
            .all(|(name, text)| fs::read_to_string(folder.join(name)).unwrap() == *text)
    );
}

#[test]
fn a_model_sees_its_project_the_home_folder_and_a_project_that_it_names() {
    let mut home = Home::new();
    home.enter_repository("code/my_shop.v2", None);
    let other = [
        ("code/my_shop.v2", "own"),
        ("", "personal"),
        ("code/blog", "other"),
    ]
    .map(|(path, name)| remember(&home, path, name))[2]
        .clone();
    record_opened(&home, &["code/blog"]);
    home.git(&["worktree", "add", "../tree"]);
    for folder in ["code/my_shop.v2/src", "code/tree"] {
        home.folder = home.user.join(folder);
        fs::create_dir_all(&home.folder).unwrap();
        assert_eq!(listed(&home), ["own", "personal"], "{folder}");
    }
    assert_eq!(home.titles("walrus").len(), 3);
    let mut client = home.mcp();
    let named = Client::ids(&client.call(
        "memoria_procurar",
        json!({ "texto": "walrus", "projeto": "Blog" }),
    ));
    assert!(
        named.len() == 1 && named[0].ends_with("/other.md"),
        "{named:?}"
    );
    assert_has(
        &client.call("get_memory", json!({ "name": named[0] })),
        &["other [project · blog"],
        &[],
    );
    assert_eq!(client.search("walrus").len(), 2);
    assert_has(
        &client.call("reflect", json!({ "topic": "walrus" })),
        &["my_shop.v2"],
        &["other"],
    );
    for name in ["other", other.to_str().unwrap()] {
        client.refuse("get_memory", json!({ "name": name }));
        client.refuse("find_related", json!({ "name": name }));
    }
}

#[test]
fn with_none_of_its_own_it_uses_the_only_folder_and_never_guesses_among_several() {
    let mut home = Home::new();
    home.enter_repository("code/shop", None);
    assert_has(&home.mcp().ask("list_memories"), &["no memories"], &[]);
    write(
        &folder_of(&home.user.join(".claude"), &home.folder).join("memory/MEMORY.md"),
        "",
    );
    remember(&home, "code/blog", "only");
    record_opened(&home, &["code/blog", "code/wiki"]);
    let mut client = home.mcp();
    assert_eq!(listed(&home), ["only"]);
    assert_has(
        &client.call("search_memory", json!({ "query": "walrus" })),
        &["only.md"],
        &[],
    );
    assert_has(
        &client.call("get_memory", json!({ "name": "only" })),
        &["walrus"],
        &[],
    );
    assert_has(
        &client.call("find_related", json!({ "name": "only" })),
        &["Links to: none"],
        &[],
    );
    assert_eq!(client.search("walrus"), [""; 0]);

    remember(&home, "code/wiki", "second");
    for reply in [
        client.ask("list_memories"),
        client.call("search_memory", json!({ "query": "walrus" })),
        client.refuse("get_memory", json!({ "name": "only" })),
        client.refuse("find_related", json!({ "name": "only" })),
    ] {
        assert_has(&reply, &["blog, wiki"], &["walrus", "id: "]);
    }
}

#[test]
fn settings_and_variables_replace_the_choice() {
    let mut home = Home::new();
    home.folder = home.user.join("plain folder");
    write(
        &home.folder.join(".claude/settings.json"),
        r#"{"autoMemoryDirectory": "~/planted"}"#,
    );
    for name in ["planted", "shared", "chosen"] {
        write(&home.user.join(format!("{name}/{name}.md")), "walrus");
    }
    remember(&home, "plain folder", "standard");
    assert_eq!(listed(&home), ["standard"]);

    write(
        &folder_of(&home.user.join("config"), &home.folder).join("memory/moved.md"),
        "walrus",
    );
    home.set("CLAUDE_CONFIG_DIR", home.user.join("config"));
    assert_eq!(listed(&home), ["moved"]);

    write(
        &home.user.join("config/settings.json"),
        r#"{"autoMemoryDirectory": "~/shared"}"#,
    );
    assert_eq!(listed(&home), ["shared"]);

    home.set("CLAUDE_MEMORY_DIR", home.user.join("chosen"));
    assert_eq!(listed(&home), ["chosen"]);
    home.folder = home.user.clone();
    assert_has(
        &home
            .mcp()
            .call("memoria_procurar", json!({ "projeto": "plain folder" })),
        &["No match"],
        &[],
    );
    assert_eq!(home.titles("walrus").len(), 3);
}

#[test]
fn people_see_each_folder_under_its_real_name() {
    let mut home = Home::new();
    home.enter_repository("code/tied", None);
    home.run(&["project", "Renamed"]);
    home.folder = home.user.clone();
    for path in [
        "",
        "code/tied",
        "code/my_app.v2",
        "code/from transcript",
        "code/unknown",
    ] {
        remember(&home, path, "fact");
    }
    record_opened(&home, &["code/my_app.v2"]);
    let launched = home.user.join("code/from transcript");
    let folder = |path: &Path| folder_of(&home.user.join(".claude"), path);
    write(
        &folder(&launched).join("1.jsonl"),
        format!("{{\"type\":\"summary\"}}\n{}\n", json!({ "cwd": launched })),
    );
    let mut projects = column(&home.json(&["procurar", "walrus"]), "project");
    projects.sort();
    let unknown = folder(&home.user.join("code/unknown"));
    let unknown = memoria_store::sources::auto_memory::id::folded(
        unknown.file_name().unwrap().to_str().unwrap(),
    );
    let mut names = [&unknown, "Renamed", "from transcript", "home", "my_app.v2"];
    names.sort_unstable();
    assert_eq!(projects, names);
}

#[test]
fn a_private_projects_folder_is_seen_only_from_inside_it() {
    let mut home = Home::new();
    home.enter_repository("code/merger", None);
    let path = remember(&home, "code/merger", "bid");
    remember(&home, "old/merger", "earlier");
    home.run(&["project", "--private"]);
    let id = home.mcp().search("walrus").remove(0);
    home.enter_repository("code/shop", None);
    for chosen in [Path::new(""), path.parent().unwrap()] {
        home.set("CLAUDE_MEMORY_DIR", chosen);
        let mut client = home.mcp();
        let replies = [
            client.ask("list_memories"),
            client.call("search_memory", json!({ "query": "walrus" })),
            client.call("memoria_procurar", json!({ "projeto": "merger" })),
        ];
        assert_has(&replies.concat(), &[], &["bid", "merger", "earlier"]);
        client.refuse("get_memory", json!({ "name": id }));
    }
}
