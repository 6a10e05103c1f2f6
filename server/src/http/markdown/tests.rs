use super::*;

fn html(text: &str) -> String {
    render(
        text,
        "Title",
        &HashMap::from(
            [("Other#Why", "a/\"b\".md"), ("auth/login", "login.md")]
                .map(|(target, id)| (target.to_owned(), id.to_owned())),
        ),
    )
}

#[test]
fn links_to_notes_resolve_outside_code_only() {
    assert_eq!(
        html("# Title\n[[Other#Why|this]] [[Missing]] `[[Missing]]`\n\n    [[Missing]]\n"),
        "<p><a href=\"/?note=a%2F%22b%22%2Emd#why\" data-note=\"a/&quot;b&quot;.md\" data-to=\"why\">this</a> <span class=\"dangling\">Missing</span> \
             <code>[[Missing]]</code></p>\n<pre><code>[[Missing]]\n</code></pre>\n"
    );
}

#[test]
fn a_link_is_what_the_core_takes_for_one() {
    for target in [
        "__init__.py runs first",
        "a *b* ~~c~~",
        "Vec<T> &amp; co",
        r"C:\_temp",
    ] {
        let link = format!("<span class=\"dangling\">{}</span>", escaped(target));
        assert_eq!(
            html(&format!("*See* [[{target}]]")),
            format!("<p><em>See</em> {link}</p>\n")
        );
        assert!(html(&format!("|h|\n|-|\n|[[x|{target}]]|")).contains(&format!("<td>{link}</td>")));
    }
    assert_eq!(html(r"\[\[No\]\]"), "<p>[[No]]</p>\n");
    assert_eq!(
        html("<p>[[a_b]]</p>"),
        "<pre><code>&lt;p&gt;[[a_b]]&lt;/p&gt;</code></pre>\n"
    );
    assert_eq!(
        html("[[1]](HTTPS://h/)"),
        "<p><a href=\"HTTPS://h/\" target=\"_blank\" rel=\"noopener noreferrer\">[1]</a></p>\n"
    );
}

#[test]
fn no_mixture_of_markup_yields_a_tag_of_the_notes_own() {
    let pieces = [
        "<x on=1>",
        "<!--",
        "-->",
        "[",
        "]",
        "[[",
        "]]",
        "](",
        ")",
        "![",
        "javascript:1",
        "http://h/\"<x>",
        "\n\n",
        "```",
        "|",
        "\n|:-:|\n",
        "<",
        ">",
        "\"",
        "# ",
        "#",
        "==",
        "%%",
        "^[",
        "[^a]",
        "\n[^a]: ",
        "\n> [!x\"<x>]- ",
        "\n> ",
        "\n\t- ",
        "\n- [ ] ",
        "\nid:: 1",
        " ^name",
        "שלום ",
        "*",
        " ",
        "mem:auth/login",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..12)
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let html = html(&text);
        for forbidden in [
            "<x",
            "<!",
            "<img",
            "href=\"j",
            " style=",
            "class=\"language",
            "\u{fdd5}",
            "\u{fdef}",
            " id=",
        ] {
            assert!(!html.contains(forbidden), "{text:?} gave {html:?}");
        }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    let html = html(text);
    assert!(html.contains(part), "{html}");
}

#[test]
fn text_that_only_looks_like_an_extension_stays_as_it_is() {
    for text in [
        "a == b and c == d",
        "a==b or c==d",
        "x === y, ===z===",
        "from 50%% to 80%%",
        "an open %% sign",
        "match /^[a-z ]+/ or [^0-9]",
        "needs react ^18",
        "ftp://h/x and mem:unknown",
        "[!note] outside a quote",
    ] {
        assert_eq!(html(text), format!("<p>{text}</p>\n"));
    }
    let code = "==a== %%b%% ^[c d] https://h/ [[#e]]";
    assert_eq!(
        html(&format!("`{code}`")),
        format!("<p><code>{code}</code></p>\n")
    );
    assert_eq!(
        html(&format!("```\n{code}\nid:: 1\n\t- f\n```")),
        format!("<pre tabindex=\"0\"><code>{code}\nid:: 1\n\t- f\n</code></pre>\n")
    );
}

#[test]
fn a_turn_keeps_what_a_note_would_hide() {
    for text in [
        "for %%f in (a b) do echo %%f",
        "git log HEAD ^main",
        "if [[ -f x ]]",
        "x ==y== z",
    ] {
        assert_eq!(render_turn(text), format!("<p>{text}</p>\n"));
    }
    assert_eq!(
        render_turn("**a** <x>"),
        "<p><strong>a</strong> &lt;x&gt;</p>\n"
    );
}

#[test]
fn highlights_show_and_comments_do_not() {
    assert_eq!(
        html("==a *b*== %%c%%d\n\n%%\ne\n\nf\n%%"),
        "<p><mark>a <em>b</em></mark> d</p>\n"
    );
    assert_eq!(html("==a\n\nb=="), "<p>==a</p>\n<p>b==</p>\n");
}

