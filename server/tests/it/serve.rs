//! The key of `memoria serve`. The protocol is tested with the official clients, in `end2end/`.

use std::fs;

use crate::support::{Home, Running};

const SERVE: [&str; 3] = ["serve", "--port", "0"];

fn key(home: &Home) -> String {
    Running::start(home.command(&SERVE))
        .address
        .split_once("?t=")
        .unwrap()
        .1
        .to_owned()
}

#[test]
fn the_key_is_steady_and_out_of_git_s_sight() {
    let mut home = Home::new();
    home.enter_repository(".memoria", None);
    let first = key(&home);
    let _ = fs::remove_dir_all(home.notes.join(".indice"));
    assert_eq!(
        (key(&home), home.read(".serve/key")),
        (first.clone(), format!("{first}\n"))
    );
    assert_ne!(key(&Home::new()), first);
    // Wine has no git.
    if !cfg!(feature = "wine") {
        home.git(&["check-ignore", ".serve/key"]);
    }
}

#[cfg(unix)] // Windows has no permission bits.
#[test]
fn only_the_user_can_read_the_key() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    let file = home.write(".serve/key", format!("\u{feff}{}\r\n", "k".repeat(32)));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    assert_eq!(key(&home), "k".repeat(32));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn an_empty_or_weak_key_is_refused() {
    for weak in ["", "1234"] {
        let home = Home::new();
        home.write(".serve/key", weak);
        assert!(home.refuse(&SERVE).contains("Delete it to get a new one"));
    }
}
