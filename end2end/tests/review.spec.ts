import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { daysAgo } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("Review finds trouble, and one click mends it", async ({ memoria, open, page, t }) => {
  const checkout = join(memoria.user, "shop");
  mkdirSync(checkout);
  writeFileSync(join(checkout, "cart.ts"), "fetchPrices(ids)\n");
  memoria.write("config.json", JSON.stringify({ projects: { shop: { checkouts: [checkout] } } }));
  const lesson = (path: string, titulo: string, days: number, text: string, more = {}) =>
    memoria.note(path, { tipo: "licao", titulo, data: daysAgo(days), ...more }, text);
  lesson("shop/stale.md", "Batch the prices", 5, "Use `loadPrices(ids)`.", { ficheiros: "[cart.ts]", ancoras: '["loadPrices(ids)"]' });
  lesson("shop/older.md", "Webhooks arrive out of order", 9, "Fetch the payment when an event comes.");
  lesson("shop/newer.md", "Webhooks can arrive out of order", 3, "Fetch the payment when any event comes in.");
  lesson("shop/link.md", "Scale up first", 4, "See [[Sale runbook|the runbook]] and `[[Sale runbook]]`.");
  lesson("inbox/vpn.md", "The VPN blocks mirrors", 1, "Disconnect.");
  memoria.write("shop/merge.md", "# Merge\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n");
  await memoria.tool("memoria_procurar", { texto: "penguins" });

  const window = await open();
  await window.show("review");
  const concern = (name: string) => page.getByRole("region", { name: t(`concern-${name}`) });
  const mend = async (name: string, evidence: string, fix: () => Promise<unknown>) => {
    await expect(concern(name)).toContainText(evidence);
    await fix();
    await expect(concern(name)).toBeHidden();
  };
  const press = (name: string, fix: string) => () => window.button(fix, concern(name)).first().click();
  await expect(page.locator(".concern")).toHaveCount(6);
  await window.expectAccessible();

  await mend("stale", "loadPrices(ids)", press("stale", "fix-confirm"));
  await mend("duplicate", "Webhooks arrive out of order", async () => {
    await press("duplicate", "merge-preview")();
    await press("duplicate", "fix-merge")();
  });
  expect(memoria.read("shop/newer.md")).toMatch(/substitui:[^]*any event comes in[^]*when an event comes/);
  await mend("dangling", "Sale runbook", press("dangling", "fix-unlink"));
  expect(memoria.read("shop/link.md")).toContain("See the runbook and `[[Sale runbook]]`.");
  await mend("inbox", "The VPN", async () => {
    const mends = window.calls("apply-fix");
    await expect(window.button("fix-move")).toBeDisabled();
    await expect(concern("inbox").getByRole("option")).toHaveText(["global", "shop"]);
    await concern("inbox").getByRole("combobox").press("ArrowDown");
    await concern("inbox").getByRole("combobox").press("ArrowDown");
    await window.button("fix-move").click();
    await expect.poll(() => mends).toMatchObject([{ fix: { move: "shop" } }]);
  });
  expect(readdirSync(join(memoria.home, "shop"))).toContain("vpn.md");
  await mend("clash", "merge.md", press("clash", "keep-both"));
  await mend("unanswered", "penguins", async () => {
    await press("unanswered", "fix-write")();
    await window.field("text").fill("They do not use the shop.");
    await window.field("project").fill("shop");
    await window.button("save").click();
  });

  await page.reload();
  await expect(page.getByRole("heading", { name: t("review-empty-title") })).toBeVisible();
});

test("a double click dismisses one pair, though the next moves up under the pointer", async ({ memoria, open, page }) => {
  for (const path of ["shop/a.md", "shop/b.md", "courier/a.md", "courier/b.md"]) memoria.note(path, { titulo: "Webhooks come twice" }, "Check the id.");
  const window = await open();
  await window.show("review");
  const mends = window.calls("apply-fix");
  await window.slowDoubleClick(window.button("dismiss", page.locator(".finding")).first(), () => expect(page.locator(".finding")).toHaveCount(1));
  await window.button("dismiss", page.locator(".finding")).click();
  await expect(page.locator(".finding")).toHaveCount(0);
  expect(mends).toMatchObject([{ fix: "dismiss" }, { fix: "dismiss" }]);
});

test("old notes that were never recalled are retired together", { tag: "@firefox" }, async ({ open, page, t }) => {
  const window = await open("demo");
  await window.show("review");
  const unused = page.getByRole("region", { name: t("concern-unused") });
  await expect(unused.locator(".finding")).toHaveCount(2);
  await unused.locator(".title-button").last().click();
  await unused.getByRole("checkbox", { name: t("review-choose-all") }).check();
  await window.button("retire", unused.locator(".together")).click();
  await expect(unused).toBeHidden();
  await expect(window.panel.locator(".badge")).toContainText([t("label-retired")]);
});

