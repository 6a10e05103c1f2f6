import { existsSync } from "node:fs";
import { join } from "node:path";

import { JITTER, REFUNDS, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test.use({ expectedErrors: /status of 409/ });

test("two deletes in a row are each undone, and deleted notes have a list", async ({ shop, memoria, page, t }) => {
  const before = memoria.read("shop/jitter.md");
  for (const title of [JITTER, REFUNDS]) {
    await shop.openBySearch(title);
    await shop.button("delete").click();
    await expect(shop.panel).toBeHidden();
  }
  await shop.button("undo", page.locator(".toast", { hasText: JITTER })).click();
  await shop.expectOpen(JITTER);
  expect(memoria.read("shop/jitter.md")).toBe(before);
  await expect(shop.button("undo", page.locator(".toast", { hasText: REFUNDS }))).toBeVisible();

  await page.reload();
  await shop.show("review");
  const deleted = page.getByRole("region", { name: t("deleted-notes") });
  await expect(deleted.getByRole("listitem")).toContainText([REFUNDS]);
  await shop.expectAccessible();
  await shop.button("deleted-restore", deleted).click();
  await shop.expectOpen(REFUNDS);
  await expect(deleted).toBeHidden();
});

test("a double click pins once, and Ctrl+Z undoes Retire and then Pin", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
  const before = memoria.read("shop/jitter.md");
  await shop.openBySearch(JITTER);
  const [marks, badges] = [shop.calls("mark"), shop.panel.locator(".badge")];
  await shop.slowDoubleClick(shop.button("pin"), () => expect(shop.button("unpin")).toBeVisible());
  await shop.button("retire").click();
  await expect(badges).toHaveText([t("label-pinned"), t("label-retired")]);
  expect(marks).toHaveLength(2);
  await page.keyboard.press("Control+z");
  await expect(badges).toHaveText([t("label-pinned")]);
  await page.keyboard.press("Control+z");
  await expect(badges).toHaveCount(0);
  expect(memoria.read("shop/jitter.md")).toBe(before);
});

test("an undo that would destroy a newer file is refused", { tag: "@once" }, async ({ shop, memoria, page }) => {
  await shop.openBySearch(RETRIES);
  await shop.button("delete").click();
  await expect.poll(() => existsSync(join(memoria.home, "shop/retries.md"))).toBe(false);
  memoria.write("shop/retries.md", "Written since.");
  await shop.button("undo").click();
  await expect(page.locator(".toast.failed")).toContainText("shop/retries.md");
  expect(memoria.read("shop/retries.md")).toBe("Written since.");
});
