//! What the words of a line say: that it is finished, or that its date is a due date.
//!
//! The lists are in the form that `words` gives, in English, Hungarian, Portuguese, Hindi and
//! Hebrew.

use std::ops::Range;

use jiff::civil::Date;
use memoria_format::document::dates::dates_in;
use memoria_shared::fold::name_key;
use unicode_normalization::char::is_combining_mark;

/// How much of a line is read on each side of a date.
const NEARBY_BYTES: usize = 120;

const FINISHED: &str = "done completed finished submitted resolved cancelled canceled deployed released published \
    implemented leadva kesz teljesitve befejezve elkeszult megoldva tesztelve letrehozva implementalva megirva aktivalva \
    feito feita feitos feitas concluido concluida concluidos concluidas entregue entregues resolvido resolvida \
    पूरा पूरी पूरे पूर्ण בוצע בוצעה בוצעו הושלם הושלמה הושלמו הוגש הוגשה הוגשו הסתיים הסתיימה";
const NEGATIONS: &str = "not no t dont cannot never without avoid stop nem ne nincs nelkul nao nunca sem \
    नहीं न मत बिना לא אל אין בלי ללא טרם";
/// Words that, beside a marker such as "done", say that the thing has not happened, or that the
/// marker describes a noun: "pay for the work done".
const HEDGES: &str = "be get gets getting go goes going have make want until till unless when once if after before almost \
    nearly half partly partially mostly must should needs need for pay renew review check verify approve majdnem legyen \
    ser estar ficar ter seja esteja fique deixar quase quando se para pagar renovar rever verificar तक जब अगर लगभग करना \
    כמעט אם כאשר עד";
/// All that may stand with a marker and leave it bare: "status: done", "पूरा हो गया".
const FILLERS: &str = "status estado हो गया गई गयी गए गये हुआ हुई हुए";
/// Words that outweigh a marker anywhere on its line: "make sure it is done", "staging done, prod
/// pending".
const STILL_OPEN: &str = "sure ensure pending planned pendente garantir previsto prevista";
/// Words that, after a tick, say that the tick is for a part only: "tests ✅ but docs missing".
const CONTRASTS: &str = "but except missing still next left remaining todo mas falta faltam exceto hianyzik लेकिन बाकी אבל חסר";
const ARTICLES: &str = "the a an az egy o os um uma";
const DUE: &str = "due overdue by deadline until till before expires expired hatarido prazo ate limite vence venceu \
    vencimento vencido vencida expira expirou atraso डेडलाइन सीमा עד דדליין יעד";
const DUE_AFTER: &str = "ig तक";
const STARTED: &str = "started start since from began created added updated desde";
/// Words that may stand between a date and the word that says what the date is.
const BEFORE_DATE: &str = "on is was date since a ao o em no dia desde ה ל ב יום ליום תאריך לתאריך";
/// What marks a heading as one of deadlines. Each entry is the start of a word or, with a final
/// space, a whole word.
const DEADLINE_HEADINGS: &str = "deadline,due ,overdue ,hatarid,prazo,data limite,datas limite,vencimento,\
    समय सीमा,समयसीमा,अंतिम तिथि,डेडलाइन,דדליין,דדליינ,מועד,תאריך יעד,תאריכי יעד";
/// The signs that change what an open item means, where other punctuation does not.
const SIGNS: &str = "<>=≤≥≠±×÷%$€£¥₹₪→←↑↓";

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '+' | '#')
}

/// Each word as it is written, and as `words` gives it.
fn spellings(text: &str) -> impl Iterator<Item = (&str, String)> {
    let written = text
        .split(|c| !is_in_word(c))
        .map(|word| word.trim_start_matches(['#', '+']));
    written
        .map(|word| (word, name_key(word)))
        .filter(|(_, word)| !word.is_empty())
}

/// The words of a text, without case, accents, emoji and punctuation.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    spellings(text).map(|(_, word)| word)
}

