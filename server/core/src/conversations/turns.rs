//! Turns as the index holds them. Each starts with a sign for its role, which unlike a word is no
//! search term, and its other lines are indented, so that no text can pass for another turn.

use memoria_format::inert::one_line;
use memoria_format::limits::shorten;
use memoria_shared::conversation::{Role, Turn};

const SIGNS: [(Role, &str); 5] = [
    (Role::User, "» "),
    (Role::Agent, "• "),
    (Role::Command, "$ "),
    (Role::Error, "! "),
    (Role::Edit, "± "),
];

const QUOTED_CHARACTERS: usize = 200;

/// The start of a turn on one line, as a hint quotes it.
pub fn quoted(text: &str) -> String {
    shorten(
        &one_line(&shorten(text, 2 * QUOTED_CHARACTERS)),
        QUOTED_CHARACTERS,
    )
}

pub fn write(role: Role, text: &str) -> String {
    format!(
        "{}{}\n\n",
        SIGNS[role as usize].1,
        text.replace('\n', "\n ")
    )
}

pub fn read(text: &str) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for line in text.split('\n') {
        let start = |&(role, sign): &(Role, &str)| Some((role, line.strip_prefix(sign)?.into()));
        if let Some((role, text)) = SIGNS.iter().find_map(start) {
            turns.push(Turn { role, text });
        } else if let Some((more, last)) = line.strip_prefix(' ').zip(turns.last_mut()) {
            last.text.extend(["\n", more]);
        }
    }
    turns
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]
    #[test]
    fn turns_are_read_as_they_were_written(
        written in proptest::collection::vec((0..5usize, "[»•$!± a\n\r]{0,12}"), 0..6)
    ) {
        let turn = |(role, text): (usize, String)| Turn { role: SIGNS[role].0, text };
        let turns: Vec<Turn> = written.into_iter().map(turn).collect();
        let text: String = turns.iter().map(|turn| write(turn.role, &turn.text)).collect();
        assert_eq!(read(&text), turns);
    }
}
