use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use super::*;

mod phrases;
mod programs;
mod written_paths;

fn fires(trigger: &str, line: &str, shell: Shell) -> bool {
    let (trigger, line) = (
        CommandTrigger::new(trigger).unwrap(),
        CommandLine::new(line, shell),
    );
    let is_looked_up = line.keys().any(|key| key == trigger.key());
    assert!(
        is_looked_up || !trigger.matches(&line),
        "the index would miss {trigger:?}"
    );
    trigger.matches(&line)
}

fn covers(trigger: &str, path: &str) -> bool {
    let (trigger, file) = (
        PathTrigger::new(trigger).unwrap(),
        EditedFile::in_project(path),
    );
    let is_looked_up = file.keys().any(|key| key == trigger.key());
    assert!(
        is_looked_up || !trigger.matches(&file, false),
        "the index would miss {trigger:?}"
    );
    trigger.matches(&file, false)
}

#[test]
fn a_command_is_found_wherever_the_line_runs_it() {
    for line in [
        "git push --force",
        "git -C api push origin main --force 2>&1 | tail -5",
        "/usr/bin/git push '--force'",
        "make\ngit push \\\n  --force",
        "make\r\ngit push --force\r\n",
        "(cd x; git push --force)",
        "if true; then git push --force; fi",
        "for r in a b; do git push $r --force; done",
        "GIT_SSH=/usr/bin/ssh sudo -u ci timeout 30 git push --force",
        "echo \"pushed: $(git push --force)\"",
        "echo `git push --force`",
        "bash -lc 'git push --force'",
        "bash -euo pipefail -O extglob -ce 'git push --force'",
        "powershell -ep Bypass -WorkingDirectory api -command git push --force",
        "eval git push --force",
        "git remote | xargs -I {} git push {} --force",
        "find . -name .git -execdir git push --force \\;",
        ">log git push --force &",
        "echo $((1 << 2))\ngit push --force",
        "echo $'it\\'s' && git push --force",
        "git commit -m \"$(cat <<'EOF'\nDon't (ever) \"force\nEOF\n)\" && git push --force",
    ] {
        assert!(fires("git push --force", line, Shell::Posix), "{line}");
    }
}

#[test]
fn the_usual_other_spellings_fire_too() {
    for line in [
        "pnpm prisma migrate reset",
        "yarn prisma migrate reset",
        "npx prisma@5 migrate reset",
        "pnpm --filter api exec prisma migrate reset",
    ] {
        assert!(fires("prisma migrate reset", line, Shell::Posix), "{line}");
    }
    for (trigger, line) in [
        ("rm -rf uploads", "rm -fr ./uploads/"),
        ("git reset --hard @{u}", "git reset --hard @{u}"),
        ("git stash drop stash@{0}", "git stash drop 'stash@{0}'"),
        ("deploy.sh", "bash deploy.sh -c prod.yml"),
        ("pytest", "uv run --extra dev pytest"),
        ("pytest", "uv -q run --project api pytest"),
        ("pytest", "python3.12 -u -m pytest"),
        ("git push:*", "git push origin"),
        ("Bash(git push *)", "git push origin"),
    ] {
        assert!(fires(trigger, line, Shell::Posix), "{line}");
    }
    for (trigger, line) in [
        ("npm install", "npm.cmd install"),
        ("npm install", "cmd /C npm install"),
        ("Remove-Item -Recurse", "remove-item build -recurse"),
        (
            r"scripts\deploy.ps1",
            r"pwsh -ExecutionPolicy Bypass -File .\scripts\deploy.ps1",
        ),
    ] {
        assert!(fires(trigger, line, Shell::PowerShell), "{line}");
    }
}

#[test]
fn a_command_that_is_only_spoken_of_is_not_run() {
    for line in [
        "git push --force-with-lease",
        "git --force push",
        "git push && rm --force x",
        "git push # --force",
        "echo git push --force",
        "legit push --force",
        "git commit -m \"no git push --force\"",
        "git commit -m 'a; git push --force'",
        "echo 'see `git push --force`' \"or \\`git push --force\\`\"",
        "cat > notes.md <<-EOF\n\tgit push --force\n\tEOF",
        "git commit -m \"$(cat <<'EOF'\nIt's time.\ngit push --force\nEOF\n)\"",
        "command -v git push --force",
    ] {
        assert!(!fires("git push --force", line, Shell::Posix), "{line}");
    }
}