fn is_among(word: &str, list: &str) -> bool {
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

/// The words of a text as `spellings` gives them, and between them its signs, as in `> 5` or `-5`.
fn words_and_signs(text: &str) -> impl Iterator<Item = (&str, String)> {
    let is_sign = |&(at, sign): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + sign.len()..]);
        match sign {
            "!" => after.starts_with('='),
            "-" | "+" => {
                after.starts_with(|c: char| c.is_ascii_digit()) && before.ends_with([' ', '(', '='])
            }
            _ => true,
        }
    };
    let signs = text
        .match_indices(|c| SIGNS.contains(c) || "!-+".contains(c))
        .filter(is_sign);
    let mut done = 0;
    signs.chain([(text.len(), "")]).flat_map(move |(at, sign)| {
        let before = &text[std::mem::replace(&mut done, at + sign.len())..at];
        spellings(before).chain((!sign.is_empty()).then(|| (sign, sign.to_owned())))
    })
}

/// A key that is equal for two wordings that differ only in case, accents, punctuation and
/// articles.
pub fn key(text: &str) -> String {
    let (mut spellings, mut kept) = (words_and_signs(text).enumerate().peekable(), Vec::new());
    while let Some((place, (written, word))) = spellings.next() {
        // "Update OS" and "plan A" end in no article, and have none in the middle of a text either.
        let is_name = written.len() <= 2
            && written
                .chars()
                .skip(usize::from(place == 0))
                .any(char::is_uppercase);
        if is_name || spellings.peek().is_none() || !is_among(&word, ARTICLES) {
            kept.push(word);
        }
    }
    if kept.is_empty() {
        text.trim().to_owned()
    } else {
        kept.join(" ")
    }
}

/// Whether one key is the other with at most half of its words left out, and no negation or
/// sign among those.
pub(crate) fn shortens(short: &str, whole: &str) -> bool {
    let mut wanted = short.split(' ').peekable();
    whole.split(' ').count() <= short.split(' ').count() * 2
        && whole.split(' ').all(|word| {
            wanted.next_if_eq(&word).is_some()
                || !is_among(word, NEGATIONS) && word.contains(char::is_alphanumeric)
        })
        && wanted.peek().is_none()
}

pub(crate) fn names_deadlines(title: &str) -> bool {
    let title = format!(" {} ", words(title).collect::<Vec<_>>().join(" "));
    DEADLINE_HEADINGS
        .split(',')
        .any(|name| title.contains(&format!(" {name}")))
}

/// Whether the text is just a word such as "Done".
pub(crate) fn is_marker(text: &str) -> bool {
    let mut words = words(text).filter(|word| !is_among(word, FILLERS));
    words.next().is_some_and(|word| is_among(&word, FINISHED)) && words.next().is_none()
}

/// Whether what follows a tick leaves something to do.
pub fn goes_on(after: &str) -> bool {
    after.trim_start().starts_with([',', ';']) && after.contains(char::is_alphabetic)
        || after.contains(['❌', '⏳'])
        || words(after).any(|word| {
            [CONTRASTS, NEGATIONS, STILL_OPEN]
                .iter()
                .any(|list| is_among(&word, list))
        })
}

/// Whether the words around the date at `at` say that something is due then.
pub(crate) fn is_due_date(line: &str, at: &Range<usize>) -> bool {
    follows(line, at.start, DUE)
        || words(text_after(line, at.end))
            .next()
            .is_some_and(|word| is_among(&word, DUE_AFTER))
}

pub(crate) fn is_start_date(line: &str, at: usize) -> bool {
    follows(line, at, STARTED)
}

fn follows(line: &str, at: usize, list: &str) -> bool {
    let before: Vec<String> = words(text_before(line, at)).collect();
    let nearest = before
        .iter()
        .rev()
        .find(|word| is_among(word, list) || !is_among(word, BEFORE_DATE));
    nearest.is_some_and(|word| is_among(word, list))
}

/// Whether a line's words say that it is finished. While one of its dates is still to come, only a
/// bare mark does: a deadline shown too long costs less than one that is hidden.
pub(crate) fn says_finished(line: &str, today: Date) -> bool {
    let is_to_come = dates_in(line).any(|(_, day)| day >= today);
    let is_open = words(line).any(|word| is_among(&word, STILL_OPEN)) || line.contains("TODO");
    !is_open && (has_bare_mark(line) || !is_to_come && states_it(line))
}

