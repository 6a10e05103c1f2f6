//! JSON as clients really send it.

/// Replaces each `\uXXXX` that is half of a surrogate pair with `\ufffd`. JavaScript writes one
/// when a text is cut in the middle of an emoji, and serde_json then refuses the whole message.
pub fn replace_lone_surrogates(json: &mut [u8]) {
    const REPLACEMENT: &[u8] = br"\ufffd";
    const LENGTH: usize = REPLACEMENT.len();
    let unit_at = |json: &[u8], at: usize| {
        let digits = json.get(at..at + LENGTH)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(found) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        at += match (unit_at(json, at), unit_at(json, at + LENGTH)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 2 * LENGTH,
            (Some(0xd800..=0xdfff), _) => {
                json[at..at + LENGTH].copy_from_slice(REPLACEMENT);
                LENGTH
            }
            // The escaped character may be another backslash.
            _ => 2,
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_units_read_as_lossy_utf16(
            units in prop::collection::vec(prop::sample::select(&[0xd83d_u16, 0xde00, 0x5c, 0x75, 0xe9][..]), 0..8)
        ) {
            let escape = |unit: &u16| match unit {
                0x5c => r"\\".to_owned(),
                0x75 => "u".to_owned(),
                _ => format!(r"\u{unit:04X}"),
            };
            let escaped: String = units.iter().map(escape).collect();
            let mut json = format!(r#""{escaped}d83d""#).into_bytes();
            super::replace_lone_surrogates(&mut json);
            let read: String = serde_json::from_slice(&json).unwrap();
            prop_assert_eq!(read, String::from_utf16_lossy(&units) + "d83d");
        }
    }
}
