//! Turning records into notes, each only once.

use foldhash::{HashMap, HashSet};
use memoria_format::document::edit::{Value, set_body, set_field};
use memoria_format::document::header::Header;
use memoria_format::document::{Field, IMPORTED, dates, values};
use memoria_format::file_names::slug;
use memoria_format::limits;
use memoria_format::project_name::{INBOX, ProjectName, project_key};
use memoria_format::redact::{Masker, Redacted, excerpt};
use memoria_format::text_file::TextFile;
use memoria_format::util::hash;
use memoria_index::Freshness;
use memoria_shared::messages::Message;
use memoria_store::files::{Writer, lock_folder, read_text};
use memoria_store::project::spelled_as_in;
use memoria_store::root::{Editing, Root};
use memoria_store::walk::walk;
use memoria_store::{Error, Result, Scope};
use rayon::prelude::*;

use super::record::{Reading, Record};
use super::{Options, Report, Tool};
use crate::Memory;

/// How many notes are written under one lock. Other writers get their turn in between.
const AT_ONCE: usize = 2000;
/// A title that is taken from a note's text is cut to this many characters.
const TAKEN_TITLE: usize = 100;

struct NewNote {
    project: String,
    stem: String,
    file: TextFile,
    secrets: usize,
}

pub(super) fn save(
    memory: &Memory,
    scope: &Scope,
    tool: Tool,
    Reading {
        records,
        skipped,
        checkout,
    }: Reading,
    fallback: Option<ProjectName>,
    options: &Options,
) -> Result<Report> {
    let settings = memory.settings();
    // Two imports at once would each find the other's notes missing.
    let _lock = (!options.is_dry_run)
        .then(|| lock_folder(&settings.cache_folder().join("import")))
        .transpose()?;
    let mut report = Report {
        skipped,
        ..Report::default()
    };
    let records = only_new(records, tool, imported_before(scope)?, &mut report);
    let fallback = fallback.map_or_else(|| ProjectName::new(INBOX), Ok)?;
    let (mut projects, mut spellings) = (HashMap::default(), HashMap::default());
    for (record, _) in &records {
        projects.entry(record.project.clone()).or_insert_with(|| {
            let name = record
                .project
                .as_deref()
                .and_then(|name| own_name(name, checkout.is_none(), scope));
            let name = spelled_as_in(&settings.home, name.unwrap_or(fallback.clone()));
            spellings.entry(name.key()).or_insert(name).clone()
        });
    }
    let mut numbers = HashMap::<String, u64>::default();
    for (done, chunk) in (0..).step_by(AT_ONCE).zip(records.chunks(AT_ONCE)) {
        (options.progress)(done, records.len());
        let composed: Vec<_> = chunk
            .par_iter()
            .map(|(record, mark)| compose(record, mark, tool, &projects[&record.project], scope))
            .collect();
        let mut notes = Vec::new();
        for ((record, _), note) in chunk.iter().zip(composed) {
            match note {
                Ok(note) => {
                    report.secrets += note.secrets;
                    *report.added.entry(note.project.clone()).or_default() += 1;
                    notes.push(note);
                }
                Err(error) => report.skipped.push((name_of(record), error.message())),
            }
        }
        if !options.is_dry_run {
            let writer = Writer::lock(settings)?;
            if let Some(checkout) = &checkout {
                checkout.bind_on_save(
                    &spelled_as_in(&settings.home, checkout.name.clone()),
                    settings,
                    &writer,
                )?;
            }
            write(&writer, scope, &notes, &mut numbers)?;
        }
    }
    (options.progress)(records.len(), records.len());
    Ok(report)
}

/// Indexes what was imported, so that it is ready for hooks.
pub fn index(memory: &Memory) -> Result<()> {
    memory.read(&memory.scope()?, Freshness::Current, |_| Ok(()))
}