#[test]
fn addresses_and_images_are_links() {
    let outside = r#"" target="_blank" rel="noopener noreferrer">"#;
    assert_has(
        "(see https://h.io/a_b_c?d==).",
        &format!("https://h.io/a_b_c?d=={outside}https://h.io/a_b_c?d==</a>)."),
    );
    let picture = r#"<span class="attachment"></span>"#;
    assert_has(
        "![](https://h.io/a%20b.png?s=1)",
        &format!("{outside}{picture}a b.png</a>"),
    );
    assert_has(
        "![[in/a_b.png#icon|100]]",
        &format!("<p><span>{picture}a_b.png</span></p>"),
    );
    assert_eq!(
        html("[![ci](https://h.io/b.svg)](https://h.io/)")
            .matches("<a ")
            .count(),
        1
    );
    assert_has(
        "`mem:auth/login`",
        r#"data-note="login.md"><code>mem:auth/login</code></a>"#,
    );
    assert_has(
        "See mem:auth/login.",
        r#"data-note="login.md">mem:auth/login</a>."#,
    );
}

#[test]
fn a_link_leads_to_a_heading_or_a_block() {
    assert_has(
        "## The `big` why?",
        r#"<h4><span data-anchor="thebigwhy"></span>"#,
    );
    assert_has("[[#The big why]]", r#"data-to="thebigwhy">The big why</a>"#);
    assert_has("[x](#the-big-why)", r#"data-to="thebigwhy">x</a>"#);
    assert_has("![[Other#Why]]", r#"data-to="why">Other › Why</a>"#);
    assert_has(
        "Quoted. ^a1b2c3",
        r#"Quoted. <span data-anchor="block-a1b2c3"></span></p>"#,
    );
    assert_has("[[#^a1b2c3]]", r#"data-to="block-a1b2c3""#);
}

#[test]
fn a_callout_has_a_title_and_may_fold() {
    assert_has(
        "> [!TIP]\n> Rest.",
        "good\"><p class=\"admonition-title\">Tip</p>\n<p>Rest.</p>\n</div></blockquote>",
    );
    assert_has(
        "> [!faq]- *Why*?\n> > [!bug]+ No",
        "warning\"><summary class=\"admonition-title\"><em>Why</em>?</summary>",
    );
    assert_has("> [!faq]- Why?\n> > [!bug]+ No", "alarm\" open><summary");
}

#[test]
fn footnotes_are_numbered_by_mention_and_come_last() {
    let html = html("[^z]: Last.\n\nOne^[In *line*.] two[^Z].\n\nEnd.");
    let order = [
        ">1</a></sup> two",
        ">2</a></sup>.",
        "End.",
        "<li value=\"1\">",
        "In <em>line</em>.",
        "<li value=\"2\">",
        "Last.",
    ];
    assert!(
        order.map(|part| html.find(part).expect(part)).is_sorted(),
        "{html}"
    );
}

#[test]
fn an_outline_indented_by_tabs_is_a_list() {
    let list = "<ul>\n<li>a\n<ul>\n<li>b</li>\n</ul>\n</li>\n<li>c</li>\n</ul>\n";
    for above in ["## Heading\n", "Words\n", "Words\n\n", ""] {
        assert_has(&format!("{above}\t- a\n\t\t- b\n\t- c"), list);
    }
    assert_has("- a\n\t- b\n- c", list);
    assert_has("\tsteps:\n\t- a\n", "<pre><code>steps:\n- a\n</code></pre>");
    assert_eq!(
        html("- a\n  id:: 5feb\n  due:: May"),
        "<ul>\n<li>a\n<br />\ndue:: May</li>\n</ul>\n"
    );
}

#[test]
fn a_box_knows_its_line() {
    let text = "\n# Title\n%%\n- [ ] hidden\n%%Tasks\n\t- [ ] a^[b c]\n\t- [x] d";
    assert_has(text, r#"data-line="5">☐"#);
    assert_has(text, r#"data-line="6">☑"#);
}

#[test]
fn a_block_has_the_direction_of_its_words() {
    let text = "English first.\n\n- Docker רץ בלי הרשאות\n- Postgres 16\n- this one is English\n- עוד שורה";
    assert_has(text, r#"<p dir="ltr">English"#);
    assert_has(text, r#"<ul dir="rtl"><li dir="rtl">Docker"#);
    assert_has(text, "<li>Postgres 16</li>\n<li dir=\"ltr\">this");
}

#[test]
fn a_label_starts_a_line_and_a_long_address_is_cut() {
    assert_has(
        "a\n**Why:** b\n**How**: c\n**bold** d",
        "a<br />\n<strong>Why:</strong> b<br />\n<strong>How</strong>: c\n<strong>",
    );
    let address = format!("https://h.io/{}", "a".repeat(200));
    assert_has(&address, &format!("href=\"{address}\""));
    assert_has(&address, &format!(">{}…</a>", &address[..72]));
}