test("a merge shows its result first, keeps both titles and the warning, and is undone", { tag: "@firefox" }, async ({ memoria, open, page, t }) => {
  const checkout = join(memoria.user, "shop");
  mkdirSync(checkout);
  writeFileSync(join(checkout, "db.ts"), "connect(url)\n");
  memoria.write("config.json", JSON.stringify({ projects: { shop: { checkouts: [checkout] } } }));
  const text = "Check `isProduction(url)` first.";
  const quoted = { ficheiros: "[db.ts]", ancoras: '["isProduction(url)"]' };
  memoria.note("shop/a.md", { tipo: "nao_fazer", titulo: "Never run seeds on production", data: daysAgo(9), ...quoted }, text);
  memoria.note("shop/b.md", { tipo: "nao_fazer", titulo: "Never run migrations on production", data: daysAgo(3) }, text);
  const [before, both] = [memoria.read("shop/b.md"), "Never run migrations on production; Never run seeds on production"];
  const window = await open();
  await window.show("review");
  await window.button("merge-preview").click();
  const preview = page.getByRole("group", { name: t("merge-result") });
  await expect(preview.getByRole("heading")).toHaveText(both);
  await expect(preview.locator(".callout")).toContainText("isProduction(url)");
  expect(memoria.read("shop/b.md")).toBe(before);
  await window.expectAccessible();

  await window.button("fix-merge").click();
  await expect(page.getByRole("region", { name: t("concern-stale") }).locator(".title-button")).toHaveText([both]);
  await window.button("undo").click();
  await expect(window.button("merge-preview")).toBeVisible();
  expect(memoria.read("shop/b.md")).toBe(before);
});

test("a dismissal is undone, and does not hide a file's next problem", { tag: "@once" }, async ({ memoria, open, page }) => {
  memoria.note("shop/a.md", { titulo: "Prices", data: "someday" }, "Text.");
  const window = await open();
  await window.show("review");
  const row = page.locator(".finding");
  await window.button("dismiss", row).click();
  await expect(row).toHaveCount(0);
  await window.button("undo").click();
  await window.button("dismiss", row).click();
  await expect(row).toHaveCount(0);

  memoria.note("shop/a.md", { titulo: "Prices", data: "someday", tipo: "riddle" }, "Text.");
  await expect(row).toContainText("riddle");
  await expect(row).not.toContainText("someday");
});

test("“Write it” starts in the private project of the link, with a clean title", { tag: "@once" }, async ({ memoria, open }) => {
  memoria.write("config.json", JSON.stringify({ projects: { falcon: { private: true } } }));
  memoria.note("falcon/plan.md", { titulo: "Plan" }, "See [[merger-terms#Price|the price]].");
  const window = await open();
  await window.show("review");
  await window.button("fix-write").click();
  await expect(window.field("project")).toHaveValue("falcon");
  await expect(window.field("title")).toHaveValue("Merger terms");
});

test("“Choose all” takes the rows that are folded away", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  memoria.note("shop/a.md", { titulo: "Index" }, Array.from({ length: 130 }, (_, number) => `[[Page ${number}]]`).join(" "));
  const window = await open();
  await window.show("review");
  await expect(page.locator(".finding")).toHaveCount(5);
  await page.getByRole("checkbox", { name: t("review-choose-all") }).check();
  await expect(page.locator(".together")).toContainText(t("review-chosen", { count: 130, n: "130" }));
  await window.button("dismiss", page.locator(".together")).click();
  await expect(page.getByRole("heading", { name: t("review-empty-title") })).toBeVisible();
});

test("a bulk Move that partly fails says what moved and what did not", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  for (const title of ["Apples", "Bridges"]) memoria.note(`inbox/${title}.md`, { titulo: title }, title);
  writeFileSync(join(memoria.home, "inbox/cafe.md"), Buffer.from("# Coffee\n\nCaf\xe9\n", "latin1"));
  const window = await open();
  await window.show("review");
  const inbox = page.getByRole("region", { name: t("concern-inbox") });
  await inbox.getByRole("checkbox", { name: t("review-choose-all") }).check();
  await inbox.locator(".together").getByRole("combobox").selectOption("global");
  await window.button("fix-move", inbox.locator(".together")).click();
  await expect(page.locator(".toast")).toContainText([/(?=.*Apples)(?=.*Bridges)(?!.*Coffee)/, t("review-failed", { count: 1, n: "1" })]);
  await expect(inbox.locator(".finding")).toContainText([/Coffee[^]*UTF-8/]);
  expect(readdirSync(join(memoria.home, "global"))).toEqual(["Apples.md", "Bridges.md"]);
});

test("a sync clash shows both sides, and the one that is not kept stays in the history", async ({ memoria, open, page, t }) => {
  memoria.note("shop/retry.md", { titulo: "Retries" }, "Wait 200 ms.");
  memoria.note("shop/retry.sync-conflict-1a2b3c4d.md", { titulo: "Retries" }, "Wait 500 ms.");
  const window = await open();
  await window.show("review");
  await expect(page.locator(".side mark")).toHaveText(["Wait 200 ms.", "Wait 500 ms."]);
  await window.expectAccessible();
  await window.button("keep-side", page.getByRole("group", { name: t("side-copy") })).click();
  await expect(page.locator(".finding")).toHaveCount(0);
  expect(readdirSync(join(memoria.home, "shop"))).toEqual(["retry.md"]);
  await window.openBySearch("Retries");
  await expect(window.panel).toContainText("500 ms");
  await window.button("history", window.panel).click();
  await expect(window.panel.getByRole("deletion").first()).toHaveText("Wait 200 ms.");
});
