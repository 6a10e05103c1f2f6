//! Past conversations: where the clients keep their transcripts, and who may see which.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use memoria_format::project_name::project_key;
use memoria_format::util::hash;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::files::{create_folder, real_path};
use crate::project::CurrentProject;
use crate::root::Root;
use crate::sources::auto_memory::claude_folder;
use crate::sources::conversations::POLICY;
use crate::{Error, Result, Scope, Settings, Viewer};

/// The folder in the home that has an empty file for each forgotten conversation. Files, unlike
/// the lines of one list, cannot conflict when the home is synced.
const FORGOTTEN: &str = ".forgotten";
/// The folder in `.local` that names each index outside the usual cache folder.
const MOVED_INDEXES: &str = "conversation-indexes";

/// A client whose transcripts are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Client {
    ClaudeCode,
    Codex,
    Gemini,
}

impl Client {
    pub const ALL: [Self; 3] = [Self::ClaudeCode, Self::Codex, Self::Gemini];

    pub fn as_str(self) -> &'static str {
        ["claude-code", "codex", "gemini"][self as usize]
    }

    /// The name that it gives in the MCP handshake.
    pub const fn mcp_name(self) -> &'static str {
        ["claude-code", "codex-mcp-client", "gemini-cli-mcp-client"][self as usize]
    }

    /// The real path of the folder that its transcripts are below.
    pub fn folder(self, settings: &Settings) -> Option<PathBuf> {
        let user_home = || settings.user_home.clone();
        let folder = match self {
            Self::ClaudeCode => claude_folder(settings)?.join("projects"),
            Self::Codex => (settings.path_variable("CODEX_HOME"))
                .or_else(|| Some(user_home()?.join(".codex")))?
                .join("sessions"),
            Self::Gemini => (settings.path_variable("GEMINI_CLI_HOME"))
                .or_else(user_home)?
                .join(".gemini/tmp"),
        };
        Some(real_path(&folder))
    }
}

/// What is known of the client that a model is in.
#[derive(Clone, Debug, Default)]
pub enum Caller {
    #[default]
    Unknown,
    /// The name from its MCP handshake.
    Named(String),
    /// The transcript that a hook's event names. Other clients run Claude Code's hooks too, so the
    /// form of an event does not tell who sent it.
    Writing(PathBuf),
}

impl Caller {
    pub fn client(&self, settings: &Settings) -> Option<Client> {
        Client::ALL.into_iter().find(|client| match self {
            Self::Unknown => false,
            Self::Named(name) => name == client.mcp_name(),
            Self::Writing(transcript) => (client.folder(settings))
                .is_some_and(|folder| real_path(transcript).starts_with(folder)),
        })
    }

    pub fn transcript(&self) -> Option<&Path> {
        match self {
            Self::Writing(own) => Some(own),
            Self::Unknown | Self::Named(_) => None,
        }
    }

    /// Whether this is the transcript of the caller's own conversation.
    pub fn is_writing(&self, transcript: &Path) -> bool {
        (self.transcript()).is_some_and(|own| own.file_name() == transcript.file_name())
    }
}

/// Where conversations were held. It is noted when they are first read, since a worktree is often
/// deleted before its conversations are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub client: Client,
    /// The client's [`Client::folder`]. Another folder may be another account.
    pub origin: PathBuf,
    pub folder: PathBuf,
    /// `None` for a folder that is in no project.
    checkout: Option<PathBuf>,
    remote: Option<String>,
}

impl Place {
    pub fn new(client: Client, origin: &Path, folder: &Path, settings: &Settings) -> Self {
        let project = (folder.is_absolute())
            .then(|| CurrentProject::at(folder, settings, &Config::default()))
            .flatten();
        // A folder that has gone may have been a repository of its own, unless it was a worktree.
        let is_worktree = folder
            .iter()
            .any(|name| name == "worktrees" || name == ".worktrees");
        let project = project.filter(|project| {
            folder.is_dir() || is_worktree || project.checkout == real_path(folder)
        });
        Self {
            client,
            origin: origin.to_owned(),
            folder: real_path(folder),
            remote: project.as_ref().and_then(remote_of).cloned(),
            checkout: project.map(|project| project.checkout),
        }
    }

    /// The root of its conversations' rows in their index.
    pub fn root(&self) -> Root {
        Root {
            label: format!("{:x}", hash(format!("{self:?}").as_bytes())),
            ..Root::new(&POLICY, self.origin.clone())
        }
    }

    /// Its repository's remote, or else its checkout. A folder's name would not tell two
    /// repositories apart.
    fn address(&self) -> Option<String> {
        let checkout = || Some(self.checkout.as_ref()?.display().to_string());
        self.remote.clone().or_else(checkout)
    }

    /// The name of its project as the settings stand now, or an empty text.
    pub fn project(&self, settings: &Settings, config: &Config) -> String {
        let mut bound = config.projects.iter().filter(|(_, project)| {
            (self.remote.as_ref()).is_some_and(|remote| project.remotes.contains(remote))
        });
        let by_folder = || CurrentProject::at(self.checkout.as_ref()?, settings, config);
        (bound.next().map(|(name, _)| name.clone()))
            .or_else(|| Some(by_folder()?.name.to_string()))
            .unwrap_or_default()
    }
}

