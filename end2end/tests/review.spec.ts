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
  await mend("duplicate", "Webhooks arrive out of order", press("duplicate", "fix-merge"));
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
  await mend("unreadable", "merge.md", press("unreadable", "dismiss"));
  await mend("unanswered", "penguins", async () => {
    await press("unanswered", "fix-write")();
    await window.field("text").fill("They do not use the shop.");
    await window.field("project").fill("shop");
    await window.button("save").click();
  });

  await page.reload();
  await expect(page.getByRole("heading", { name: t("review-empty-title") })).toBeVisible();
});

test("a double click merges one pair, though the next moves up under the pointer", async ({ memoria, open, page }) => {
  for (const path of ["shop/a.md", "shop/b.md", "courier/a.md", "courier/b.md"]) memoria.note(path, { titulo: "Webhooks come twice" }, "Check the id.");
  const window = await open();
  await window.show("review");
  const mends = window.calls("apply-fix");
  await window.slowDoubleClick(window.button("fix-merge").first(), () => expect(page.locator(".finding")).toHaveCount(1));
  await window.button("dismiss", page.locator(".finding")).click();
  await expect(page.locator(".finding")).toHaveCount(0);
  expect(mends).toMatchObject([{ fix: "merge" }, { fix: "dismiss" }]);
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
