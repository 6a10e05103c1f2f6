import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { JITTER, RETRIES, writeShop } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("a new note is written with completion and a preview", async ({ shop, memoria, page, t }) => {
  await page.keyboard.press("n");
  await page.keyboard.type("Gateway retries duplicate payments");
  await shop.field("text").pressSequentially("The gateway timed out 🔥 after capturing: [[jit");
  await expect(shop.dialog.getByRole("option")).toHaveText([JITTER]);
  await shop.expectAccessible();
  await page.keyboard.press("Enter");
  await page.keyboard.type(" *helps*.");
  const preview = shop.dialog.getByRole("region", { name: t("preview") });
  await expect(preview.getByRole("link")).toHaveText(JITTER);
  await expect(preview.getByRole("emphasis")).toHaveText("helps");

  for (const [field, typed, chosen] of [["project", "sh", "shop"], ["task", "y-3", "PAY-3"], ["tags", "new, paym", "payments"]] as const) {
    await shop.field(field).fill(typed);
    await shop.dialog.getByRole("option", { name: chosen }).click();
  }
  await expect(preview.getByRole("button", { name: RETRIES })).toBeVisible();
  await page.keyboard.press("Control+Enter");

  await shop.expectOpen("Gateway retries duplicate payments");
  const saved = memoria.read(`shop/${readdirSync(join(memoria.home, "shop")).find((name) => name.includes("gateway"))}`);
  for (const part of ["tipo: licao", "tarefa: PAY-3", "new", "payments", `capturing: [[${JITTER}]] *helps*.`]) expect(saved).toContain(part);
});

