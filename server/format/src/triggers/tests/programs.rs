//! Commands as their programs read them.

use super::*;
use crate::triggers::program::Program;
use crate::triggers::programs::PROGRAMS;

/// A trigger, the lines that fire it, and the lines that do not.
#[rustfmt::skip]
const CASES: &[(&str, &[&str], &[&str])] = &[
    ("rm -rf", &["rm x -fR", "rm --recursive --force x", "rm -vdfrI x", "rm -Recurse -Force x"],
        &["rm -r x", "rm -f -- -r", "git rm -rf x", "rm -f a; rm -r b", "rm -rf --help"]),
    ("git push -f", &["git push --force", "git -c a=b push o +a:b"], &["git push -of", "git push --follow-tags"]),
    ("git push origin main", &["git push -u origin HEAD:main", "git push origin +main"], &["git push origin main:x"]),
    ("git push --delete", &["git push origin :old", "git push -d origin old"], &["git push origin a:b"]),
    ("git commit --no-verify", &["git commit -anm x"], &["git commit -mn", "git commit -m --no-verify"]),
    ("git commit -C", &["git commit -C HEAD"], &["git -C api commit"]),
    ("git commit -m --amend", &["git commit --amend -m x"], &["git commit -m x"]),
    ("git --no-verify", &["git push --no-verify", "git commit -n"], &["git push -n"]),
    ("git -f", &["git push -f"], &["git push"]),
    ("git branch -D", &["git branch --delete --force x", "git branch -df x"], &["git branch -f x"]),
    ("git stash drop", &["git --no-pager stash drop -q"], &["git stash push drop", "git stash -m drop"]),
    ("git checkout .", &["git checkout -- ./"], &["git checkout main"]),
    ("kubectl delete -n prod", &["kubectl delete po x --namespace=prod", "kubectl -nprod --v 5 delete po"],
        &["kubectl delete -n dev prod", "kubectl -n delete get prod"]),
    ("kubectl delete --force", &["kubectl delete po --force=true"], &["kubectl delete po --force=false"]),
    ("tool --env prod", &["tool --env=prod", "tool -v --env prod x"], &["tool --env=dev", "tool prod"]),
    ("tool --env=prod", &["tool --env prod"], &["tool --env dev prod"]),
    ("tool -f", &["tool -xf"], &["tool -config", "tool -F"]),
    ("make -j", &["make -j4"], &["make -Cj"]),
    ("terraform apply -auto-approve", &["terraform -chdir=x apply --auto-approve"], &["terraform apply -a"]),
    ("go test -race", &["go test ./... --race"], &["go test -care"]),
    ("npm install", &["npm i x", "npm --prefix web install"], &["npm ci", "npm exec playwright install"]),
    ("npm test -u", &["npm run test -- -u"], &["npm run test:unit -u"]),
    ("pnpm build", &["pnpm run build", "pnpm -F web build"], &["pnpm add build"]),
    ("yarn add", &["yarn workspace web add x"], &["yarn run add", "yarn shadcn add x"]),
    ("mise run lint", &["mise lint"], &["mise run test lint"]),
    ("cargo publish", &["cargo +nightly publish"], &["cargo test publish"]),
    ("gh pr merge", &["gh -R a/b pr merge 1"], &["gh pr view merge", "gh pr merge --help"]),
    ("docker compose down -v", &["docker-compose -f a.yml down --volumes"], &["docker compose -v down"]),
    ("docker rm", &["docker container rm x"], &["docker exec web rm x", "docker volume rm x"]),
    ("docker exec psql", &["docker exec -it db psql"], &["docker exec db ls psql"]),
    ("python", &["python3.12 a.py"], &["python2 a.py"]),
    ("python3.8", &["python3.8 a.py"], &["python3.12 a.py"]),
    ("manage.py migrate", &["python manage.py migrate"], &["python -c x manage.py migrate"]),
    ("sudo rm -rf", &["sudo -u a env A=1 rm -r -f x"], &["sudo ls; rm -rf x"]),
    ("find -delete", &["find . -exec ls {} + -delete"], &["find . -name x"]),
    ("deploy.sh", &["source ./deploy.sh"], &["bash -n deploy.sh"]),
];

