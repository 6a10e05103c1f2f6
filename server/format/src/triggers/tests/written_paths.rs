//! The files that a line writes.

use super::*;

fn written(line: &str, shell: Shell) -> String {
    CommandLine::new(line, shell).written_paths().join(" ")
}

#[test]
fn what_a_line_writes_moves_or_removes_is_found() {
    for (line, paths) in [
        ("sed -i s/a/b/ migrations/1.sql", "migrations/1.sql"),
        (
            "sed -Ei '' -e s/a/b/ a b; sed -i.bak 1d c; perl -pi -e s/a/b/ d",
            "a b c d",
        ),
        (
            "echo x > a 2>>b; ls &>c; >d; cat <<E >|e\n> no\nE",
            "a b c d e",
        ),
        ("rm -rf ./a/ -- -b m/*.sql", "a -b m/*.sql"),
        ("mv a b; git mv c d/", "a b c d/c"),
        (
            "cp a b; cp -r x/c d e; cp -t f g; cp ../h .",
            "b e/c e/d f/g h",
        ),
        (
            "ls | sudo tee -a a; truncate -s 0 b; dd if=x of=c; curl -so d x",
            "a b c d",
        ),
        (
            "git -C api rm a; git checkout main -- b; git restore c",
            "api/a b c",
        ),
        (
            "git checkout a.go b; git checkout --ours c; git checkout v1.2 d; git checkout -b x origin/main",
            "a.go b c d",
        ),
        ("gofmt -s -w a; npx prettier --write b", "a b"),
        ("bash -c 'echo > a'; sh <<E\nrm b\nE", "a b"),
    ] {
        assert_eq!(written(line, Shell::Posix), paths, "{line}");
    }
    let line = r"cd C:\app; Remove-Item -Recurse db\a; Set-Content -Path b x; ls > $null";
    assert_eq!(written(line, Shell::PowerShell), "C:/app/db/a C:/app/b");
}

#[test]
fn reading_a_file_or_naming_it_writes_nothing() {
    for line in [
        "cat a < b",
        "sed -n 1p a",
        "ls >/dev/null 2>&1 >&-",
        "grep '>' a",
        "echo 'rm a'",
        "git rm --cached a",
        "git checkout main",
        "gofmt -l a",
        "[[ a > b ]]",
        "rm $FILE",
        "ls | xargs -I {} rm {}",
        "ssh host 'rm /a'",
        "docker exec web rm a",
        "rsync a host:b",
        "curl -o - x",
        "ls > >(cat)",
    ] {
        assert_eq!(written(line, Shell::Posix), "", "{line}");
    }
}

#[test]
fn paths_follow_the_folder_changes_before_them() {
    for (line, paths) in [
        ("rm a; cd db && rm b ../c /d; cd -; rm e", "a db/b c /d e"),
        ("(cd a; rm x); (rm y); echo $(cd b) > z", "a/x y z"),
        ("cd a; bash -c 'cd b; rm x'; rm y", "a/b/x a/y"),
        ("cd $DIR; rm a /b ${HOME}/c; cd; rm d", "/b ~/c ~/d"),
        ("pushd ../a; rm x; popd; rm y", "../a/x y"),
    ] {
        assert_eq!(written(line, Shell::Posix), paths, "{line}");
    }
}

#[test]
fn variables_that_the_line_sets_are_filled_in() {
    for (line, paths) in [
        (
            "for f in a db/*.sql; do sed -i 1d \"$f\"; done",
            "a db/*.sql",
        ),
        (
            "D=db; export F=$D/1; rm ${F}.sql; cd $D; rm x",
            "db/1.sql db/x",
        ),
        ("F=a; F=$(ls); rm $F; G=b make; rm $G; (H=c); rm $H", ""),
    ] {
        assert_eq!(written(line, Shell::Posix), paths, "{line}");
    }
}
