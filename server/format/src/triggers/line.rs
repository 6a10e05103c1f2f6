//! All that a command line runs and writes, through wrappers and inner shells.

use super::arguments::{Arguments, Inner, Side};
use super::invocation::Invocation;
use super::shell::{Command, Redirection, Script, Shell, Step};
use super::working_folder::WorkingFolder;
use super::written;

/// How many wrappers and inner shells are looked through.
const DEEPEST: usize = 16;
/// How many written paths are kept. Each costs its caller a look at the disk.
const MOST_WRITTEN: usize = 1000;
const KEYWORDS: [&str; 9] = [
    "if", "then", "elif", "else", "while", "until", "do", "!", "{",
];

/// The programs that a line runs, in order, and the paths that it writes. `sudo git push` runs both
/// `sudo` and `git`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandLine(pub Vec<Invocation>, Vec<String>);

/// What a command inherits from those around it.
#[derive(Clone, Copy)]
struct Context<'a> {
    shell: Shell,
    side: Side,
    depth: usize,
    /// The text on standard input, where the line spells it out.
    input: Option<&'a str>,
    redirections: &'a [Redirection],
    /// Whether paths are this machine's, which they are not inside `ssh` or `docker exec`.
    is_local: bool,
}

impl CommandLine {
    pub fn new(line: &str, shell: Shell) -> Self {
        Self::read(line, shell, Side::Line)
    }

    pub(super) fn read(line: &str, shell: Shell, side: Side) -> Self {
        let context = Context {
            shell,
            side,
            depth: 0,
            input: None,
            redirections: &[],
            is_local: true,
        };
        let mut all = Self::default();
        all.add_line(line, context, WorkingFolder::default());
        all
    }

    /// The keys to look command triggers up by.
    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(Invocation::keys)
    }

    /// The first thousand files and folders that the line plainly writes, moves or removes, with
    /// `/` between names. Each is absolute, starts with `~`, or is relative to the folder where the
    /// line starts: any `cd` before it has been followed. Wildcards stay as written. A path is left
    /// out if it starts with a variable that the line does not set.
    pub fn written_paths(&self) -> &[String] {
        &self.1
    }

    fn add_line(&mut self, line: &str, context: Context, mut folder: WorkingFolder) {
        let script = Script::new(line, context.shell);
        let (mut outer_folders, mut piped) = (Vec::new(), None);
        for step in &script.steps {
            match step {
                Step::Enter => outer_folders.push(folder.clone()),
                Step::Leave => folder = outer_folders.pop().unwrap_or(folder),
                Step::Run(command) => {
                    let keywords = command
                        .words
                        .iter()
                        .take_while(|word| KEYWORDS.contains(&word.as_str()));
                    let words = &command.words[keywords.count()..];
                    let input = script.input_of(command).or(piped.as_deref());
                    let context = Context {
                        input,
                        redirections: &command.redirections,
                        ..context
                    };
                    self.write(
                        written::by_redirection(words, &command.redirections),
                        context,
                        &folder,
                    );
                    self.add(words, context, &folder);
                    folder.follow(words, context.shell);
                    piped = piped_text(command, words, script.input_of(command));
                }
            }
        }
    }

    fn add(&mut self, words: &[String], context: Context, folder: &WorkingFolder) {
        let Some(read) = Arguments::read(words, context.side).filter(|_| context.depth < DEEPEST)
        else {
            return;
        };
        let mut folder = folder.clone();
        read.folders
            .iter()
            .for_each(|path| folder.enter(path, context.shell));
        self.write(written::by_program(&read), context, &folder);

        let at = self.0.len();
        self.0.push(Invocation {
            redirections: context.redirections.to_vec(),
            ..read.invocation
        });
        let mut context = Context {
            depth: context.depth + 1,
            is_local: context.is_local && !read.row.elsewhere,
            ..context
        };
        for inner in read.inner {
            match inner {
                Inner::Words(words) => self.add(words, context, &folder),
                Inner::Line(line, shell) => {
                    self.add_line(&line, Context { shell, ..context }, folder.clone())
                }
                Inner::Input => {
                    let lines = context.input.unwrap_or_default();
                    self.add_line(
                        lines,
                        Context {
                            shell: Shell::Posix,
                            ..context
                        },
                        folder.clone(),
                    );
                }
            }
            // Only the first inner command gets these, so that many `-exec`s do not multiply them.
            (context.input, context.redirections) = (None, &[]);
        }
        self.0[at].inner = self.0.len() - at - 1;
    }

    fn write(&mut self, paths: Vec<String>, context: Context, folder: &WorkingFolder) {
        let files = paths
            .iter()
            .flat_map(|path| folder.files(path, context.shell));
        let room = if context.is_local {
            MOST_WRITTEN - self.1.len()
        } else {
            0
        };
        self.1.extend(files.take(room));
    }
}

/// What a command sends down a pipe, where the line spells it out.
fn piped_text(command: &Command, words: &[String], input: Option<&str>) -> Option<String> {
    let (program, arguments) = words.split_first().filter(|_| command.is_piped)?;
    match program.as_str() {
        "cat" => input.map(str::to_owned),
        "echo" | "printf" => {
            let options = arguments.iter().take_while(|word| word.starts_with('-'));
            Some(arguments[options.count()..].join(" ").replace("\\n", "\n"))
        }
        _ => None,
    }
}
