use super::*;

#[test]
fn values_are_masked_and_the_rest_is_kept() {
    let token = format!("ghp_{}", "a1B2".repeat(9));
    let key = format!(
        "-----BEGIN RSA PRIVATE KEY-----\n{0}\n{0}\nab==\n-----END RSA PRIVATE KEY-----",
        "MIIEow9+".repeat(8)
    );
    let cut_key = format!("-----BEGIN PRIVATE KEY-----\n{}", "MIIEow9+".repeat(8));
    let jwt = format!("eyJ{0}.eyJ{0}.{0}", "hbGciOi9".repeat(2));
    let aws = format!("AKIA{}", "Q7".repeat(8));
    for (template, secret) in [
        ("use @ here", token.as_str()),
        ("fix_@", &token),
        ("id @, then", &aws),
        ("before\n@\nafter", &key),
        ("@\n\nIt was cut.", &cut_key),
        ("got @.", &jwt),
        ("DB_PASSWORD=\"@\" make", "a b c9"),
        ("{\"api_key\": \"@\"}", "x9f…"),
        ("postgres://u:@\u{1}h/db", "pw9"),
        ("redis://:@\u{1}h", "p@ss"),
        ("Authorization: Bearer @", "abc.DEF"),
        ("password=@", "hunter"),
        ("DB_PASSWORD_PROD=@", "Tr0ub4dor3"),
        ("STRIPE_KEY=@", "9f8e7d6c5b4a39281706"),
        ("dbPass = \"@\"", "Tr0ub4dor3"),
        ("password: str = \"@\"", "hunter"),
        ("os.environ[\"API_KEY\"] = \"@\"", "x9f31b"),
        ("DB_PASSWORD=@", "Summer(2024)x"),
        ("DB_PASSWORD=@", "correct.horse.battery"),
        ("DB_PASSWORD=@", "[k9Xq2vLm8"),
        ("JWT_SECRET=\"@\"", "my long signing phrase 99"),
        (
            "aws_secret_access_key = @",
            "wJalrXUtnFEMI/KaMDENG/bPxRfiCYzzKEY",
        ),
        ("curl -s -u admin:@ h", "hunter"),
        ("mysql -u root -p@ db", "hunter"),
        ("CREATE USER app WITH PASSWORD '@';", "hunter"),
        ("- name: DB_PASSWORD\n  value: @", "hunter"),
        ("<password>@</password>", "hunter"),
        ("postgres://app:@\u{1}db", "ab/Cd9+xZ"),
        ("the token password=@", "hunter"),
        ("https://h/x?token=@&page=2", "a8f3k2"),
        (
            &format!("https://h/x?token=$T&password=@&state={}", "s".repeat(200)),
            "hunter",
        ),
        ("db:\n  password: @\n  port: 1", "hunter"),
        ("The password: @, as agreed", "hunter2"),
        ("**Password:** `@`", "hunter2"),
        ("mysql --password @ -h db", "s3cret"),
        ("senha=@", "coração1"),
        ("Server=a;Pwd=@;Db=c", "x1y2"),
    ] {
        let fill = |value| template.replace('@', value).replace('\u{1}', "@");
        assert_eq!(redact(&fill(secret)), fill(MASK));
        assert_eq!(Redacted::new(&fill(MASK)).secrets(), 0, "{template}");
    }
}

#[test]
fn prose_hashes_and_placeholders_are_kept() {
    for text in [
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "123e4567-e89b-12d3-a456-426614174000",
        "password=$DB_PASSWORD token=${TOKEN} secret=<yours> api_key=YOUR_API_KEY password=****",
        "max_tokens=4096",
        "connect(password=db_password), list(page_token=next_page)",
        "password: SecretStr\nsecret: Uint8Array\nexistingSecret: \"postgres-credentials\"",
        "private_key = \"keys/dev.pem\", { password: \"Password is too short\" }",
        "docker build --secret id=npmrc,src=.npmrc",
        "http://localhost:3000?email=a@b.example docker://node:20@sha256:abc",
        "cache_key=user1234567890123456 PASSWORD_FILE=/run/db1 bypass=1 TOKEN_TTL=3600",
        "the token: it expires hourly",
        "Reset the password: open the console",
        "let token = lexer.next_token(); password: String, secret = os.environ[\"S\"]",
        "token=self.token PWD=/srv/app",
        "postgres://user:password@host/db and http://localhost:8080/@me",
        "a bearer token goes in Authorization: Bearer <token>",
        "the task-scheduler-configuration-service and sk-learn",
        "It starts with -----BEGIN PRIVATE KEY----- and goes on.",
        "pass --token to the command",
        "ghp_xxxxxxxxxxxxxxxxxxxx is the shape",
    ] {
        assert_eq!(redact(text), text);
    }
}

