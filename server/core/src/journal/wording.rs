//! What the words of a line say: that it is finished, or that its date is a due date.
//!
//! The lists are in the form that `words` gives, in English, Hungarian, Portuguese, Hindi and
//! Hebrew.

use jiff::civil::Date;
use memoria_format::document::dates::{DATE_BYTES, leading_date};
use memoria_shared::fold::name_key;
use unicode_normalization::char::is_combining_mark;

/// How much of a line is read on each side of a date or a marker.
const NEARBY_BYTES: usize = 120;

const FINISHED: &str = "done completed finished submitted resolved cancelled canceled deployed released published \
    implemented leadva kesz teljesitve befejezve elkeszult megoldva tesztelve letrehozva implementalva megirva aktivalva \
    feito feita feitos feitas concluido concluida concluidos concluidas entregue entregues resolvido resolvida \
    पूरा पूरी पूरे पूर्ण בוצע בוצעה בוצעו הושלם הושלמה הושלמו הוגש הוגשה הוגשו הסתיים הסתיימה";
const NEGATIONS: &str = "not no t dont cannot never without avoid stop nem ne nincs nelkul nao nunca sem \
    नहीं न मत बिना לא אל אין בלי ללא טרם";
/// Words that, before a marker such as "done", say that the thing has not happened yet.
const HEDGES: &str = "be get gets getting go goes going have make want until till when once if after before almost \
    nearly half partly partially mostly must should needs need majdnem legyen ser estar ficar ter seja esteja fique \
    deixar quase quando se तक जब अगर लगभग כמעט אם כאשר עד";
/// Words that, before a marker, make the marker describe a noun: "pay for the work done".
const TASKS: &str = "for pay renew review check verify approve para pagar renovar rever verificar";
/// Words that, straight before a marker, make the marker a statement.
const STATES: &str = "is are was were been now went already status foi esta";
/// All that may follow a marker in its clause, besides a date that has come.
const CIRCUMSTANCES: &str = "on in at as of early late time today yesterday already last week month em a no dia hoje \
    ontem ma tegnap हो गया गई गयी गए गये हुआ हुई हुए चुका चुकी चुके किया की कर लिया ली दिया दी है हैं था थी \
    ב היום אתמול בהצלחה";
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
const CLAUSE_ENDS: [char; 10] = [',', ';', ':', '(', ')', '|', '—', '–', '!', '।'];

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

/// A key that is equal for two wordings that differ only in case, accents, punctuation and
/// articles.
pub fn key(text: &str) -> String {
    let (mut spellings, mut kept) = (spellings(text).enumerate().peekable(), Vec::new());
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

/// Whether one key is the other with at most half of its words left out, and no negation among
/// those.
pub(crate) fn shortens(short: &str, whole: &str) -> bool {
    let mut wanted = short.split(' ').peekable();
    whole.split(' ').count() <= short.split(' ').count() * 2
        && whole
            .split(' ')
            .all(|word| wanted.next_if_eq(&word).is_some() || !is_among(word, NEGATIONS))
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
    let mut words = words(text);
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
pub(crate) fn is_due_date(line: &str, at: usize) -> bool {
    follows(line, at, DUE)
        || words(text_after(line, at + DATE_BYTES))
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

/// Whether a line's words say that it is finished. When in doubt it is unfinished: a deadline shown
/// too long costs less than one that is hidden.
pub(crate) fn says_finished(line: &str, today: Date) -> bool {
    let all: Vec<String> = words(line).collect();
    // In Portuguese "todo" means "all": "todo o relatório", "todo concluído".
    let is_to_do = |at: usize| {
        all.get(at + 1)
            .is_none_or(|next| next != "o" && !is_among(next, FINISHED))
    };
    if all
        .iter()
        .enumerate()
        .any(|(at, word)| is_among(word, STILL_OPEN) || word == "todo" && is_to_do(at))
    {
        return false;
    }
    let is_past = days_in(line)
        .map(|(_, day)| day)
        .max()
        .is_some_and(|latest| latest < today);
    let mut next = 0;
    line.split_inclusive(|c| !is_in_word(c)).any(|piece| {
        let (start, written) = (next, piece.trim_end_matches(|c| !is_in_word(c)));
        next += piece.len();
        words(written).any(|word| word == "live" || is_among(&word, FINISHED))
            && states_a_fact(
                text_before(line, start),
                written,
                text_after(line, start + written.len()),
                today,
                is_past,
            )
    })
}

/// Whether a marker with this text around it says that the line's own matter has happened. Where
/// all the line's dates have passed, it is believed more readily.
fn states_a_fact(before: &str, marker: &str, after: &str, today: Date, is_past: bool) -> bool {
    let lettered = |text: &str| {
        words(text)
            .filter(|word| word.contains(char::is_alphabetic))
            .collect::<Vec<_>>()
    };
    let clause = before
        .rsplit(CLAUSE_ENDS)
        .next()
        .and_then(|clause| clause.rsplit(" - ").next())
        .unwrap_or_default();
    let (earlier, subject) = (lettered(before), lettered(clause));
    if subject
        .iter()
        .any(|word| is_among(word, HEDGES) || is_among(word, NEGATIONS))
        || clause.trim_end().ends_with('%')
    {
        return false;
    }
    if marker == "DONE" {
        return true;
    }
    let is_stated = earlier.last().is_some_and(|word| is_among(word, STATES));
    let describes_a_noun = marker.eq_ignore_ascii_case("live")
        || subject
            .iter()
            .rev()
            .skip(1)
            .any(|word| is_among(word, TASKS));
    // In "Published: <date>" the date is the marker's. In "| Report | Done | <date> |" it is not.
    let stands_apart = subject.is_empty() && !earlier.is_empty();
    let onward =
        after.trim_start_matches(|c| " *_:".contains(c) || !stands_apart && "|(,-–—".contains(c));
    if describes_a_noun && !is_stated || leading_date(onward).is_some_and(|day| day > today) {
        return false;
    }
    let rest = after
        .split(CLAUSE_ENDS)
        .next()
        .and_then(|rest| rest.split(" - ").next())
        .unwrap_or_default();
    let rest = rest.split(". ").next().unwrap_or_default();
    // A later clause may name a step that is still to come: "Draft done, final due <date>".
    let is_next_step =
        |clause: &str| lettered(clause).len() >= 2 && days_in(clause).any(|(_, day)| day >= today);
    if !earlier.is_empty() && after[rest.len()..].split(CLAUSE_ENDS).any(is_next_step) {
        return false;
    }
    let tail = lettered(rest);
    let has_object =
        earlier.is_empty() && tail.first().is_some_and(|word| is_among(word, "the an it"));
    let number = rest
        .find(|c: char| c.is_ascii_digit())
        .map(|at| leading_date(&rest[at..]));
    let is_circumstance = number.is_none_or(|day| day.is_some_and(|day| day <= today))
        && tail.iter().all(|word| is_among(word, CIRCUMSTANCES))
        // "Feedback on the paper submitted yesterday" is about the feedback. In Hindi the verb always follows.
        && (is_stated || subject.len() <= 2 || tail.iter().all(|word| !word.is_ascii()));
    !rest.contains('?')
        && (has_object || is_circumstance || is_past && (is_stated || subject.len() <= 2))
}

/// Each date, with where it starts.
pub(crate) fn days_in(text: &str) -> impl Iterator<Item = (usize, Date)> {
    let starts = text
        .match_indices('-')
        .filter_map(|(dash, _)| dash.checked_sub(4));
    starts.filter_map(|at| Some((at, leading_date(text.get(at..)?)?)))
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
