//! Text triggers.

use super::*;

fn phrase(written: &str) -> TextTrigger {
    TextTrigger::new(written).unwrap()
}

#[test]
fn a_phrase_is_literal_but_for_letter_case_and_white_space() {
    assert!(phrase("DROP TABLE").is_in("psql -c \"drop\n\t table users\""));
    assert!(phrase("`Ação`").is_in("AC\u{327}A\u{303}O"));
    assert!(!phrase("DROP TABLE").is_in("droptable"));
    assert!(!phrase("a.*b").is_in("a to b"));
}

#[test]
fn an_edit_fires_only_if_it_adds_the_phrase() {
    let unwrap = phrase(".unwrap()");
    assert!(unwrap.is_added("a.unwrap()", "a.unwrap().b.unwrap()"));
    assert!(!unwrap.is_added("a.unwrap()", "b.unwrap()"));
    assert!(!unwrap.is_added("a.unwrap()", "a?"));
}

#[test]
fn a_phrase_that_would_be_in_every_text_is_refused() {
    for written in ["", " \n", "a", "a b", "``", "`if`"] {
        assert_eq!(TextTrigger::new(written), None, "{written}");
    }
}

#[test]
fn code_and_sql_are_told_from_commands() {
    for written in [
        "DROP TABLE",
        "drop table",
        "Delete From users",
        "console.log(",
        "`.unwrap()`",
        "dbg!",
        "@ts-ignore",
        "TODO:",
    ] {
        assert!(is_phrase(written), "{written}");
    }
    for written in [
        "git push",
        "Bash(git push *)",
        "HUSKY=0 git commit",
        "A=$(pwd) make",
        "R CMD check",
        "(cd x; make)",
        "./deploy.sh",
        "Remove-Item -Recurse",
        "dropdb",
        "truncate -s 0",
        "psql -c 'DROP TABLE'",
        "*",
        "--force",
        "",
    ] {
        assert!(!is_phrase(written), "{written}");
    }
}
