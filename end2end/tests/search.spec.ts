import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("the chosen project comes first, every hit can be reached, and the query is kept", async ({ memoria, open, page, t }) => {
  for (let n = 0; n < 120; n++) memoria.note(`other/${n}.md`, { titulo: `Cache ${n}` }, "The cache, the cache.");
  for (let n = 0; n < 10; n++) memoria.note(`shop/${n}.md`, { titulo: `Shop ${n}` }, "It mentions a cache once, among other words.");
  const window = await open();
  await window.expectCount(130);
  await window.picker("project").focus();
  await window.picker("project").selectOption("=shop");
  await page.keyboard.press("/");
  await page.keyboard.type("cache");
  await expect(window.dialog.getByRole("listbox")).toHaveAttribute("data-for", "cache");
  await expect(window.dialog.getByRole("option").first()).toContainText("Shop");
  await window.expectAccessible();

  for (const [name, title, counts] of [["search-in-project", "Shop", [10]], ["search-elsewhere", "Cache", [31, 55, 79, 103, 120]]] as const) {
    const options = window.dialog.getByRole("group", { name: t(name) }).getByRole("option");
    for (const count of counts) {
      await options.filter({ hasText: t("show-more") }).click();
      await expect(options.filter({ hasText: new RegExp(`^${title} \\d`) })).toHaveCount(count);
    }
    await expect(options.filter({ hasText: t("show-more") })).toHaveCount(0);
  }
  await window.dialog.getByRole("option", { name: "Cache 77" }).click();
  await window.expectOpen("Cache 77");

  await page.keyboard.press("/");
  await expect(window.dialog.getByRole("combobox")).toHaveValue("cache");
  await expect(window.dialog.getByRole("option", { selected: true })).toContainText("Cache 77");
  await expect(window.dialog.getByRole("option", { selected: true })).toBeInViewport();
  await page.keyboard.type("once");
  await expect(window.dialog.getByRole("combobox")).toHaveValue("once");
});

test("Enter on a hit takes the focus to the note, and a link in it keeps it there", { tag: "@once" }, async ({ shop, page }) => {
  await page.keyboard.press("/");
  await page.keyboard.type("gateway");
  await page.keyboard.press("Enter");
  await shop.expectOpen(RETRIES);
  await expect(shop.panel.locator(".panel-body")).toBeFocused();
  await shop.panel.getByRole("link").press("Enter");
  await expect(shop.panel).toContainText("200 ms");
  await expect(shop.panel.locator(".panel-body")).toBeFocused();
});

test("past conversations are a group of their own, below the memories", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
  const folder = join(memoria.user, ".claude/projects/-shop");
  const sessionId = "0a1b2c3d-0000-4000-8000-000000000001";
  const message = { role: "user", content: "Why does the gateway time out on Fridays?" };
  const turn = { type: "user", uuid: "1", sessionId, cwd: join(memoria.user, "shop"), timestamp: new Date().toISOString(), message };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${sessionId}.jsonl`), `${JSON.stringify(turn)}\n`);
  await page.keyboard.press("/");
  await page.keyboard.type("gateway");
  await expect(shop.dialog.getByRole("group")).toContainText([RETRIES, "on Fridays"]);
  await shop.dialog.getByRole("group", { name: t("source-conversation") }).getByRole("option").click();
  await expect(page).toHaveURL(new RegExp(`conversation=.*${sessionId}`));
});