/// The marks of the notes that imports have brought, wherever they are now: each identity's hash,
/// with the hash of what the record said then.
fn imported_before(scope: &Scope) -> Result<HashMap<String, String>> {
    let mark = |root: &Root, relative: &str| -> Result<Option<[String; 3]>> {
        let project = root.project.as_deref().or(root.project_folder(relative));
        let file = read_text(&root.path, relative)?.unwrap_or_default();
        let header = Header::of(file.text()).ok();
        let mark = header.and_then(|header| values::text(header.entry(&[IMPORTED])?.value));
        Ok(mark.and_then(|mark| {
            let (identity, said) = mark.split_once('-')?;
            Some([identity, said, project.unwrap_or_default()].map(str::to_owned))
        }))
    };
    // A note that was shared is in the team's folder.
    let marks: Result<Vec<_>> = scope
        .roots
        .par_iter()
        .filter(|root| root.policy.editing == Editing::Fields)
        .flat_map(|root| walk(root, "").into_par_iter().map(move |file| (root, file)))
        .filter(|(_, (_, stamp))| stamp.is_regular() && stamp.size <= limits::FILE_BYTES as u64)
        .map(|(root, (relative, _))| mark(root, &relative))
        .collect();
    let mut known = HashMap::<String, String>::default();
    for [identity, said, project] in marks?.into_iter().flatten() {
        // A rule also counts in the project that it is in now, since projects can be renamed.
        if let Some((file, _)) = identity.split_once('.') {
            known
                .entry(in_project(file, &project))
                .or_insert_with(|| said.clone());
        }
        known.insert(identity, said);
    }
    Ok(known)
}

/// A rule's identity: the hash of its file's name, and that of its project's.
fn in_project(file: &str, project: &str) -> String {
    format!("{file}.{:016x}", hash(project_key(project).as_bytes()))
}

/// The records that no note has come from yet, each with its mark.
fn only_new(
    records: Vec<Record>,
    tool: Tool,
    mut known: HashMap<String, String>,
    report: &mut Report,
) -> Vec<(Record, String)> {
    let mut new = Vec::new();
    for record in records {
        let identity = format!(
            "{:016x}",
            hash(format!("{} {}", tool.name(), record.identity).as_bytes())
        );
        let identity = match (tool, &record.project) {
            (Tool::ClaudeRules | Tool::CursorRules, Some(project)) => {
                in_project(&identity, project)
            }
            _ => identity,
        };
        let said = [
            record.title.as_str(),
            &record.text,
            &record.paths.join("\n"),
        ]
        .join("\n");
        // The text is not masked yet, so this hash is too short to confirm a guess at a secret.
        let said = format!("{:04x}", hash(said.replace('\r', "").as_bytes()) as u16);
        match known.get(&identity) {
            Some(before) if *before == said => report.already_there += 1,
            Some(_) => report
                .skipped
                .push((name_of(&record), Message::new("import-skip-changed"))),
            None => {
                new.push((record, format!("{identity}-{said}")));
                known.insert(identity, said);
            }
        }
    }
    new
}

fn name_of(record: &Record) -> String {
    let name = if record.title.is_empty() {
        &record.identity
    } else {
        &record.title
    };
    excerpt(name, 60)
}

/// Memória's name for a project. Other tools name it after its checkout's folder, which here may be
/// bound to another name, and private.
fn own_name(written: &str, is_folder_name: bool, scope: &Scope) -> Option<ProjectName> {
    let (key, projects) = (project_key(written), &scope.config.projects);
    let is_checkout = |path: &std::path::PathBuf| {
        is_folder_name
            && path
                .file_name()
                .is_some_and(|name| project_key(&name.to_string_lossy()) == key)
    };
    let fitting = projects.iter().filter(|(name, project)| {
        // Checkouts do not travel between machines, and a clone is usually named after its remote.
        let is_clone = |remote: &String| {
            is_folder_name
                && project.private
                && remote.rsplit('/').next().map(project_key).as_ref() == Some(&key)
        };
        project_key(name) == key
            || project.checkouts.iter().any(is_checkout)
            || project.remotes.iter().any(is_clone)
            || scope
                .current_if(name)
                .is_some_and(|current| is_checkout(&current.checkout))
    });
    let best = fitting.max_by_key(|(name, project)| (project.private, project_key(name) == key));
    let name = best.map_or(written, |(name, project)| {
        project.renamed_to.as_ref().unwrap_or(name)
    });
    ProjectName::new(name)
        .ok()
        .filter(|name| scope.notes().admits(name.as_str()))
}

