//! Words are found as people type them, in many languages and with no setting.

use serde_json::json;

use crate::searching::store;

/// Stores each text as a note, and checks that each query finds its own note first.
fn assert_each_is_found(cases: &[(&str, &str)]) {
    let texts: Vec<&str> = cases.iter().map(|(text, _)| *text).collect();
    let home = store(&texts);
    let mut client = home.mcp();
    for (number, (text, query)) in cases.iter().enumerate() {
        let reply = client.call("memoria_procurar", json!({ "texto": query }));
        let first = crate::support::Client::ids(&reply).into_iter().next();
        assert_eq!(
            first,
            Some(format!("acme/n{number}.md")),
            "{query} in {text}"
        );
        assert!(!reply.contains("No memory has"), "{query} was corrected");
    }
}

#[test]
fn a_word_is_found_without_its_clitic() {
    assert_each_is_found(&[
        ("L'authentification", "authentification"),
        ("d’index", "index"),
        ("dell'utente", "utente"),
        ("d'água", "agua"),
        ("DB'de", "db"),
        ("O'Brien", "obrien"),
    ]);
}

#[test]
fn letters_are_found_by_what_people_type_for_them() {
    assert_each_is_found(&[
        ("Straße", "strasse"),
        ("ışık", "IŞIK"),
        ("đường", "duong"),
        ("Łódź", "lodz"),
        ("cœur", "coeur"),
        ("søk", "sok"),
        ("الخَادِم", "خادم"),
        ("إلى", "الى"),
        ("٤٠٤", "404"),
        ("۵۰۳", "503"),
        ("کلید", "كليد"),
    ]);
}

#[test]
fn a_word_is_found_in_another_inflection() {
    assert_each_is_found(&[
        (
            "Las reuniones fueron canceladas por el equipo",
            "cancelaron",
        ),
        ("Les tests sont déployés dans la nuit", "deployer"),
        ("Die Häuser sind nicht fertig", "Hauses"),
        ("Il server non ha salvato gli ordini", "salvare"),
        ("Οι άνθρωποι", "ανθρώπων"),
        ("новый сервер", "нового"),
    ]);
    let home = store(&["Релиз в пятницу", "Чёрная пятница"]);
    assert_eq!(home.titles("пятница"), ["n1", "n0"]);
}

#[test]
fn a_word_is_found_inside_longer_ones_though_a_note_has_it_whole() {
    let home = store(&[
        "Datenbankverbindung",
        "Datenbank",
        "auth",
        "authentic",
        "Netzwerkzugriffsfehler",
        "Zugriff",
    ]);
    assert_eq!(home.titles("Datenbank"), ["n1", "n0"]);
    assert_eq!(home.titles("Verbindung"), ["n0"]);
    assert_eq!(home.titles("auth"), ["n2", "n3"]);
    assert_eq!(home.titles("Zugriff"), ["n5", "n4"]);
}

#[test]
fn an_accent_keeps_a_word_from_being_a_stop_word() {
    let home = store(&["Un thé vert", "the cat, the dog, the end", "vert"]);
    assert_eq!(home.titles("thé"), ["n0"]);
    assert_eq!(home.titles("THE\u{301} vert"), ["n0", "n2"]);
}

#[test]
fn a_hidden_note_s_compounds_and_stems_are_not_given_away() {
    let home = store(&["cache"]);
    home.note(
        "secret/a.md",
        "Other",
        "",
        "Die Krebsdiagnose ist da, und die Häuser",
    );
    home.run(&["project", "secret", "--private"]);
    let mut client = home.mcp();
    let mut reply = |word: &str| {
        client.call(
            "memoria_procurar",
            json!({ "texto": format!("cache {word}") }),
        )
    };
    let unknown = reply("leuke");
    for word in ["diagnose", "krebs", "hauses"] {
        assert_eq!(reply(word), unknown, "{word}");
    }
}
