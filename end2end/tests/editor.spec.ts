import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { JITTER, RETRIES, writeShop } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("a new note is written with completion and a preview", { tag: "@firefox" }, async ({ shop, memoria, page, t }) => {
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
  await shop.field("project").fill("global");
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

test("a rule with no project is asked where it applies, and then fires as its trial said", async ({ shop, memoria, t }) => {
  const verdict = shop.dialog.getByRole("status");
  await shop.button("new-note").click();
  await shop.field("title").fill("Keep the volumes");
  await shop.field("text").fill("They hold the test data.");
  await shop.dialog.getByRole("radio", { name: t("kind-nao_fazer") }).check();
  await shop.field("commands").fill("docker volume rm");
  await shop.field("trial").fill("docker volume rm data");
  await expect(verdict).toHaveText(t("trial-no-project"));
  await shop.button("save").click();
  await expect(shop.dialog.getByRole("alert")).toHaveText(t("form-needs-project", { field: t("project") }));
  await shop.expectAccessible();

  await shop.field("project").fill("shpo");
  await expect(shop.dialog).toContainText(t("trial-in-unknown-project", { project: "shpo" }));
  await shop.field("project").fill("");
  await shop.button("form-everywhere").click();
  await expect(verdict).toHaveText(t("trial-fires", { trigger: "docker volume rm" }));
  await shop.button("save").click();
  await shop.expectOpen("Keep the volumes");
  expect(memoria.beforeCommand("docker volume rm data")).toContain("deny");
});

test("a new pin with no project is asked where it applies", { tag: "@once" }, async ({ shop, t }) => {
  await shop.button("new-note").click();
  await shop.field("title").fill("Use the VPN");
  await shop.field("text").fill("Staging is behind it.");
  await shop.field("pin").check();
  await shop.button("save").click();
  await expect(shop.dialog.getByRole("alert")).toHaveText(t("form-needs-project", { field: t("project") }));
});

test("pinning a note of the inbox asks where the pin applies", { tag: "@once" }, async ({ memoria, open, t }) => {
  memoria.note("inbox/vpn.md", { tipo: "licao", titulo: "Use the VPN" }, "Staging is behind it.");
  const window = await open();
  await window.openBySearch("Use the VPN");
  await window.button("pin").click();
  await expect(window.dialog).toContainText(t("form-where"));
  await window.button("form-everywhere").click();
  await window.button("save").click();
  await expect(window.dialog).toBeHidden();
  expect(memoria.read("global/vpn.md")).toContain("fixada: true");
});

test("links, what a note supersedes, confirmation and an address are corrected", async ({ shop, memoria, site, t }) => {
  const header = { tipo: "licao", titulo: "Old ways", ligacoes: "[Nowhere]", substitui: "[shop/refunds.md]", confirmar: "true", url: `${site.host}/a` };
  memoria.note("shop/old.md", header, "Text.");
  await shop.expectCount(5);
  await shop.openBySearch("Old ways");
  await shop.button("edit").click();
  await shop.dialog.getByText(t("more-fields")).click();
  await expect(shop.field("form-links")).toHaveValue("Nowhere");
  await expect(shop.field("form-supersedes")).toHaveValue("shop/refunds.md");
  await shop.expectAccessible();
  await shop.button("form-url-complete").click();
  await shop.field("confirm").uncheck();
  await shop.field("form-links").fill("jit");
  await shop.dialog.getByRole("option", { name: JITTER }).click();
  await shop.field("form-supersedes").fill(RETRIES);
  await shop.button("save").click();
  await expect(shop.dialog).toBeHidden();
  const saved = memoria.read("shop/old.md");
  for (const part of [`https://${site.host}/a`, JITTER, "shop/retries.md"]) expect(saved).toContain(part);
  expect(saved).not.toMatch(/Nowhere|refunds|confirmar/);
});

test("a bad cost is shown, though its field was folded away", { tag: "@once" }, async ({ shop, memoria, t }) => {
  const more = shop.dialog.getByText(t("more-fields"));
  await shop.openBySearch(JITTER);
  await shop.button("edit").click();
  await more.click();
  for (const cost of ["-3", "a lot", "1,250"]) {
    await shop.field("cost-usd").fill(cost);
    await more.click();
    await shop.button("save").click();
    await expect(shop.dialog.getByRole("alert")).toHaveText(t("form-bad-cost", { field: t("cost-usd") }));
    await expect(shop.field("cost-usd")).toBeFocused();
  }
  await shop.field("cost-usd").fill("1,25");
  await shop.button("save").click();
  await expect.poll(() => memoria.read("shop/jitter.md")).toContain("custo_usd: 1.25");
});

test("a double click on New note leaves the form open, ready for its title", { tag: "@once" }, async ({ shop, page }) => {
  for (const width of [1440, 1100]) {
    await page.setViewportSize({ width, height: 900 });
    await shop.slowDoubleClick(shop.button("new-note"), () => expect(shop.dialog).toBeVisible());
    await expect(shop.field("title")).toBeFocused();
    await page.keyboard.press("Escape");
  }
});

test("a team note's form says that it changes the repository, and that its rule is not trusted yet", async ({ memoria, open, t }) => {
  const checkout = join(memoria.user, "shop");
  const file = join(checkout, ".memoria/release.md");
  mkdirSync(join(checkout, ".memoria"), { recursive: true });
  execFileSync("git", ["init", "-q", checkout], { env: { ...memoria.environment, PATH: process.env.PATH } });
  writeFileSync(file, "---\ntipo: nao_fazer\ntitulo: Only CI publishes\ncomandos: [npm publish]\n---\nPush a tag.\n");
  memoria.write("config.json", JSON.stringify({ projects: { shop: { checkouts: [checkout] } } }));
  const window = await open();
  await window.openBySearch("Only CI publishes");
  await window.button("edit").click();
  await expect(window.dialog.locator(".callout")).toHaveText(t("form-team") + file);
  await window.field("trial").fill("npm publish");
  await expect(window.dialog.getByRole("status")).toHaveText(t("trial-untrusted"));
  await window.field("text").fill("Push a signed tag.");
  await window.expectAccessible();
  await window.button("save-to-repository").click();
  await expect.poll(() => readFileSync(file, "utf8")).toContain("signed");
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
  test.use({ expectedErrors: /status of 4(04|22)/ });

  test("a refused save says why, and keeps the text", async ({ shop }) => {
    await shop.button("new-note").click();
    await shop.field("title").fill("x".repeat(501));
    await shop.field("text").fill("Worth keeping.");
    await shop.button("save").click();
    await expect(shop.dialog.getByRole("alert")).toContainText("500");
    await expect(shop.field("text")).toHaveValue("Worth keeping.");
  });

  test("an error names its field as the form does", async ({ shop, t }) => {
    const error = shop.dialog.getByRole("alert");
    await shop.button("new-note").click();
    await shop.field("title").fill("A rule");
    await shop.button("save").click();
    await expect(error).toHaveText(t("form-missing", { field: t("text") }));
    await expect(shop.field("text")).toBeFocused();

    await shop.field("text").fill("Its reason: DB_PASSWORD=Tr0ub4dor3x");
    await shop.dialog.getByRole("radio", { name: t("kind-nao_fazer") }).check();
    await shop.field("project").fill("shop");
    await shop.dialog.getByText(t("more-fields")).click();
    // The server words these, without the marks that isolate a value in Hebrew.
    const plain = (id: string, value: string) => t(id, { value, name: value }).replaceAll(/[\u2068\u2069]/gu, "");
    for (const [field, value, reason] of [["paths", "**", "form-trigger-path"], ["patterns", "a", "form-trigger-pattern"], ["form-supersedes", "Nobody", "form-supersedes-unknown"]] as const) {
      await shop.field(field).fill(value);
      await shop.button("save").click();
      await expect(error).toHaveText(plain(reason, value));
      await shop.field(field).fill("");
    }
    await shop.button("save").click();
    await expect(shop.page.locator(".toast")).toContainText(t("text"));
    await expect(shop.page.locator(".toast")).not.toContainText("texto");
  });
});