test("Enter takes no suggestion that was not asked for", { tag: "@once" }, async ({ shop, page }) => {
  const options = shop.dialog.getByRole("option");
  await shop.button("new-note").click();
  await shop.field("text").fill("first line [[ji");
  await expect(options).toHaveText([JITTER]);
  await page.keyboard.press("Home");
  await page.keyboard.press("Enter");
  await expect(shop.field("text")).toHaveValue("\nfirst line [[ji");

  await shop.field("project").fill("sho");
  await expect(options).toHaveText(["shop"]);
  await page.keyboard.press("Enter");
  await expect(options).toHaveCount(0);
  await expect(shop.field("project")).toHaveValue("sho");

  await shop.field("project").fill("sh");
  await expect(options).toHaveText(["shop"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(shop.field("project")).toHaveValue("shop");
});

test("a save writes what the form shows, and nothing if it is untouched", async ({ memoria, open, t }) => {
  const checkout = join(memoria.user, "shop");
  mkdirSync(checkout);
  writeFileSync(join(checkout, "a,b.ts"), "fetchPrices(ids)\n");
  memoria.write("config.json", JSON.stringify({ projects: { shop: { checkouts: [checkout] } } }));
  writeShop(memoria);
  const header = { tipo: "nao_fazer", titulo: "Slow prices", tarefa: "PAY-2", comandos: "[npm publish]", ficheiros: '["a,b.ts"]', ancoras: '["loadPrices(ids)"]' };
  memoria.note("shop/rule.md", header, "Avoid `loadPrices(ids)`.");
  const before = memoria.read("shop/rule.md");
  const window = await open();
  await window.openBySearch("Slow prices");

  await window.button("edit").click();
  await expect(window.field("epic")).toHaveAttribute("placeholder", t("epic-inherited", { epic: "PAY-1" }));
  await expect(window.field("epic")).toHaveValue("");
  await window.button("save").click();
  await expect(window.page.locator(".toast")).toHaveText(t("saved-nothing"));
  expect(memoria.read("shop/rule.md")).toBe(before);

  await window.button("edit").click();
  await window.field("files").fill(`${await window.field("files").inputValue()}\nc.ts`);
  await window.field("paths").fill("db/**");
  await window.dialog.getByRole("radio", { name: t("kind-licao") }).check();
  await window.button("save").click();
  await expect(window.panel.locator(".code-row code")).toHaveText(["a,b.ts", "c.ts"]);
  expect(memoria.read("shop/rule.md")).not.toMatch(/comandos|caminhos/);
});

test("a rule's triggers can be tried", async ({ shop, t }) => {
  await shop.button("new-note").click();
  await shop.dialog.getByRole("radio", { name: t("kind-nao_fazer") }).check();
  await shop.field("commands").fill("git push --force");
  await shop.field("paths").fill("migrations/**");
  const verdict = shop.dialog.getByRole("status");
  await shop.field("trial").fill("cd x && git push origin main --force");
  await expect(verdict).toHaveText(t("trial-fires", { trigger: "git push --force" }));
  await shop.field("trial").fill("git push --force-with-lease");
  await expect(verdict).toHaveText(t("trial-silent"));
  await shop.field("trial").fill("migrations/001.sql");
  await expect(verdict).toHaveText(t("trial-fires", { trigger: "migrations/**" }));
  await shop.expectAccessible();
});

test("a rule's phrases are tried, saved and shown", async ({ shop, memoria, t }) => {
  await shop.openBySearch(JITTER);
  await shop.button("edit").click();
  const verdict = shop.dialog.getByRole("status");
  await shop.field("patterns").fill("DROP TABLE\nsleep(1, 2)");
  await shop.field("trial").fill("psql -c 'drop table orders'");
  await expect(verdict).toHaveText(t("trial-fires", { trigger: "DROP TABLE" }));
  await expect(shop.field("trial-file")).toHaveCount(0);

  await shop.field("paths").fill("migrations/**");
  await shop.field("trial-file").fill("docs/schema.md");
  await expect(verdict).toHaveText(t("trial-silent"));
  await shop.field("trial-file").fill("migrations/002.sql");
  await expect(verdict).toHaveText(t("trial-fires", { trigger: "DROP TABLE" }));
  await shop.expectAccessible();

  await shop.button("save").click();
  await expect(shop.panel.locator(".code-row code")).toHaveText(["migrations/**", "DROP TABLE", "sleep(1, 2)"]);
  expect(memoria.read("shop/jitter.md")).toContain("padroes:");
});

test("a path is tried in the checkout of the rule's project", { tag: "@once" }, async ({ memoria, open, t }) => {
  const checkout = join(memoria.user, "shop");
  mkdirSync(checkout);
  memoria.write("config.json", JSON.stringify({ projects: { shop: { checkouts: [checkout] } } }));
  writeShop(memoria);
  const window = await open();
  await window.openBySearch(JITTER);
  await window.button("edit").click();
  await window.field("paths").fill("db/seed/*.sql");
  await window.field("trial").fill(join(checkout, "db/seed/users.sql"));
  await expect(window.dialog.getByRole("status")).toHaveText(t("trial-fires", { trigger: "db/seed/*.sql" }));
  await window.field("project").fill("courier");
  await expect(window.dialog.getByRole("status")).toHaveText(t("trial-silent"));
});

test("a read-only memory is copied into a note", async ({ memoria, open }) => {
  memoria.write("config.json", JSON.stringify({ folders: [{ name: "vault", path: memoria.user }] }));
  writeFileSync(join(memoria.user, "decision.md"), "# Use Postgres\n\nIt is enough.\n");
  const window = await open();
  await window.openBySearch("Use Postgres");
  await expect(window.button("delete")).toHaveCount(0);
  await window.button("copy-to-note").click();
  await window.button("save").click();
  await expect(window.button("delete")).toBeVisible();
  await window.expectCount(2);
});

test.describe(() => {
  test.use({ expectedErrors: /status of 4(09|22)/ });

  test("a file that changed meanwhile is not overwritten unseen", async ({ shop, memoria }) => {
    await shop.openBySearch(JITTER);
    await shop.button("edit").click();
    await shop.field("text").fill("Mine.");
    const theirs = memoria.read("shop/jitter.md").replace("Start at 200 ms.", "Theirs.").replace("PAY-2", "PAY-9");
    memoria.write("shop/jitter.md", theirs);
    await shop.button("save").click();
    await expect(shop.dialog.getByRole("table").getByRole("cell")).toContainText(["Theirs.", "Mine.", "PAY-9", "PAY-2"]);
    expect(memoria.read("shop/jitter.md")).toBe(theirs);
    await shop.expectAccessible();

    await shop.button("conflict-overwrite").click();
    await expect(shop.dialog).toBeHidden();
    expect(memoria.read("shop/jitter.md")).toBe(theirs.replace("Theirs.", "Mine."));
  });

  test("a refused save says why, and keeps the text", async ({ shop }) => {
    await shop.button("new-note").click();
    await shop.field("title").fill("x".repeat(501));
    await shop.field("text").fill("Worth keeping.");
    await shop.button("save").click();
    await expect(shop.dialog.getByRole("alert")).toContainText("500");
    await expect(shop.field("text")).toHaveValue("Worth keeping.");
  });
});