#[test]
fn every_part_of_a_trigger_counts() {
    for (trigger, fired_by, not_by) in [
        ("sudo", "sudo ls", "ls"),
        (
            "HUSKY=0 git commit",
            "HUSKY=0 git commit -m x",
            "git commit -m x",
        ),
        (
            "curl | sh",
            "curl -fsS example.com/i | sudo sh",
            "curl example.com",
        ),
        ("echo > .env", "echo A=1 >.env", "echo A=1 >>.env"),
        (
            "./deploy.sh prod",
            "bash scripts/deploy.sh prod",
            "cat deploy.sh prod",
        ),
        (
            "pip install",
            "python3 -m pip install x",
            "python3 pip install",
        ),
        ("`git branch -D`", "git branch -D x", "git branch -d x"),
        ("rm -rf *", "rm -rf *", "rm -rf target"),
        (
            "psql \"drop table\"",
            "psql -c 'drop table'",
            "psql drop table",
        ),
    ] {
        assert!(
            fires(trigger, fired_by, Shell::Posix) && !fires(trigger, not_by, Shell::Posix),
            "{trigger}"
        );
    }
}

#[test]
fn powershell_has_its_own_quotes_and_paths() {
    let fires = |line| fires("git push --force", line, Shell::PowerShell);
    assert!(fires(r"& 'C:\Program Files\Git\bin\Git.exe' push --force"));
    assert!(fires("cd \"C:\\work\\\"; if ($?) {git push `\r\n --force}"));
    assert!(!fires("git commit -m @'\nIt's time\ngit push --force\n'@"));
}

#[test]
fn paths_match_as_in_gitignore() {
    for (trigger, covered, not_covered) in [
        ("*.lock", "web/yarn.lock", "web/yarn.locks"),
        (".env", "api/.env", "api/.envrc"),
        (".*", "api/.env", "api/a.env"),
        (
            "migrations/",
            "db/migrations/2026/1.sql",
            "db/migrations.rs",
        ),
        ("src/*.rs", "src/a.rs", "src/db/a.rs"),
        ("src/**", "src/db/a.rs", "web/src/a.rs"),
        ("./README.md", "README.md", "docs/README.md"),
        ("/build", "build/a", "web/build/a"),
        ("**/gen/*.{ts,js}", "a/b/gen/x.js", "gen/x.rs"),
        ("{a/b/c,d}/x", "d/x", "b/x"),
        (r"src\gen\*", "src/gen/a", "src/a"),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", "app/id/page.tsx"),
        (
            "app/[user-id]/**",
            "app/[user-id]/edit/page.tsx",
            "app/u/page.tsx",
        ),
        (
            "[[...slug]]/*.tsx",
            "[[...slug]]/page.tsx",
            "[[...slug]]/a.css",
        ),
        ("v[0-9].sql", "db/v1.sql", "db/vx.sql"),
    ] {
        assert!(
            covers(trigger, covered) && !covers(trigger, not_covered),
            "{trigger}"
        );
    }
}

#[test]
fn triggers_that_match_everything_or_could_never_match_are_refused() {
    for command in [
        "*",
        "**",
        ".*",
        "&&",
        "--force",
        "* --force",
        "''",
        "git*",
        "git * --force",
        "^git push.*",
        "git push --force <branch>",
        "git push ...",
        "helm --set=<value>",
    ] {
        assert!(
            check_triggers(&Details {
                commands: vec![command.to_owned()],
                ..Details::default()
            })
            .is_err(),
            "{command}"
        );
    }
    for path in [
        "*", "**", "**/*", "*.*", "**/*.*", ".", "./", "/", "./**", "*/**", "{*,a}", "?*", "src/[a",
    ] {
        assert!(
            check_triggers(&Details {
                paths: vec![path.to_owned()],
                ..Details::default()
            })
            .is_err(),
            "{path}"
        );
    }
}