fn compose(
    record: &Record,
    mark: &str,
    tool: Tool,
    project: &ProjectName,
    scope: &Scope,
) -> Result<NewNote> {
    if !scope.notes().admits(project.as_str()) {
        return Err(Error::Refused(
            Message::new("error-project-taken").with("name", project),
        ));
    }
    limits::check_write(record.text.len() + record.title.len())?;
    let mut masker = Masker::default();
    let (text, given) = (
        masker.mask("", &record.text),
        masker.mask("", &record.title),
    );
    let first_line = text
        .as_str()
        .lines()
        .map(|line| line.trim_matches([' ', '#', '*', '-']))
        .find(|line| !line.is_empty());
    let title = match one_line(given.as_str()) {
        title if title.is_empty() => {
            limits::shorten(&one_line(first_line.unwrap_or_default()), TAKEN_TITLE)
        }
        title => limits::shorten(&title, limits::TITLE_CHARACTERS),
    };
    if title.is_empty() {
        return Err(Error::Refused(Message::new("import-skip-empty")));
    }
    // A title that had to be cut is kept whole in the text.
    let is_cut = given.as_str().chars().count() > limits::TITLE_CHARACTERS;
    let text = match is_cut || text.as_str().is_empty() {
        true => Redacted::assembled([given.as_str(), text.as_str()].join("\n\n")),
        false => text,
    };
    let date = dates::local(record.date);
    let stem = Some(slug(&title))
        .filter(|slug| !slug.is_empty())
        .unwrap_or("nota".to_owned());
    let line = |text: String| Value::Text(Redacted::assembled(text));
    let mut list = |items: &[String]| {
        let mut seen = HashSet::default();
        let items = masker
            .mask_each("", items)
            .into_iter()
            .map(|item| one_line(item.as_str()));
        let items = Vec::from_iter(
            items
                .filter(|item| !item.is_empty() && seen.insert(item.clone()))
                .map(Redacted::assembled),
        );
        if items.is_empty() {
            Value::Absent
        } else {
            Value::List(items)
        }
    };
    let fields = [
        (Field::Kind, line(record.kind.as_str().to_owned())),
        (Field::Title, line(title)),
        (Field::Project, line(project.to_string())),
        (Field::Date, line(dates::iso(&date))),
        (
            Field::Tags,
            list(&[record.tags.clone(), vec![tool.tag()]].concat()),
        ),
        (Field::Files, list(&record.files)),
        (Field::Links, list(&record.links)),
        (Field::Paths, list(&record.paths)),
    ];
    let mut file = TextFile::new(&Redacted::assembled(format!(
        "---\n{IMPORTED}: {mark}\n---\n"
    )));
    for (field, value) in fields
        .iter()
        .filter(|(_, value)| !matches!(value, Value::Absent))
    {
        set_field(&mut file, *field, value)?;
    }
    set_body(&mut file, &text)?;
    Ok(NewNote {
        stem: format!("{project}/{}-{stem}", date.date()),
        project: project.to_string(),
        file,
        secrets: masker.masked.len(),
    })
}

fn one_line(text: &str) -> String {
    let lines = text.split(char::is_control).map(str::trim);
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" ")
}

/// `numbers` has the last number that each stem was given, so that many namesakes stay quick.
fn write(
    writer: &Writer,
    scope: &Scope,
    notes: &[NewNote],
    numbers: &mut HashMap<String, u64>,
) -> Result<()> {
    let (mut names, mut taken) = (Vec::new(), HashSet::default());
    for NewNote { stem, .. } in notes {
        let number = numbers.entry(stem.clone()).or_default();
        let candidates = std::iter::repeat_with(|| {
            *number += 1;
            match *number {
                1 => format!("{stem}.md"),
                number => format!("{stem}-{number}.md"),
            }
        });
        let name = writer.free_name(
            scope.notes(),
            candidates.filter(|name| !taken.contains(name)),
        )?;
        taken.insert(name.clone());
        names.push(name);
    }
    let files = names
        .iter()
        .zip(notes)
        .map(|(name, note)| (name.as_str(), note.file.text().as_bytes()));
    writer.create_all(scope.notes(), &Vec::from_iter(files))
}
