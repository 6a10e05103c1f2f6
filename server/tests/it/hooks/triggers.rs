//! Command triggers match a line as its programs read it.

use crate::support::Home;
use crate::support::hook::Answer::{self, Silence};

/// The hook's answer to each line, in a conversation of its own, when one rule has `trigger`.
fn answers(trigger: &str, lines: &[&str]) -> Vec<Answer> {
    let home = Home::in_acme();
    let fields = format!("comandos: [{trigger}]");
    home.typed_note("acme", "nao_fazer", "The rule", &fields, "Its reason.");
    home.run(&["reindex"]);
    lines
        .iter()
        .map(|line| home.conversation().run(line))
        .collect()
}

fn assert_held(trigger: &str, lines: &[&str]) {
    for (answer, line) in answers(trigger, lines).into_iter().zip(lines) {
        assert_ne!(answer, Silence, "{trigger} misses {line}");
        assert!(answer.denial().contains("Its reason."));
    }
}

fn assert_silent(trigger: &str, lines: &[&str]) {
    for (answer, line) in answers(trigger, lines).into_iter().zip(lines) {
        assert_eq!(answer, Silence, "{trigger} fires on {line}");
    }
}

#[test]
fn options_may_be_bundled_split_and_reordered() {
    assert_held("rm -rf", &["rm -rfv x", "rm -r -f x", "rm -Rf x"]);
    assert_held("git clean -fd", &["git clean -fdx"]);
    assert_held("git commit -a", &["git commit -am x"]);
    assert_held("git push -f", &["git push -uf origin x"]);
    assert_held("kubectl delete -n prod", &["kubectl -n prod delete pod x"]);
    assert_held("kubectl --context prod", &["kubectl --context=prod get po"]);
}

#[test]
fn other_spellings_of_an_option_or_a_program_fire() {
    assert_held(
        "git push --force",
        &["git push -f", "git push origin +main"],
    );
    assert_held("git add -A", &["git add --all"]);
    assert_held("pip install", &["pip3 install x"]);
}

#[test]
fn a_wrapped_command_fires() {
    assert_held("npm install", &["docker compose exec web npm install x"]);
    assert_held(
        "git push --force",
        &[
            "rtk git push --force",
            "mise exec -- git push --force",
            "direnv exec . git push --force",
            "op run -- git push --force",
            "nix develop -c git push --force",
            "flock /tmp/lock git push --force",
            "bash <<'EOF'\ncd api\ngit push --force\nEOF",
        ],
    );
}

#[test]
fn a_subcommand_counts_only_in_its_place() {
    assert_silent("git push", &["git stash push", "git checkout -b push"]);
    assert_silent("git commit", &["git log --grep commit"]);
    assert_silent("npm install", &["npm run install"]);
    assert_silent("kubectl delete", &["kubectl auth can-i delete pods"]);
}