/// Each secret stands between `«` and `»`, and the rest must be kept.
fn assert_masks(lines: &[&str]) {
    let mut wrong = Vec::new();
    for line in lines {
        let parts = line.split(['«', '»']).enumerate();
        let expected: String = parts
            .map(|(at, part)| if at % 2 == 1 { MASK } else { part })
            .collect();
        let masked = redact(&line.replace(['«', '»'], "")).into_owned();
        if masked != expected || Redacted::new(&masked).secrets() > 0 {
            wrong.push(format!("{line} became {masked}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn addresses_lose_only_their_passwords_and_signatures() {
    assert_masks(&[
        "smtp://me@acme.example:«Tr0ub4dor3»@smtp.example:587",
        "postgres://app@srv:«Tr0ub4dor3»@srv.example/db",
        "app:«Tr0ub4dor3»@tcp(db:3306)/shop",
        "jdbc:oracle:thin:scott/«Tr0ub4dor3»@db",
        "https://a.blob.example/c?sv=2022&sig=«Xk9mq2LpXk9mq2LpXk9mq2Lp%2Bab%3D»&sp=r",
        "https://h/?TOKEN=«a8f3k2»&page=2",
        "git+ssh://git@h.example:team/app.git@v1 ssh://git@h.example:2222/app@v1",
        "user:password@tcp(db:3306)/shop jdbc:oracle:thin:@db:1521/x",
    ]);
}

#[test]
fn commands_lose_only_their_passwords() {
    assert_masks(&[
        "docker login -u me -p «Tr0ub4dor3» r.example",
        "docker login \\\n  -u me \\\n  -p «hunter»",
        "az login --service-principal -u app -p «Zt5~kQ9wLm2Xr» --tenant t",
        "redis-cli -a «Tr0ub4dor3» ping",
        "sqlcmd -S h -U sa -P '«Tr0ub 4dor3»'",
        "mongosh -u app -p «Tr0ub4dor3»",
        "docker exec -it mysql mysql -p«hunter»",
        "/usr/bin/mysqldump -p«hunter» db",
        "sshpass -p «hunter» ssh h",
        "curl -u \"admin:«hunter»\" -H \"Accept: a\" h",
        "aws configure set aws_secret_access_key «wJalrXUtnFEMI/K7MDENG/bPxRfiCYzz9KEYabcd»",
        "PGPASSWORD=«hunter» psql shop",
        "docker run -e MYSQL_ALLOW_EMPTY_PASSWORD=yes --name mysql -p3306:3306 mysql:8",
        "find /var/lib/mysql -name x -print",
        "find . -name mysql -prune",
        "ssh mysql1 -p2222",
        "mysql shop && ssh h -p2222",
        "mongosh -u app -p --quiet",
        "docker login -p is unsafe",
    ]);
}

#[test]
fn settings_lose_the_whole_secret_and_nothing_else() {
    assert_masks(&[
        "POSTGRES_PASSWORD: «supersecret»  # dev",
        "MYSQL_ROOT_PASSWORD: «my-secret-pw»",
        "password: «Winter(2024)!»",
        "password: «correct horse battery 9»",
        r#"{"password": "«MySecretPassword»"}"#,
        "db_password_prod: «Tr0ub4dor3»",
        "pass: «Tr0ub4dor3»",
        "secret: «hunter2»",
        "SMTP_PASS=«abcd efgh ijkl mnop»",
        "DB_PASSWORD=«Xk9;mq=2Lp»",
        "DB_PASSWORD=«ab'cd9Xq2Lm»",
        "PWD=«x1y2»;DATABASE=shop",
        "DB_PASSWORD=«ab'cd9;mq=2Lp»",
        "password: «hunter2.x»",
        "requirepass «r3d1sS3cr3t»",
        "AZURE_STORAGE_KEY=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»",
        "cache_key_v2: 9f8e7d6c5b4a39281706f5e4d3c2b1a0",
        "DB_PW=«Tr0ub4dor3»",
        "ENV DB_PASSWORD «hunter»",
        r#"openai_key = "«9f8e7d6c5b4a39281706f5e4d3c2b1a0»""#,
        r#"{"subscriptionKey": "«9f8e7d6c5b4a39281706f5e4d3c2b1a0»"}"#,
        "Ocp-Apim-Subscription-Key: «9f8e7d6c5b4a39281706f5e4d3c2b1a0»",
        r#"{"auths":{"r.example":{"auth":"«dXNlcjpUcjB1YjRkb3Iz»"}}}"#,
        "client-key-data: «LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQpNSUlF»",
        r#"{"name":"DB_PASSWORD","value":"«hunter»"}"#,
        r#"<add key="ApiKey" value="«9f8e7d6c5b4a39281706»" />"#,
        "SHOW_PASSWORD=0 RESET_PASSWORD=enabled CSRF_TOKEN=csrftoken",
        r#"cache_key = "9f8e7d6c5b4a39281706f5e4d3c2b1a0" CACHE_KEY=9f8e7d6c5b4a39281706f5e4d3c2b1a0"#,
        "Idempotency-Key: 9f8e7d6c5b4a39281706f5e4d3c2b1a0",
        "idempotency_key: 123e4567-e89b-12d3-a456-426614174000",
        "primary key: 9f8e7d6c5b4a39281706f5e4d3c2b1a0",
        r#"{"auth": "serviceToken", "forgotPassword": "Forgot it?", "password": "Palavra-passe"}"#,
        "password_encryption = scram-sha-256",
    ]);
}

#[test]
fn code_loses_only_its_literal_secrets() {
    assert_masks(&[
        "define('DB_PASSWORD', '«Tr0ub4dor3»');",
        r#"const API_KEY: &str = "«9f8e7d6c5b4a39281706»";"#,
        "alter user app with password '«Tr0ub4dor3»';",
        r#"secret = b"«x9f31b»""#,
        "API_KEY=settings.API_KEY",
        r#"SECRET_KEY=env("SECRET_KEY")"#,
        "TOKEN=`cat token.txt`",
        "token: H256",
        "SECRET_KEY_BASE=«abc123efg456»",
        "secret = Rails.application.credentials.secret_key_base",
        "gt_token: <Token![>]>::default(), secret: &Aligned64<[u8; 192]>",
        "pub fn_token: Token![fn], brace_token: braced!(content in input)",
        "type RevocableToken = oauth2::RevocableToken; let token: ResourceTokenResponse = get();",
        "let token = self.v2_token.clone(); user_pass = '%s:%s' % pair; pwd = (self.password.encode())",
        "password: varchar(255)",
        "login(user=user, password=pw)",
        "Client(api_key=cfg, token=tok)",
        r#"["DB_PASSWORD", "DB_HOST2"], {"type": "token", "value": "comma"}"#,
    ]);
}

#[test]
fn talk_about_secrets_is_kept() {
    assert_masks(&[
        "Refresh token: 15min lifetime",
        "Token: OAuth2 bearer",
        "API key: 1Password vault",
        "color token: gray-100",
        "Authorization: Bearer JWT",
        "Authorization: Basic authentication is off",
        "password: bcrypt with cost 12",
        "password: minimum allowed length 8",
        "Password: don't reuse it",
        "second pass: 1200ms, first pass: 9fceb02",
        "rows are identified by 'name'",
    ]);
}

#[test]
fn sentences_lose_only_their_secrets() {
    assert_masks(&[
        "The staging password is «Tr0ub4dor&3»",
        "The password for the staging database is «hunter2», as agreed.",
        "API key for prod is «9f8e7d6c5b4a39281706f5e4d3c2b1a0».",
        "The token (read-only) is now `«9f8e7d6c5b4a3928»`",
        "The password is «Winter-2024». The password is SHA-256. Reset password 20240103",
        "סיסמת המסד: «Tr0ub4dor&3»",
        "A chave da API é «9f8e7d6c5b4a3928»",
        "Stripe key: «9f8e7d6c5b4a3928», password hash: 9f8e7d6c5b4a3928",
        "The credentials are «admin:Tr0ub4dor&3»",
        "[password:: «Tr0ub4dor&3»]",
        "password = «Tr0ub4dor&x=3»",
        "Password for staging: «Winter24!»",
        "I reset the password to «Winter24!» today",
        "The password was changed to **«Winter24»**",
        "The wifi password is \"«swordfish»\".",
        "machine h.example login me password «hunter2»",
        "| password | «Tr0ub4dor&3» |",
        "A senha do banco é «Tr0ub4dor&3»",
        "הסיסמה היא «Tr0ub4dor&3»",
        "पासवर्ड «Tr0ub4dor&3» है।",
        "数据库密码是«Tr0ub4dor&3»，请保密",
        "The password is wrong! The password is base64-encoded. The password is in 1Password.",
        "The password is sent to server01. The token is valid for 3600s.",
        "The API key was rotated in 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "The cache key is 9f8e7d6c5b4a39281706f5e4d3c2b1a0",
        "The password hash is 9f8e7d6c5b4a39281706f5e4d3c2b1a0",
    ]);
}

#[test]
fn a_password_is_masked_in_any_language_after_any_sign() {
    let names = "password,סיסמה,पासवर्ड,contraseña,CONTRASEÑA,Passwort,mot de passe,Пароль,密码,palavra-passe";
    for name in names.split(',') {
        for sign in [": ", ":", ":: ", "：", "\u{a0}: ", " = ", "=", ":\u{200f} "] {
            assert_masks(&[
                &format!("{name}{sign}«swordfish7»"),
                &format!("so, {name}{sign}«Tr0ub4dor&3» ok"),
            ]);
        }
        assert_masks(&[&format!("- {name}: «swordfish»")]);
    }
}

#[test]
fn cookies_and_logins_are_masked() {
    assert_masks(&[
        "Cookie: session=«a8f3k2x9»; theme=dark; sid=«s%3Ak9Xq2vLm8»",
        "curl -H 'cookie: theme=dark;id=«a8f3k2x9==»' h",
        "Set-Cookie: id=«a8f3k2x9»; Max-Age=31536000; Domain=s3x1a.example; Secure",
        "Cookie: session=<id>; lang=pt-BR",
        "SERVICE_CREDENTIAL=«Tr0ub4dor&3»",
        "BASIC_AUTH=«ops:swordfish»",
        "BASIC_AUTH=user:password AUTH=ldap credentials: \"same-origin\"",
        "<apiKey>«9f8e7d6c5b4a3928»</apiKey>",
    ]);
}

#[test]
fn a_name_alone_masks_nothing() {
    assert_masks(&[
        r#"type Token = "word" | "number""#,
        r#"token: "spacing-md", colorToken = 'blue-500', DESIGN_TOKEN=radius-2"#,
        r#"existingSecret: "postgres-auth""#,
        r#"secret: "postgres-auth""#,
        r#"id-token: "write""#,
        r##"token: "#ff00aa", token: "heading1", auth: "read:user", token: 2024-01-03T10:00:00Z"##,
        "PublicKeyToken=793cf4220c917b85",
        "PASSWORD_HASHER=bcrypt_sha256",
        "DB_SECRET=arn:aws:secretsmanager:eu-west-1:123456789012:secret:db-a1B2c3",
        "DB_SECRET=projects/shop/secrets/db/versions/3",
        "use crate::password::Argon2id; token::Sha256Hash",
        "hf_hubDownloadWithRetriesAndProgressBar ASIAPacificRegionSettings",
    ]);
}

const PIECES: [&str; 26] = [
    "password",
    "TOKEN",
    "Cookie",
    "auth",
    "密码",
    "סיסמה",
    " is ",
    " for ",
    "=",
    ":",
    "：",
    " ",
    "\n",
    ";",
    "&",
    "\"",
    "'",
    "`",
    "\\",
    "**",
    "<",
    ">",
    "a1B2c3",
    "é",
    "ghp_",
    "eyJ.",
];

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_gives_secrets_that_are_whole_characters(
        pieces in proptest::collection::vec(proptest::sample::select(&PIECES[..]), 0..24),
    ) {
        let text = pieces.concat();
        for secret in secrets_in(&text) {
            proptest::prop_assert!(text.get(secret).is_some_and(|it| !it.is_empty()));
        }
    }
}