fn remote_of(project: &CurrentProject) -> Option<&String> {
    project.repository.as_ref()?.remote.as_ref()
}

/// The remotes and checkouts by which a project's conversations are known.
pub fn addresses(project: &CurrentProject, config: &Config) -> BTreeSet<String> {
    let bound = (config.projects.get(&config.name_of(&project.name))).filter(|_| project.is_bound);
    let checkouts = bound.iter().flat_map(|bound| &bound.checkouts);
    let remotes = bound.iter().flat_map(|bound| &bound.remotes);
    (checkouts.chain([&project.checkout]))
        .map(|checkout| checkout.display().to_string())
        .chain(remotes.chain(remote_of(project)).cloned())
        .collect()
}

/// Whether conversations may be read. Settings that cannot be read may say that they are off.
pub fn is_on(scope: &Scope) -> bool {
    !scope.config.conversations.off && !scope.has_mistake()
}

/// Keeps the places that a request may see. A person sees all. A model sees those of its current
/// project that its own client held, or that the user has shared.
pub fn keep_visible(places: &mut Vec<Place>, scope: &Scope, settings: &Settings, caller: &Caller) {
    if !is_on(scope) {
        return places.clear();
    } else if scope.viewer == Viewer::Person {
        return;
    }
    let current = scope.project.as_ref();
    let Some(current) = current.filter(|project| !scope.hides(project.name.as_str())) else {
        return places.clear();
    };
    let (own, config) = (addresses(current, &scope.config), &scope.config);
    let is_shared = own
        .iter()
        .any(|address| config.conversations.shared.contains(address));
    let client = caller.client(settings);
    let origin = client.and_then(|client| client.folder(settings));
    // A private project may lie inside this one's checkout.
    let hidden: Vec<&PathBuf> = (config.projects.iter())
        .filter(|(name, _)| scope.hidden_projects.contains(&project_key(name)))
        .flat_map(|(_, project)| &project.checkouts)
        .filter(|top| !current.checkout.starts_with(top))
        .collect();
    places.retain(|place| {
        let is_own_client = Some(place.client) == client && Some(&place.origin) == origin.as_ref();
        let is_open = |address: String| own.contains(&address) && (is_own_client || is_shared);
        place.address().is_some_and(is_open)
            && !hidden.iter().any(|top| place.folder.starts_with(top))
    });
}

/// The folders that this home's index of conversations may be in, the one in use first. A client
/// may start the server without the variable that moves the system's cache folder.
pub fn index_folders(settings: &Settings) -> Vec<PathBuf> {
    let (variable, usual) = if cfg!(windows) {
        ("LOCALAPPDATA", "AppData/Local")
    } else if cfg!(target_os = "macos") {
        ("XDG_CACHE_HOME", "Library/Caches")
    } else {
        ("XDG_CACHE_HOME", ".cache")
    };
    let moved = settings.variable(variable).map(PathBuf::from);
    let usual = settings.user_home.as_ref().map(|home| home.join(usual));
    let home = hash(real_path(&settings.home).as_os_str().as_encoded_bytes());
    (moved.filter(|path| path.is_absolute()).into_iter())
        .chain(usual)
        .map(|cache| cache.join(format!("memoria/conversations-{home:016x}")))
        .collect()
}

/// Records a folder that only this process's environment names, so that any process can erase it.
pub fn record_index_folder(settings: &Settings, folder: &Path) -> Result<()> {
    let records = Config::local_folder(settings).join(MOVED_INDEXES);
    let record = records.join(format!(
        "{:016x}",
        hash(folder.as_os_str().as_encoded_bytes())
    ));
    if index_folders(settings)
        .last()
        .is_none_or(|usual| usual == folder)
        || record.exists()
    {
        return Ok(());
    }
    create_folder(&records)?;
    fs::write(&record, folder.to_string_lossy().as_bytes()).map_err(Error::io(&record))
}

/// Every folder that has an index of this home's conversations.
pub fn used_index_folders(settings: &Settings) -> BTreeSet<PathBuf> {
    let records = fs::read_dir(Config::local_folder(settings).join(MOVED_INDEXES));
    let recorded = records
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|record| fs::read_to_string(record.path()).ok());
    recorded
        .map(PathBuf::from)
        .chain(index_folders(settings))
        .filter(|folder| folder.is_absolute() && folder.exists())
        .collect()
}

/// The conversations that the user has hidden for good.
pub struct Forgotten(BTreeSet<String>);

impl Forgotten {
    pub fn read(settings: &Settings) -> Result<Self> {
        let folder = settings.home.join(FORGOTTEN);
        let name =
            |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
        match fs::read_dir(&folder).and_then(|entries| entries.map(name).collect()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self(BTreeSet::new())),
            names => names.map(Self).map_err(Error::io(&folder)),
        }
    }

    pub fn has(&self, id: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&Self::file_name(id))
    }

    pub fn add(settings: &Settings, id: &str) -> Result<()> {
        let folder = settings.home.join(FORGOTTEN);
        create_folder(&folder)?;
        let path = folder.join(Self::file_name(id));
        (fs::File::create(&path).and_then(|file| file.sync_all())).map_err(Error::io(&path))
    }

    fn file_name(id: &str) -> String {
        id.replace([':', '/'], "_")
    }
}
