//! Settings and programs behind symbolic links, and settings that are someone else's.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use super::{SERVERS, SETTINGS, parsed, put, text};
use crate::support::{BINARY, Home, assert_has, files_below, write};

#[test]
fn a_linked_file_stays_linked_and_keeps_its_permissions() {
    let mut home = Home::new();
    home.set("CLAUDE_CONFIG_DIR", home.user.clone());
    let real = write(&home.user.join("dotfiles/claude.json"), "{}");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, home.user.join("settings.json")).unwrap();
    home.run(&["setup"]);
    assert!(
        home.user.join("settings.json").is_symlink()
            && text(&home, "dotfiles/claude.json").contains("PreToolUse")
    );
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_cannot_be_written_leaves_the_other_unwritten() {
    let home = Home::new();
    fs::create_dir(home.user.join(".claude")).unwrap();
    symlink("gone/settings.json", home.user.join(SETTINGS)).unwrap();
    assert_has(&home.refuse(&["setup"]), &["settings.json is a link"], &[]);
    assert!(files_below(&home.user).is_empty());
}

#[test]
fn root_leaves_the_settings_with_their_owner() {
    let home = Home::new();
    put(&home, SERVERS, "{}");
    // Only root can do this, or meet the fault.
    if chown(&home.user, Some(1234), Some(1235)).is_ok() {
        chown(home.user.join(SERVERS), Some(1236), Some(1237)).unwrap();
        home.run(&["setup"]);
        let owner = |file| {
            home.user
                .join(file)
                .metadata()
                .map(|it| (it.uid(), it.gid()))
                .unwrap()
        };
        assert_eq!(
            [SERVERS, ".claude", SETTINGS].map(owner),
            [(1236, 1237), (1234, 1235), (1234, 1235)]
        );
    }
}

#[test]
fn the_link_on_path_is_recorded_in_place_of_its_target() {
    let mut home = Home::new();
    let (other, link) = (
        write(&home.user.join("other/memoria"), ""),
        home.user.join("memoria"),
    );
    symlink(BINARY, &link).unwrap();
    home.set(
        "PATH",
        std::env::join_paths([other.parent().unwrap(), ".".as_ref(), &home.user]).unwrap(),
    );
    home.run(&["setup"]);
    assert_eq!(
        parsed(&home, SERVERS)["mcpServers"]["memoria"]["command"],
        link.to_str().unwrap()
    );

    home.set("PATH", "");
    let report = String::from_utf8(home.command(&["selftest"]).output().unwrap().stdout).unwrap();
    assert_has(&report, &["its server and its hooks"], &[]);
}
