//! Whatever a tool, a route or a command is given, it reads and changes nothing outside its
//! folders.

use std::fs;
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use crate::support::{Home, files_below, write};

const SECRET: &str = "quetzal";

/// A home with a file beside it, links to that file from within, and the ways to spell a path to
/// it.
fn home_with_a_neighbour() -> (Home, Vec<String>) {
    let home = Home::new();
    let outside = write(
        &home.user.join("outside/diary.md"),
        format!("# Diary\n\n{SECRET}\n"),
    );
    for folder in ["acme", "_journal/projects"] {
        home.note(&format!("{folder}/x.md"), "x", "", "text");
    }
    #[cfg(unix)] // Wine makes no symbolic links.
    for (link, target) in [
        ("acme/link.md", &*outside),
        ("_journal/projects/link.md", &*outside),
        ("door", outside.parent().unwrap()),
        ("_journal/door", outside.parent().unwrap()),
    ] {
        std::os::unix::fs::symlink(target, home.notes.join(link)).unwrap();
    }
    let paths = [
        outside.to_str().unwrap(),
        "../outside",
        "../outside/diary.md",
        "../../outside/diary.md",
        "..\\..\\outside\\diary.md",
        "journal:../../outside/diary.md",
        "~/outside/diary.md",
        "door",
        "door/diary.md",
        "acme/link.md",
        "projects/link.md",
    ];
    (home, paths.map(str::to_owned).into())
}

fn all_outside(home: &Home) -> Vec<(Vec<u8>, PathBuf)> {
    let files = files_below(home.user.parent().unwrap())
        .into_iter()
        .filter(|path| !path.starts_with(&home.notes));
    files.map(|path| (fs::read(&path).unwrap(), path)).collect()
}

#[test]
fn no_parameter_of_any_tool_leads_outside() {
    let (home, paths) = home_with_a_neighbour();
    let (before, mut client, mut accepted) = (all_outside(&home), home.mcp(), 0);
    let tools = client.request("tools/list", json!({})).unwrap()["result"]["tools"].take();
    for tool in tools.as_array().unwrap() {
        let (name, schema) = (tool["name"].as_str().unwrap(), &tool["inputSchema"]);
        let required = schema["required"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        let plain = |name: &str| match name {
            "tipo" => "licao",
            "id_ou_caminho" => "acme/x.md",
            _ => "x",
        };
        let arguments: Map<_, _> = required
            .map(|name| (name.to_owned(), plain(name).into()))
            .collect();
        let parameters = schema["properties"].as_object().unwrap().iter();
        for (parameter, _) in
            parameters.filter(|(_, it)| it["type"] == "string" || it["type"] == "array")
        {
            for path in &paths {
                let mut arguments = arguments.clone();
                arguments.insert(parameter.clone(), path.as_str().into());
                let reply = client.try_call(name, arguments.into()).unwrap();
                accepted += usize::from(reply.is_ok());
                assert!(
                    !format!("{reply:?}").contains(SECRET),
                    "{name}({parameter}: {path})"
                );
            }
            assert_eq!(all_outside(&home), before, "{name}({parameter})");
        }
    }
    assert!(accepted > 100 && client.search(SECRET).is_empty());
}

#[test]
fn no_route_and_no_command_leads_outside() {
    let (home, paths) = home_with_a_neighbour();
    let (before, window) = (all_outside(&home), home.window("--browser"));
    for path in &paths {
        let request = json!({ "id": path, "changes": { "append": "x" } });
        for route in ["open", "history", "save", "delete", "restore"] {
            let (status, reply) = window.call(route, &request);
            assert!(
                (status != 200 || reply == "null") && !reply.contains(SECRET),
                "{route} {path}: {reply}"
            );
        }
        let address = format!("GET /{}", path.replace(' ', "%20").replace('ã', "%C3%A3"));
        assert!(
            !window
                .send(&address, &[format!("Host: {}", window.host)], "")
                .1
                .contains(SECRET)
        );
        for command in [
            &["show"][..],
            &["forget"],
            &["forget", "--purge"],
            &["restore"],
        ] {
            assert!(!home.refuse(&[command, &[path]].concat()).contains(SECRET));
        }
        assert_eq!(all_outside(&home), before, "{path}");
    }
}
