//! The rule files of Claude Code and Cursor.

use std::fs;
use std::path::{Path, PathBuf};

use memoria_format::document::header::Header;
use memoria_format::document::markdown::first_heading;
use memoria_format::document::values;
use memoria_format::project_name::GLOBAL;
use memoria_format::triggers::PathTrigger;
use memoria_shared::kind::Kind;
use memoria_store::files::{read_text_at, real_path};
use memoria_store::project::CurrentProject;
use memoria_store::sources::auto_memory::claude_folder;
use memoria_store::{Error, Result, Scope, Settings};

use super::record::{Reading, Record};
use super::{Store, Tool, tables};

pub(super) fn read(store: &Store, settings: &Settings, scope: &Scope) -> Result<Reading> {
    let is_users_own = claude_folder(settings).is_some_and(|folder| {
        [folder.join("rules"), folder]
            .iter()
            .any(|own| store.path.starts_with(real_path(own)))
    });
    let mut above = store.path.ancestors();
    let holder = above.find(|path| {
        [".claude", ".cursor", ".cursorrules"]
            .iter()
            .any(|name| path.ends_with(name))
    });
    let top = holder.and_then(Path::parent).unwrap_or(&store.path);
    let checkout = CurrentProject::at(top, settings, &scope.config).filter(|_| !is_users_own);
    let project = checkout
        .as_ref()
        .map_or(GLOBAL.to_owned(), |checkout| checkout.name.to_string());
    let work_tree = checkout
        .as_ref()
        .map_or(top, CurrentProject::work_tree)
        .to_owned();
    // The patterns of a subfolder's rules start from that subfolder.
    let subfolder = slashed(top.strip_prefix(&work_tree).unwrap_or(Path::new("")));

    let (mut reading, mut waiting) = (
        Reading {
            checkout,
            ..Reading::default()
        },
        vec![store.path.clone()],
    );
    while let Some(path) = waiting.pop() {
        let name = slashed(path.strip_prefix(&work_tree).unwrap_or(&path));
        let is_rule = path.ends_with(".cursorrules")
            || path
                .extension()
                .is_some_and(|end| end == "md" || end == "mdc");
        if path.is_symlink() {
            reading.skip(name, "import-skip-link");
        } else if path.is_dir() {
            let entries = fs::read_dir(&path)
                .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut entries: Vec<PathBuf> = entries.map_err(Error::io(&path))?;
            entries.sort_by(|one, other| other.cmp(one));
            waiting.extend(entries);
        } else if is_rule {
            match read_text_at(&path) {
                Ok(Some(file)) if !file.is_lossy() => reading.records.push(Record {
                    identity: name,
                    project: Some(project.clone()),
                    date: tables::modified(&path),
                    ..rule(store.tool, &path, file.text(), &subfolder)
                }),
                Ok(_) => reading.skip(name, "import-skip-unreadable"),
                Err(error) => reading.skipped.push((name, error.message())),
            }
        }
    }
    Ok(reading)
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

fn rule(tool: Tool, path: &Path, text: &str, subfolder: &str) -> Record {
    let header = Header::of(text).ok();
    let value = |key: &str| Some(header.as_ref()?.entry(&[key])?.value);
    let body = text[header.as_ref().map_or(0, |header| header.body)..].trim();
    let written = value(if tool == Tool::CursorRules {
        "globs"
    } else {
        "paths"
    });
    // A quoted text may hold several patterns too.
    let globs = values::list(written.unwrap_or_default())
        .into_iter()
        .flat_map(|item| values::items(&item));
    let globs = Vec::from_iter(globs.filter(|glob| !glob.starts_with('!')));
    let is_always = value("alwaysapply").and_then(values::flag) == Some(true)
        || globs
            .iter()
            .any(|glob| ["*", "**", "**/*"].contains(&glob.as_str()))
        || globs.is_empty() && (tool == Tool::ClaudeRules || path.ends_with(".cursorrules"));
    let trigger = |glob: &String| {
        // Claude Code drops a final `/**`, so `src/**` means a `src` at any depth.
        let glob = glob
            .strip_suffix("/**")
            .filter(|_| tool == Tool::ClaudeRules)
            .unwrap_or(glob);
        match (subfolder, glob.contains('/')) {
            ("", _) => glob.to_owned(),
            (_, true) => format!(
                "{subfolder}/{}",
                glob.trim_start_matches("./").trim_start_matches('/')
            ),
            (_, false) => format!("{subfolder}/**/{glob}"),
        }
    };
    let paths: Vec<String> = match (is_always, subfolder) {
        (true, "") => Vec::new(),
        (true, _) => vec![format!("{subfolder}/**")],
        (false, _) => globs
            .iter()
            .map(trigger)
            .filter(|glob| PathTrigger::new(glob).is_some())
            .collect(),
    };
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let title = value("description")
        .and_then(values::text)
        .or_else(|| first_heading(body));
    Record {
        // A rule that is left for the model to choose is recalled by its words, as a lesson is.
        kind: if is_always || !paths.is_empty() {
            Kind::Do
        } else {
            Kind::Lesson
        },
        title: title
            .or((!body.is_empty()).then_some(stem))
            .unwrap_or_default(),
        text: body.to_owned(),
        paths,
        ..Record::default()
    }
}
