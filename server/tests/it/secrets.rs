//! Secrets reach no file, no index and no model.

use std::fs;

use serde_json::json;

use crate::support::{Home, files_below};

fn files_holding(home: &Home, secret: &str) -> Vec<String> {
    let holds = |text: String| text.to_lowercase().contains(&secret.to_lowercase());
    let files = files_below(&home.user).into_iter().map(|path| {
        (
            path.display().to_string(),
            fs::read(path).unwrap_or_default(),
        )
    });
    files
        .filter(|(path, bytes)| holds(path.clone()) || holds(String::from_utf8_lossy(bytes).into()))
        .map(|(path, _)| path)
        .collect()
}

#[test]
fn a_token_in_any_field_or_query_is_written_nowhere() {
    let home = Home::new();
    let secret = "q7w8e9r0".repeat(4);
    let token = format!("ghp_{secret}");
    let mut client = home.mcp();
    let reply = client.call(
        "memoria_adicionar",
        json!({
            "tipo": "licao", "titulo": format!("Use {token}"), "texto": format!("It is {token}."), "etiquetas": [token],
            "url": format!("https://x.example/?t={token}"), "projeto": format!("p {token}"), "tarefa": token, "epico": token,
            "ficheiros": [token], "ligacoes": [token], "sinonimos": [token],
        }),
    );
    assert!(
        reply.contains("10 secrets were redacted") && !reply.contains(&secret),
        "{reply}"
    );
    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "Use [REDACTED]", "texto": format!("Now {token}"), "acrescentar": token }),
    );
    client.search(&format!("what is {token}"));
    assert!(
        !client
            .refuse("get_memory", json!({ "name": token }))
            .contains(&secret)
    );
    assert_eq!(files_holding(&home, &secret), [""; 0]);
}

#[test]
fn values_are_redacted_and_what_only_looks_like_one_is_kept() {
    let home = Home::new();
    let key = format!(
        "-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----",
        "MIIEvQ9+".repeat(8)
    );
    let text = |[a, b, c, d, e]: [&str; 5]| {
        format!(
            "DB_PASSWORD=\"{a}\"\n{{\"api_key\": \"{b}\"}}\npostgres://u:{c}@h/db\nAuthorization: Bearer {d}\n{e}\n\
             9fceb02d0ae598e95dc970b74767f19372d61af8 123e4567-e89b-12d3-a456-426614174000\n\
             password=$DB_PASSWORD max_tokens=4096 the token: it expires hourly"
        )
    };
    let id = home.mcp().save(
        "Settings",
        &text(["a b c9", "x9f31b", "pw9", "abc123def", &key]),
    );
    assert!(
        home.read(&id)
            .ends_with(&format!("\n\n{}\n", text(["[REDACTED]"; 5]))),
        "{}",
        home.read(&id)
    );
}

#[test]
fn a_secret_in_a_sentence_a_cookie_or_another_language_is_written_nowhere() {
    let home = Home::new();
    let (password, key) = (["Tr0ub", "4dor&3"].concat(), "9f8e7d6c".repeat(4));
    let text = |password: &str, key: &str, login: &str| {
        let names = [
            "סיסמה",
            "पासवर्ड",
            "contraseña",
            "Passwort",
            "mot de passe",
            "пароль",
            "密码",
        ];
        format!(
            "The staging password is {password}\nAPI key for prod is {key}\nCookie: session={key}\n\
             SERVICE_CREDENTIAL={password}\nBASIC_AUTH={login}\npassword:: {password}\n\
             password：{password}\n{}",
            names.map(|name| format!("{name}: {password}\n")).concat()
        )
    };
    let id = home
        .mcp()
        .save("Access", &text(&password, &key, &format!("ops:{password}")));
    let saved = home.read(&id);
    assert!(
        saved.ends_with(&text("[REDACTED]", "[REDACTED]", "[REDACTED]")),
        "{saved}"
    );
    assert_eq!(files_holding(&home, "Tr0ub"), [""; 0]);
    assert_eq!(files_holding(&home, &key), [""; 0]);
}

#[test]
fn ordinary_values_after_the_name_of_a_secret_are_saved_as_written() {
    let home = Home::new();
    let text = r#"type Token = "word" | "number"
token: "spacing-md"
existingSecret: "postgres-auth"
id-token: "write"
PublicKeyToken=793cf4220c917b85
PASSWORD_HASHER=bcrypt_sha256
DB_SECRET=arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-a1B2c3
"#;
    let saved = home.read(&home.mcp().save("Settings", text));
    assert!(saved.ends_with(text), "{saved}");
}

#[test]
fn a_hand_written_password_stays_in_its_file_and_no_model_sees_or_destroys_it() {
    let home = Home::new();
    let path = home.note(
        "acme/db.md",
        "Database",
        "url: postgres://u:hunter2x@h/db",
        "Log in with password=hunter2x first.",
    );
    let mut client = home.mcp();
    let read = client.call("get_memory", json!({ "name": "Database" }));
    let found = client.call("memoria_procurar", json!({ "texto": "password" }));
    assert!(
        read.contains("password=[REDACTED] first")
            && found.contains("Database")
            && !(read + &found).contains("hunter2x")
    );
    assert_eq!(client.search("hunter2x"), [""; 0]);
    assert_eq!(
        files_holding(&home, "password=hunter2x"),
        [path.to_str().unwrap()]
    );

    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "Database", "etiquetas": ["db"] }),
    );
    for (field, masked) in [
        ("texto", "Log in with password=[REDACTED] first."),
        ("url", "postgres://u:[REDACTED]@h/db"),
    ] {
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": "Database", field: masked }),
        );
        let uncovering = json!({ "id_ou_caminho": "Database", field: "It is [REDACTED]" });
        assert!(
            client
                .refuse("memoria_atualizar", uncovering)
                .contains("holds a secret")
        );
    }
    assert_eq!(home.read("acme/db.md").matches("hunter2x").count(), 2);
}

#[test]
fn a_purge_leaves_no_trace_in_history_index_or_log() {
    let home = Home::new();
    let mut client = home.mcp();
    let id = client.save("Zanzibar plans", "Zanzibar is confidential.");
    let kept = client.save("Other", "cache");
    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": id, "texto": "Zanzibar, again." }),
    );
    assert_eq!(client.search("zanzibar"), [id.as_str()]);
    home.run(&["forget", &id]);
    assert_ne!(files_holding(&home, "zanzibar"), [""; 0]);
    home.run(&["forget", "--purge", &id]);
    assert_eq!(files_holding(&home, "zanzibar"), [""; 0]);
    assert_eq!(client.search("cache"), [kept]);
}
