//! Tokens that their issuer marks with a prefix, which are masked wherever they stand.
//!
//! Most prefixes, lengths and alphabets are those of gitleaks' rules
//! (github.com/gitleaks/gitleaks). A prefix that nothing else starts with asks for a shorter body,
//! to find a token that was cut.

use std::ops::Range;

use super::values::{Look, look_of};

/// What a token's body may hold beside ASCII letters and digits.
const PLAIN: &str = "";
const DASHED: &str = "_-";
const DOTTED: &str = "_-.=";
const BASE64: &str = "_-+/=";

const SHORTEST_BODY: usize = 10;

/// Prefixes, then the least length and the alphabet of the body that follows.
#[rustfmt::skip]
const SHAPES: &[(&[&str], usize, &str)] = &[
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], 10, "_"),         // GitHub
    (&["glpat-", "gldt-", "glrt-", "glptt-", "glcbt-", "glft-"], 10, DOTTED),    // GitLab
    (&["glffct-", "glimt-", "glagent-", "gloas-", "glsoat-", "GR1348941"], 20, DASHED),
    (&["sk-ant-"], 10, DASHED),                                                  // Anthropic
    (&["sk-proj-", "sk-svcacct-", "sk-admin-", "sk-or-"], 20, DASHED),           // OpenAI, OpenRouter
    (&["sk-"], 20, PLAIN),
    (&["hf_", "api_org_", "gsk_", "xai-", "pplx-", "r8_"], 30, PLAIN),           // Other model hosts
    (&["AKIA", "ASIA", "ABIA", "ACCA", "A3T"], 16, PLAIN),                       // AWS
    (&["ABSK", "bedrock-api-key-"], 100, BASE64),
    (&["AIza"], 30, DASHED),                                                     // Google
    (&["GOCSPX-", "ya29."], 10, DOTTED),
    (&["LTAI"], 20, PLAIN),                                                      // Alibaba
    (&["doo_v1_", "dop_v1_", "dor_v1_"], 10, PLAIN),                             // DigitalOcean
    (&["fo1_", "fm1a_", "fm1r_", "fm2_"], 43, BASE64),                           // Fly.io
    (&["HRKU-", "tk-us-", "sha256~"], 36, DASHED),                               // Heroku, Scalingo, OpenShift
    (&["v1.0-"], 171, DASHED),                                                   // Cloudflare
    (&["xoxa-", "xoxb-", "xoxc-", "xoxe-", "xoxo-", "xoxp-"], 10, DASHED),       // Slack
    (&["xoxr-", "xoxs-", "xapp-"], 10, DASHED),
    (&["xoxd-"], 10, "_-+/=%"),
    (&["sk_live_", "sk_test_", "sk_prod_", "whsec_"], 10, "_"),                  // Stripe
    (&["rk_live_", "rk_test_", "rk_prod_"], 10, "_"),
    (&["shpat_", "shpca_", "shppa_", "shpss_"], 10, PLAIN),                      // Shopify
    (&["sq0atp-", "sq0csp-", "FLWSECK-", "FLWSECK_TEST-"], 12, DASHED),          // Square, Flutterwave
    (&["EZAK", "EZTK", "shippo_live_", "shippo_test_"], 40, PLAIN),              // EasyPost, Shippo
    (&["duffel_live_", "duffel_test_", "fio-u-"], 43, DOTTED),                   // Duffel, Frame.io
    (&["npm_", "rubygems_", "CLOJARS_", "AKCp", "cmVmd"], 30, PLAIN),            // Package registries
    (&["pypi-AgE", "dckr_pat_", "dckr_oat_"], 10, DASHED),
    (&["hvs.", "hvb."], 24, DASHED),                                             // Vault
    (&["dp.pt.", "dp.st.", "dt0c01."], 40, DOTTED),                              // Doppler, Dynatrace
    (&["ops_eyJ", "sntrys_", "sntryu_"], 60, BASE64),                            // 1Password, Sentry
    (&["AGE-SECRET-KEY-1"], 20, PLAIN),                                          // age
    (&["glc_", "glsa_", "eyJrIjoi"], 32, BASE64),                                // Grafana
    (&["pscale_tkn_", "pscale_oauth_", "pscale_pw_"], 32, DOTTED),               // PlanetScale
    (&["dapi", "sbp_", "pnu_", "pul-", "ico-"], 32, PLAIN),                      // Databricks, Supabase, Prefect, Pulumi, Infracost
    (&["sqa_", "sqp_", "squ_"], 30, PLAIN),                                      // SonarQube
    (&["sgp_", "PMAK-", "xkeysib-"], 40, DASHED),                                // Sourcegraph, Postman, Brevo
    (&["SG."], 33, DOTTED),                                                      // SendGrid
    (&["ATATT"], 30, DOTTED),                                                    // Atlassian
    (&["lin_api_"], 10, PLAIN),                                                  // Linear
    (&["ntn_", "rdme_", "p8e-"], 30, PLAIN),                                     // Notion, ReadMe, Adobe
    (&["EAAM", "EAAC"], 100, PLAIN),                                             // Facebook
    (&["API-"], 26, PLAIN),                                                      // Octopus
    (&["eyJ"], 20, DOTTED),                                                      // JSON Web Tokens
];

