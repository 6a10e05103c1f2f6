//! The note tools.

use memoria_core::{Memory, notes, queries};
use memoria_shared::kind::Kind;
use memoria_shared::note::{Changes, Outcome, Saved};
use memoria_shared::search::{Filter, Search, USUAL_HITS};
use memoria_store::{Error, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::tool::{Effect, Reply, Tool, remarks_on_text};
use super::{auto_memory, present};

pub const INSTRUCTIONS: &str = "\
Search with memoria_procurar before you start a task, when an error is new to you, and when the \
user mentions earlier work or a ticket. Save with memoria_adicionar as soon as you learn something \
that a later conversation would need and that the code does not tell: the cause and fix of a hard \
problem (licao), how the user wants things done (fazer), what must not be done (nao_fazer), the \
decisions and result of a task (historico). Never save secrets.

One subject a note, with the reason, under a title that states the point; quote errors exactly. \
Recall matches words, so always give sinonimos: the words that a later request would contain and \
the note does not (symptoms, everyday names, the task it bears on). Give ficheiros, so that it \
comes up when they are read. Give rules their comandos, caminhos or padroes. Use projeto \"global\" for \
what holds everywhere.
Correct or retire a wrong note with memoria_atualizar. Check one labelled changed or gone before \
you rely on it. get_memory reads any id whole.";

pub fn tools() -> Vec<Tool> {
    let add = Tool::new(
        "memoria_adicionar",
        Effect::Adds,
        "Save a note for later conversations. Names similar notes.",
        add,
    );
    let update = "Edit, append to, retire or pin a note. A given field replaces the old one. \
        With no change, confirms it. A read-only memory takes tipo, sinonimos, ficheiros, \
        triggers, fixada and retirada.";
    let update =
        Tool::new("memoria_atualizar", Effect::Changes, update, self::update).described_as_in(&add);
    vec![
        Tool::new(
            "memoria_procurar",
            Effect::Reads,
            "Search all memories, best first.",
            search,
        )
        .always_loaded(),
        add.always_loaded(),
        Tool::new(
            "memoria_relacionadas",
            Effect::Reads,
            "Notes related to one note, strongest first, with the reason.",
            related,
        ),
        update,
        get_memory(),
    ]
}

pub fn get_memory() -> Tool {
    Tool::new("get_memory", Effect::Reads, "Read one memory whole.", read)
}

#[derive(Deserialize, JsonSchema)]
struct SearchArguments {
    /// Question, words, error text, ticket or "exact phrase". Empty lists the newest.
    #[serde(default)]
    texto: String,
    /// Only this project
    projeto: Option<String>,
    /// licao, fazer, nao_fazer, historico or conversation
    tipo: Option<String>,
    tarefa: Option<String>,
    epico: Option<String>,
    /// Default 10
    limite: Option<usize>,
}

fn search(memory: &Memory, arguments: SearchArguments) -> Result<Reply> {
    let kind = |written: String| Kind::parse(&written).ok_or_else(|| Error::unknown_kind(&written));
    let filter = Filter {
        projects: Vec::from_iter(given(arguments.projeto)),
        kinds: Vec::from_iter(given(arguments.tipo).map(kind).transpose()?),
        task: given(arguments.tarefa),
        epic: given(arguments.epico),
        ..Filter::default()
    };
    let advice = if filter == Filter::default() {
        "Try other words, or another language."
    } else {
        "Try without the filters, or other words."
    };
    let search = Search {
        text: arguments.texto,
        filter,
        limit: arguments.limite.unwrap_or(USUAL_HITS),
        typing: false,
    };
    Ok(present::hits(
        &search.text,
        &queries::search_with_conversations(memory, &search)?,
        advice,
    ))
}

#[derive(Deserialize, JsonSchema)]
struct OptionalFields {
    /// Default: the current project. "global" applies everywhere.
    projeto: Option<String>,
    /// Ticket: ABC-123 or owner/repo#12
    tarefa: Option<String>,
    epico: Option<String>,
    url: Option<String>,
    /// Files it is about, relative to the repository. Reading one recalls it.
    ficheiros: Option<Vec<String>>,
    /// Related notes, by id or title
    ligacoes: Option<Vec<String>>,
    /// Tags
    etiquetas: Option<Vec<String>>,
    custo_usd: Option<f64>,
    /// Always give 5 to 10: words and phrases that a later request would contain and the note
    /// lacks
    sinonimos: Option<Vec<String>>,
    /// Shell commands that trigger this rule, e.g. "git push --force"
    comandos: Option<Vec<String>>,
    /// Path globs whose editing triggers this rule
    caminhos: Option<Vec<String>>,
    /// Literal phrases that trigger this rule in a command or when an edit adds one, e.g. "DROP
    /// TABLE". With caminhos, only in those files.
    padroes: Option<Vec<String>>,
    /// Ids of the notes that this one supersedes
    substitui: Option<Vec<String>>,
}

impl OptionalFields {
    fn without_blanks(self) -> Self {
        let filled = |list: Option<Vec<String>>| list.filter(|list| !list.is_empty());
        Self {
            projeto: given(self.projeto),
            tarefa: given(self.tarefa),
            epico: given(self.epico),
            url: given(self.url),
            ficheiros: filled(self.ficheiros),
            ligacoes: filled(self.ligacoes),
            etiquetas: filled(self.etiquetas),
            custo_usd: self.custo_usd.filter(|cost| *cost != 0.0),
            sinonimos: filled(self.sinonimos),
            comandos: filled(self.comandos),
            caminhos: filled(self.caminhos),
            padroes: filled(self.padroes),
            substitui: filled(self.substitui),
        }
    }
}

impl From<OptionalFields> for Changes {
    fn from(fields: OptionalFields) -> Self {
        Self {
            project: fields.projeto,
            task: fields.tarefa,
            epic: fields.epico,
            url: fields.url,
            files: fields.ficheiros,
            links: fields.ligacoes,
            tags: fields.etiquetas,
            cost_usd: fields.custo_usd,
            synonyms: fields.sinonimos,
            commands: fields.comandos,
            paths: fields.caminhos,
            patterns: fields.padroes,
            supersedes: fields.substitui,
            ..Self::default()
        }
    }
}

#[derive(Deserialize, JsonSchema)]
struct AddArguments {
    /// licao (lesson), fazer (do), nao_fazer (don't) or historico (task history)
    tipo: String,
    titulo: String,
    /// Markdown; [[Title]] links to a note
    texto: String,
    /// Only if asked: put it in the repository, for the team
    partilhar: Option<bool>,
    #[serde(flatten)]
    fields: OptionalFields,
}

fn add(
    memory: &Memory,
    AddArguments {
        tipo,
        titulo,
        texto,
        partilhar,
        fields,
    }: AddArguments,
) -> Result<Reply> {
    let add = if partilhar == Some(true) {
        notes::add_shared
    } else {
        notes::add
    };
    Ok(saved(&add(
        memory,
        &Changes {
            kind: Some(tipo),
            title: Some(titulo),
            text: Some(texto),
            ..fields.into()
        },
    )?))
}

#[derive(Deserialize, JsonSchema)]
struct UpdateArguments {
    id_ou_caminho: String,
    /// Text to append
    acrescentar: Option<String>,
    /// true retires it
    retirada: Option<bool>,
    /// true pins it to the briefing
    fixada: Option<bool>,
    tipo: Option<String>,
    titulo: Option<String>,
    texto: Option<String>,
    #[serde(flatten)]
    fields: OptionalFields,
}

fn update(memory: &Memory, arguments: UpdateArguments) -> Result<Reply> {
    // Some models fill every parameter. A blank in a field that can never be blank tells such a
    // call from one that removes a field.
    let always_there = [
        &arguments.tipo,
        &arguments.titulo,
        &arguments.texto,
        &arguments.acrescentar,
        &arguments.fields.projeto,
    ];
    let is_padded = always_there
        .into_iter()
        .flatten()
        .any(|text| text.trim().is_empty());
    let fields = if is_padded {
        arguments.fields.without_blanks()
    } else {
        arguments.fields
    };
    let changes = Changes {
        kind: given(arguments.tipo),
        title: given(arguments.titulo),
        text: given(arguments.texto),
        append: given(arguments.acrescentar),
        retired: arguments.retirada.filter(|is_set| *is_set || !is_padded),
        pinned: arguments.fixada.filter(|is_set| *is_set || !is_padded),
        ..fields.into()
    };
    Ok(saved(&notes::update(
        memory,
        &arguments.id_ou_caminho,
        &changes,
    )?))
}

fn saved(saved: &Saved) -> Reply {
    let outcome = match saved.outcome {
        Outcome::Created => "Saved",
        Outcome::Duplicate => "Already saved",
        Outcome::Updated => "Updated",
        Outcome::Unchanged => "Confirmed, with nothing to change",
    };
    let mut lines = vec![
        format!("{outcome}: {}", saved.path),
        format!("id: {}", saved.id),
    ];
    lines.extend(remarks_on_text(&saved.masked, saved.is_merged));
    lines.extend(saved.current_project.iter().map(|current| {
        format!(
            "It is in {}; the current project is {current}.",
            saved.project
        )
    }));
    if !saved.lacks.is_empty() {
        lines.push(format!(
            "It has no {}, so it is less likely to be recalled. Add them with memoria_atualizar.",
            saved.lacks.join(" and no ")
        ));
    }
    if !saved.similar.is_empty() {
        lines.push(
            "Similar notes. If this one replaces any, name it in substitui with memoria_atualizar:"
                .to_owned(),
        );
        lines.extend(saved.similar.iter().map(present::entry));
    }
    lines.join("\n").into()
}

#[derive(Deserialize, JsonSchema)]
struct RelatedArguments {
    id_ou_caminho: String,
    /// Default 10
    limite: Option<usize>,
}

fn related(memory: &Memory, arguments: RelatedArguments) -> Result<Reply> {
    let related = queries::related(
        memory,
        &arguments.id_ou_caminho,
        arguments.limite.unwrap_or(USUAL_HITS),
    )?;
    let blocks: Vec<String> = related
        .iter()
        .map(|related| {
            let shared: Vec<&str> = related
                .shared_files
                .iter()
                .chain(&related.shared_tags)
                .take(5)
                .map(String::as_str)
                .collect();
            let shared = if shared.is_empty() {
                String::new()
            } else {
                format!("; shares {}", shared.join(", "))
            };
            format!(
                "{}\nwhy: {}{shared}",
                present::entry(&related.card),
                related.relation.message()
            )
        })
        .collect();
    let text = if blocks.is_empty() {
        "Nothing is related to it yet.".to_owned()
    } else {
        blocks.join("\n\n")
    };
    Ok(Reply {
        text,
        notes: related.into_iter().map(|related| related.card.id).collect(),
        ..Reply::default()
    })
}

#[derive(Deserialize, JsonSchema)]
struct ReadArguments {
    /// Id, path, file stem, name or title
    name: String,
    page: Option<usize>,
}

fn read(memory: &Memory, arguments: ReadArguments) -> Result<Reply> {
    let note = auto_memory::look_up(memory, |memory| notes::read(memory, &arguments.name))?;
    Ok(Reply {
        text: present::note(&note, arguments.page.unwrap_or(1)),
        notes: vec![note.card.id],
        ..Reply::default()
    })
}

/// The text, unless it is blank. Models send an empty text for a parameter that they mean to leave
/// out.
pub fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}