/// Whether a marker stands by itself: in brackets, in a table's cell, after the line's last dash
/// or comma, or in capitals at either end.
fn has_bare_mark(line: &str) -> bool {
    let is_mark = |text: &str| is_marker(text) && !text.contains('?');
    let mut asides = line
        .split(['(', '['])
        .skip(1)
        .filter_map(|rest| Some(rest.split_once([')', ']'])?.0));
    // In `| Published | <date> |` the first cell is the subject.
    let mut cells = line.split('|').skip(2);
    let last = line
        .rsplit_once([',', ';', '—', '–'])
        .into_iter()
        .chain(line.rsplit_once(" - "));
    let is_shouted = |(written, word): (&str, String)| {
        written.chars().all(char::is_uppercase) && is_among(&word, FINISHED)
    };
    asides.any(is_mark)
        || cells.any(is_mark)
        || last.map(|(_, last)| last).any(is_mark)
        || [spellings(line).next(), spellings(line).last()]
            .into_iter()
            .flatten()
            .any(is_shouted)
            && !is_hedged(line)
}

/// Whether the line's first clause says that it is finished, or a later clause starts by saying so.
/// In "Flight, booking completed" the second clause is about something else.
fn states_it(line: &str) -> bool {
    let clauses = line
        .split([',', ';', '(', '|', '—', '–'])
        .flat_map(|clause| clause.split(" - "));
    let lettered = |clause: &str| {
        Vec::from_iter(words(clause).filter(|word| word.contains(char::is_alphabetic)))
    };
    let mut clauses = clauses
        .map(|clause| (clause, lettered(clause)))
        .filter(|(_, words)| !words.is_empty())
        .enumerate();
    clauses.any(|(number, (clause, words))| {
        let is_live = words
            .windows(2)
            .any(|pair| pair[1] == "live" && is_among(&pair[0], "is now went status"));
        let read = if number == 0 { words.len() } else { 1 };
        (is_live || words[..read].iter().any(|word| is_among(word, FINISHED))) && !is_hedged(clause)
    })
}

fn is_hedged(text: &str) -> bool {
    text.contains(['?', '%'])
        || words(text).any(|word| is_among(&word, HEDGES) || is_among(&word, NEGATIONS))
}

pub(crate) fn text_before(line: &str, at: usize) -> &str {
    &line[line.floor_char_boundary(at.saturating_sub(NEARBY_BYTES))..at]
}

pub(crate) fn text_after(line: &str, at: usize) -> &str {
    &line[at..line.floor_char_boundary(at + NEARBY_BYTES)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_drops_articles_but_not_their_look_alikes() {
        for (one, other) in [
            ("Write the tests.", "write tests"),
            ("A plan", "plan"),
            ("Os testes", "testes"),
        ] {
            assert_eq!(key(one), key(other));
        }
        for (one, other) in [
            ("Update OS", "Update"),
            ("Set limit > 5", "Set limit < 5"),
            ("Set limit >= 5", "Set limit > 5"),
            ("Check a != b", "Check a = b"),
            ("Offset -5", "Offset 5"),
            ("Raise by 5%", "Raise by 5"),
            ("ship plan a", "ship plan"),
            ("OS update", "update"),
            ("Plan A now", "plan now"),
        ] {
            assert_ne!(key(one), key(other));
        }
    }

    #[test]
    fn a_shortened_text_keeps_the_order_and_every_negation() {
        for (short, whole, fits) in [
            ("renew certificate", "Renew the TLS certificate today", true),
            ("not deploy v2", "Do not deploy v2", true),
            ("deploy v2", "Do not deploy v2", false),
            ("deploy v2", "Don't deploy v2", false),
            ("publicar v2", "Não publicar a v2", false),
            ("move prod to staging", "Move staging to prod", false),
            ("renew", "Renew the TLS certificate", false),
        ] {
            assert_eq!(shortens(&key(short), &key(whole)), fits, "{short}: {whole}");
        }
    }
}