pub fn prefixed_tokens(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut tokens) = (text.as_bytes(), Vec::new());
    let mut at = 0;
    while at + SHORTEST_BODY < bytes.len() {
        if FIRST_PAIRS[pair_of(bytes[at], bytes[at + 1])]
            && starts_word(&bytes[..at])
            && let Some(length) = token_length(&text[at..])
        {
            tokens.push(at..at + length);
            at += length;
        } else {
            at += 1;
        }
    }
    tokens
}

/// The first two bytes of every prefix, which rule out nearly every place in a text at once.
static FIRST_PAIRS: [bool; 1 << 16] = {
    let (mut pairs, mut row) = ([false; 1 << 16], 0);
    while row < SHAPES.len() {
        let mut prefixes = SHAPES[row].0;
        while let [prefix, rest @ ..] = prefixes {
            pairs[pair_of(prefix.as_bytes()[0], prefix.as_bytes()[1])] = true;
            prefixes = rest;
        }
        row += 1;
    }
    pairs
};

const fn pair_of(first: u8, second: u8) -> usize {
    (first as usize) << 8 | second as usize
}

/// A word also starts after an escape, such as `\n` or `%20`.
fn starts_word(before: &[u8]) -> bool {
    match before {
        [] | [.., b'\\', b'n' | b'r' | b't'] => true,
        [.., b'%', high, low] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => true,
        [.., last] => !last.is_ascii_alphanumeric(),
    }
}

fn token_length(text: &str) -> Option<usize> {
    let first = *text.as_bytes().first()?;
    SHAPES.iter().find_map(|&(prefixes, least, alphabet)| {
        let is_prefix =
            |prefix: &&&str| prefix.as_bytes()[0] == first && text.starts_with(**prefix);
        let prefix = prefixes.iter().find(is_prefix)?;
        let body = |within: usize| {
            let rest = &text[prefix.len()..text.floor_char_boundary(within)];
            let end = rest.find(|c: char| !(c.is_ascii_alphanumeric() || alphabet.contains(c)));
            rest[..end.unwrap_or(rest.len())].trim_end_matches('.')
        };
        // Only a token's start is judged, or a long run of prefixes would take quadratic time.
        let start = body(JUDGED);
        let is_cut = prefix.len() + start.len() >= JUDGED - 1;
        let is_token = start.len() >= least
            && !start.to_ascii_lowercase().ends_with("xxxxxxxx")
            && match *prefix {
                // Any JSON in base64 starts with `eyJ`. A signed token has three parts.
                "eyJ" => is_cut || start.matches('.').count() >= 2,
                "AKIA" | "ASIA" => !start.contains(char::is_lowercase),
                "ABIA" | "ACCA" | "A3T" => start.len() <= 17 && !start.contains(char::is_lowercase),
                // `hf_` and `SG.` also start the names of variables.
                _ if prefix.len() <= 4 && least > SHORTEST_BODY => look_of(start) >= Look::Chosen,
                _ => true,
            };
        is_token.then(|| prefix.len() + body(text.len()).len())
    })
}

/// How many bytes of a token decide whether it is one.
const JUDGED: usize = 256;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_is_found_whole_and_its_bare_prefix_is_not() {
        for (prefixes, least, _) in SHAPES {
            for prefix in *prefixes {
                let parts = if *prefix == "eyJ" { ".Q7.Q7" } else { "" };
                let token = format!("{prefix}{}{parts}", &"Q7".repeat(100)[..*least]);
                let found = prefixed_tokens(&format!("é {token}. Next"));
                assert_eq!(found, vec![3..3 + token.len(); 1], "{prefix}");
                assert!(prefixed_tokens(&format!("{prefix}abc is how one starts")).is_empty());
            }
        }
    }
}
