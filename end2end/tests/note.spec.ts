import { existsSync } from "node:fs";
import { join } from "node:path";

import { HEBREW, JITTER, REFUNDS, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("a note shows its Markdown, its links and its relatives", async ({ shop, t }) => {
  await shop.openBySearch(RETRIES);
  await expect(shop.panel.locator("strong")).toHaveText("after");
  await expect(shop.panel.locator(".prose p")).toHaveCSS("direction", "ltr");
  await expect(shop.panel.getByRole("listitem")).toHaveText([JITTER + t("relation-link"), REFUNDS + t("relation-epic")]);
  await shop.expectAccessible();
  await shop.panel.getByRole("link", { name: JITTER }).click();
  await shop.expectOpen(JITTER);

  await shop.openBySearch(HEBREW);
  await expect(shop.panel.locator(".prose p")).toHaveCSS("direction", "rtl");
  await expect(shop.panel.locator(".prose code")).toHaveCSS("direction", "ltr");
});

test("a note shows its search words and the other entries of its header", async ({ shop, memoria, t }) => {
  memoria.note("shop/adr.md", { titulo: "Use Postgres", sinonimos: "[database]", status: "accepted", deciders: "[Ana, <b>Noa</b>]" }, "Enough.");
  await shop.expectCount(5);
  await shop.openBySearch("Use Postgres");
  await expect(shop.panel.getByRole("term")).toHaveText([t("synonyms"), "status", "deciders"]);
  await expect(shop.panel.getByRole("definition")).toHaveText(["database", "accepted", "Ana, <b>Noa</b>"]);
  await shop.expectAccessible();
});

test("a link whose title looks like Markdown is still a link", { tag: "@once" }, async ({ shop, memoria, site }) => {
  memoria.note("shop/init.md", { titulo: "__init__.py runs first" }, "On import.");
  memoria.note("shop/slow.md", { titulo: "Imports are slow", url: `HTTPS://${site.host}/` }, "See [[__init__.py runs first]].");
  await shop.expectCount(6);
  await shop.openBySearch("Imports are slow");
  await expect(shop.panel.getByRole("link")).toHaveText([shop.t("url"), "__init__.py runs first"]);
});

test("a note full of HTML, script and remote images stays inert", { tag: "@firefox" }, async ({ memoria, open, page, site }) => {
  const tag = `<img src=x onerror="document.title='run'">`;
  const text = [
    `<script>document.title = "run"</script>`,
    `<iframe src="${site.origin}/"></iframe><style>body { display: none }</style>`,
    `Inline ${tag} and <b>bold</b>.`,
    `![pixel](${site.origin}/pixel.png)`,
    `[one](javascript:document.title='run') [two](data:text/html,x) [three](//${site.host}/) <javascript:alert(1)>`,
    `[[${tag}]] [four](x.md "\\" onmouseover=\\"alert(1)")`,
    '```"><img src=x>\n<script>1</script>\n```',
    "| a | b |\n|:-:|--:|\n| 1 | 2 |",
  ].join("\n\n");
  memoria.note("web/trap.md", { titulo: `Trap ${tag}`, etiquetas: "[<i>x</i>]", url: "javascript:alert(1)", epico: "<u>e</u>" }, text);
  const window = await open();
  await window.openBySearch(`Trap ${tag}`);
  await expect(window.panel).toContainText('<script>document.title = "run"</script>');
  await expect(window.panel.getByRole("link")).toHaveText(["pixel"]);
  await window.button("edit").click();
  await expect(window.dialog.locator(".prose")).toContainText("<b>bold</b>");
  await expect(page.locator("body :is(script, img, iframe, style, u, [onerror], [onmouseover])")).toHaveCount(0);
  await expect(page).toHaveTitle("Memória");
  expect(site.visits).toEqual([]);
});

test("a note is pinned, retired, deleted and brought back", async ({ shop, memoria, t }) => {
  await shop.openBySearch(JITTER);
  await shop.button("pin").click();
  await expect(shop.panel.locator(".badge")).toHaveText([t("label-pinned")]);
  await shop.button("retire").click();
  await expect(shop.panel.locator(".badge")).toHaveText([t("label-pinned"), t("label-retired")]);
  const before = memoria.read("shop/jitter.md");
  expect(before).toContain("fixada: true");

  await shop.button("delete").click();
  await shop.expectCount(3);
  expect(existsSync(join(memoria.home, "shop/jitter.md"))).toBe(false);
  await shop.expectAccessible();
  await shop.button("undo").last().click();
  await shop.expectOpen(JITTER);
  expect(memoria.read("shop/jitter.md")).toBe(before);
});

test("history shows what an edit changed, and restores", async ({ shop, memoria }) => {
  const before = memoria.read("shop/jitter.md");
  await shop.openBySearch(JITTER);
  await shop.button("edit").click();
  await shop.field("text").fill("Start at 500 ms.");
  await shop.button("save").click();
  await expect(shop.panel).toContainText("500 ms");
  expect(memoria.read("shop/jitter.md")).toBe(before.replace("200 ms", "500 ms"));

  await shop.button("history", shop.panel).click();
  await expect(shop.panel.getByRole("deletion")).toHaveText("Start at 200 ms.");
  await expect(shop.panel.getByRole("insertion")).toHaveText("Start at 500 ms.");
  await shop.expectAccessible();
  await shop.button("history-restore").click();
  await expect.poll(() => memoria.read("shop/jitter.md")).toBe(before);
});
