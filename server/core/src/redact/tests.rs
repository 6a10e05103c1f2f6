use super::*;

#[test]
fn values_are_masked_and_the_rest_is_kept() {
    let token = format!("ghp_{}", "a1B2".repeat(9));
    let key =
        format!("-----BEGIN RSA PRIVATE KEY-----\n{0}\n{0}\nab==\n-----END RSA PRIVATE KEY-----", "MIIEow9+".repeat(8));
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
        ("aws_secret_access_key = @", "wJalrXUtnFEMI/KaMDENG/bPxRfiCYzzKEY"),
        ("curl -s -u admin:@ h", "hunter"),
        ("mysql -u root -p@ db", "hunter"),
        ("CREATE USER app WITH PASSWORD '@';", "hunter"),
        ("- name: DB_PASSWORD\n  value: @", "hunter"),
        ("<password>@</password>", "hunter"),
        ("postgres://app:@\u{1}db", "ab/Cd9+xZ"),
        ("the token password=@", "hunter"),
        ("https://h/x?token=@&page=2", "a8f3k2"),
        (&format!("https://h/x?token=$T&password=@&state={}", "s".repeat(200)), "hunter"),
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