fn quoted(word: &str) -> impl Strategy<Value = String> + use<> {
    let escaped = |special: fn(char) -> bool| -> String {
        word.chars()
            .flat_map(|c| special(c).then_some('\\').into_iter().chain([c]))
            .collect()
    };
    select(vec![
        format!("'{}'", word.replace('\'', r"'\''")),
        format!("\"{}\"", escaped(|c| "\"$`\\".contains(c))),
        escaped(|c| !c.is_alphanumeric()),
    ])
}

fn quoted_words() -> impl Strategy<Value = (Vec<String>, Vec<String>)> {
    prop::collection::vec("[a-cé '\"\\\\$`;&|()#{}*=-]{1,6}", 1..5).prop_flat_map(|words| {
        (
            Just(words.clone()),
            words.iter().map(|word| quoted(word)).collect::<Vec<_>>(),
        )
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn quoted_words_come_back_as_they_were(
        commands in prop::collection::vec(quoted_words(), 1..4),
        separator in select(vec![" && ", ";", " | ", "\n", "||", " # it's\n"]),
    ) {
        let (words, written): (Vec<_>, Vec<_>) = commands.into_iter().unzip();
        let line = written.iter().map(|command| command.join(" ")).collect::<Vec<_>>().join(separator);
        let read = shell::Script::new(&line, Shell::Posix).steps.into_iter().filter_map(|step| match step {
            shell::Step::Run(command) => Some(command.words),
            _ => None,
        });
        prop_assert_eq!(read.collect::<Vec<_>>(), words);
    }

    #[test]
    fn some_of_a_command_s_arguments_fire_on_it_but_not_on_a_quotation_of_it(
        (arguments, wanted) in prop::collection::vec("-{0,2}[a-c]{1,2}", 0..6)
            .prop_flat_map(|all| (Just(all.clone()), subsequence(all.clone(), 0..=all.len()))),
        around in select(vec!["@", "ls && @", "A=1 @ | wc", "sudo @", "echo \"$(@)\"", "sh -c '@'", "{ @; }"]),
        quotation in select(vec!["echo '@'", "echo \"; @\"", "ls # @", "cat <<E\n@\nE", "x@"]),
    ) {
        let (trigger, command) = (format!("tool {}", wanted.join(" ")), format!("tool {}", arguments.join(" ")));
        let (line, longer) = (around.replace('@', &command), format!("{trigger} absent"));
        prop_assert!(fires(&trigger, &line, Shell::Posix) && !fires(&longer, &line, Shell::Posix));
        prop_assert!(!fires(&trigger, &quotation.replace('@', &command), Shell::Posix));
    }

    #[test]
    fn a_command_fires_whatever_follows_it(rest in "[a-c@ '\"\\\\$`;&|()<>#{}\r\n\té-]{0,60}", times in 1..200usize) {
        let line = format!("git push;{}", rest.repeat(times));
        prop_assert!(fires("git push", &line, Shell::Posix) && fires("git push", &line, Shell::PowerShell));
    }

    #[test]
    fn a_path_with_some_names_blurred_still_covers_it(
        names in prop::collection::vec(("[a-cé]{1,3}", "[x-z]{1,2}", 0..6usize), 1..5),
    ) {
        let path = names.iter().map(|(stem, ending, _)| format!("{stem}.{ending}")).collect::<Vec<_>>().join("/");
        let blurred = names.iter().map(|(stem, ending, blur)| match blur {
            0 => format!("*.{ending}"),
            1 => format!("{stem}.*"),
            2 => format!("{{{stem}.{ending},other/one/two}}"),
            3 => format!("**/{stem}.{ending}"),
            _ => format!("{stem}.{ending}"),
        });
        let trigger = blurred.collect::<Vec<_>>().join("/");
        let (below, other) = (format!("{path}/below.rs"), path.replace('.', "_"));
        prop_assert!(covers(&trigger, &path) && covers(&trigger, &below) && !covers(&trigger, &other));
    }
}