#[test]
fn a_command_is_read_as_its_program_reads_it() {
    for (trigger, firing, silent) in CASES {
        for line in *firing {
            assert!(
                fires(trigger, line, Shell::Posix),
                "{trigger} misses {line}"
            );
        }
        for line in *silent {
            assert!(
                !fires(trigger, line, Shell::Posix),
                "{trigger} fires on {line}"
            );
        }
    }
}

#[test]
fn wrappers_and_text_that_a_shell_reads_are_looked_into() {
    let fires = |line: &str| {
        fires(
            "git push --force",
            &line.replace('@', "git push -f"),
            Shell::Posix,
        )
    };
    for line in [
        "rtk proxy @",
        "mise x node -- @",
        "flock -w 5 /tmp/l -c '@'",
        "nix-shell --run '@'",
        "ssh -p 2 host 'cd x; @'",
        "docker run --rm -v a:b image @",
        "kubectl -n a exec pod -- @",
        "watch '@'",
        "su ci -c '@'",
        "find . -exec ls {} \\; -exec @ \\;",
        "sudo bash -s x <<E\nls\n@\nE",
        "cat <<'E' | sh\n@\nE",
        "echo '@' | bash",
        "sh <<< '@'",
        "ssh host <<E\n@\nE",
        "cat <<E\n$(@)\nE",
        "diff <(@) x",
    ] {
        assert!(fires(line), "{line}");
    }
    for line in [
        "bash a.sh <<E\n@\nE",
        "python - <<E\n@\nE",
        "cat <<'E'\n$(@)\nE",
        "echo '@' || bash",
        "echo '@'; bash",
        "cat <<E >a.sh\n@\nE\nbash",
        "diff <(ls) @",
        "ssh host cat <<E\n@\nE",
    ] {
        assert!(!fires(line), "{line}");
    }
}

#[test]
fn nested_here_documents_are_each_read_once() {
    let nest = |inner, level| format!("bash <<E{level}\n$({inner}\n)\nE{level}");
    let line = CommandLine::new(&(0..12).fold("ls".to_owned(), nest), Shell::Posix);
    assert_eq!(line.0.iter().filter(|run| run.program == "ls").count(), 1);
}

#[test]
fn triggers_for_one_program_have_keys_of_their_own() {
    let line = CommandLine::new("npx tsc && git push --force origin", Shell::Posix);
    for other in [
        "git clean --force",
        "git push --tags",
        "git fetch origin",
        "npx prisma",
        "git push origin main",
    ] {
        let trigger = CommandTrigger::new(other).unwrap();
        assert!(line.keys().all(|key| key != trigger.key()), "{other}");
    }
}

#[test]
fn no_row_of_the_table_is_hidden_by_an_earlier_one() {
    for row in PROGRAMS {
        for name in row.names {
            assert_eq!(Program::named(name).unwrap().names, row.names);
        }
    }
}

fn any_words() -> impl Strategy<Value = String> {
    let words = "git push stash rm cp sed docker compose exec pnpm bash sudo find -exec kubectl python3 cd ssh \
                 -f -rf -n -c -i -é --force --a=b -- - + +x a:b x ./x/ .. é ; | > << ( ) A=1 ''";
    prop::collection::vec(select(words.split_whitespace().collect::<Vec<_>>()), 1..7)
        .prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_index_finds_every_trigger_that_matches(trigger in any_words(), more in any_words()) {
        if CommandTrigger::new(&trigger).is_some() {
            // `fires` asserts that the key is among the line's.
            for line in [format!("{trigger} {more}"), format!("{more} {trigger}"), more] {
                fires(&trigger, &line, Shell::Posix);
            }
        }
    }

    #[test]
    fn options_fire_however_they_are_ordered_and_bundled(
        letters in Just(vec!["r", "f", "v", "d"]).prop_shuffle(),
        gaps in prop::collection::vec(select(vec!["", " -", " x -"]), 4),
    ) {
        let options: String = letters.iter().zip(gaps).flat_map(|(letter, gap)| [letter, gap]).collect();
        for program in ["rm", "tool"] {
            let (trigger, line) = (format!("{program} -rf"), format!("{program} -{options}"));
            prop_assert!(fires(&trigger, &line, Shell::Posix));
            prop_assert!(!fires(&trigger, &line.replace('f', "i"), Shell::Posix));
        }
    }
}
