//! Reading `HEAD` from a repository whose references are in git's reftable format.

use std::fs;
use std::io::Read;
use std::path::Path;

/// `HEAD` sorts before `refs/`, so it is among a table's first records.
const BYTES_READ: u64 = 4096;

/// The reference that `HEAD` points to. `None` if it is detached.
pub fn head(git_folder: &Path) -> Option<String> {
    let folder = git_folder.join("reftable");
    let tables = fs::read_to_string(folder.join("tables.list")).ok()?;
    let target = tables.lines().rev().find_map(|name| {
        let (file, mut table) = (fs::File::open(folder.join(name)).ok()?, Vec::new());
        file.take(BYTES_READ).read_to_end(&mut table).ok()?;
        head_in(&table)
    })?;
    String::from_utf8(target).ok().filter(|it| !it.is_empty())
}

/// `HEAD`'s target, which is empty if it is not a reference. `None` if the table has no `HEAD`.
fn head_in(table: &[u8]) -> Option<Vec<u8>> {
    let (header, hash_bytes) = match table.strip_prefix(b"REFT")?.first()? {
        1 => (24, 20),
        _ if table.get(24..28)? == b"s256" => (28, 32),
        _ => (28, 20),
    };
    // A block of references starts with `r` and three bytes of length.
    let mut rest = table.get(header..)?.strip_prefix(b"r")?.get(3..)?;
    let mut name = Vec::new();
    while name.as_slice() < b"HEAD".as_slice() {
        name.truncate(number(&mut rest)?);
        let length_and_kind = number(&mut rest)?;
        name.extend(rest.split_off(..length_and_kind >> 3)?);
        let _update = number(&mut rest)?;
        let target = match length_and_kind & 7 {
            hashes @ 0..=2 => &rest.split_off(..hashes * hash_bytes)?[..0],
            _ => {
                let length = number(&mut rest)?;
                rest.split_off(..length)?
            }
        };
        if name == b"HEAD" {
            return Some(target.to_vec());
        }
    }
    None
}

/// Reads git's variable-length number.
fn number(rest: &mut &[u8]) -> Option<usize> {
    let mut value = 0usize;
    loop {
        let byte = *rest.split_off_first()?;
        value |= usize::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(0x80)?;
    }
}

#[test]
fn a_table_gives_its_head_and_a_damaged_one_never_panics() {
    let mut table = b"REFT\x01".to_vec();
    table.resize(24, 0);
    table.extend(b"r\0\0\0\0\x50AUTO_MERGE\0\0\x23HEAD\x03\x0crefs/heads/x");
    assert_eq!(head_in(&table).unwrap(), b"refs/heads/x");
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..table.len() {
        assert_eq!(head_in(&table[..length]), None);
        for _ in 0..50 {
            let mut damaged = table.clone();
            damaged[length] = random.u8(..);
            assert!(head_in(&damaged).is_none_or(|target| target.len() < table.len()));
        }
    }
}
