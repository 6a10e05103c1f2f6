import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { test as base, expect } from "../support/test.ts";
import type { Window } from "../support/window.ts";

const TITLE = "Never drop a table";
const ORIGINAL = `---\nstatus: accepted\n---\n# ${TITLE}\n\nRename it and wait a week.\n`;
const FILE = "vault/tables.md";

/** The window, open on a memory of an added folder. No test may change that memory's file. */
const test = base.extend<{ vault: Window }>({
  vault: async ({ memoria, open }, use) => {
    mkdirSync(join(memoria.user, "vault"));
    writeFileSync(join(memoria.user, FILE), ORIGINAL);
    memoria.write("config.json", JSON.stringify({ folders: [{ name: "vault", path: join(memoria.user, "vault") }] }));
    const window = await open();
    await window.openBySearch(TITLE);
    await use(window);
    expect(readFileSync(join(memoria.user, FILE), "utf8")).toBe(ORIGINAL);
  },
});

test("a read-only memory becomes a rule that stops a command", async ({ vault, memoria, t }) => {
  await vault.button("annotate").click();
  await expect(vault.dialog).toContainText(t("annotate-body"));
  await expect(vault.dialog).toContainText(t("annotation-everywhere"));
  await expect(vault.dialog.getByRole("region", { name: t("annotate-original") })).toContainText("wait a week");
  await expect(vault.dialog.getByRole("radio", { name: t("kind-nota") })).toBeChecked();
  await expect(vault.dialog.locator(".field label")).toHaveText([t("synonyms"), t("files")]);

  await vault.dialog.getByRole("radio", { name: t("kind-nao_fazer") }).check();
  await vault.field("patterns").fill("DROP TABLE");
  await vault.field("synonyms").fill("schema, delete");
  await vault.field("pin").check();
  await vault.field("trial").fill("psql -c 'drop table orders'");
  await expect(vault.dialog.getByRole("status")).toHaveText(t("trial-fires", { trigger: "DROP TABLE" }));
  await vault.expectAccessible();
  await vault.button("save").click();

  await expect(vault.panel.locator(".code-row code")).toHaveText(["DROP TABLE"]);
  await expect(vault.panel.locator(".badge")).toHaveText([t("label-pinned")]);
  await expect(vault.panel.getByRole("definition")).toHaveText(["schema, delete", "accepted"]);
  await expect(vault.panel).toContainText(t("annotated"));
  await vault.expectCount(1);
  await vault.expectAccessible();
  expect(memoria.beforeCommand("psql -c 'drop table orders'")).toMatch(/deny.*wait a week/s);
});

test("a read-only memory is pinned, retired and brought back from the panel", { tag: "@once" }, async ({ vault, t }) => {
  await vault.button("pin").click();
  await expect(vault.panel.locator(".badge")).toHaveText([t("label-pinned")]);
  await vault.button("retire").click();
  await expect(vault.panel.locator(".badge")).toHaveText([t("label-pinned"), t("label-retired")]);
  await vault.button("unretire").click();
  await expect(vault.panel.locator(".badge")).toHaveText([t("label-pinned")]);
  await vault.button("unpin").click();
  await expect(vault.panel.locator(".badge")).toHaveCount(0);
});

test("an auto-memory keeps its type and its project when it is annotated", { tag: "@once" }, async ({ open, t }) => {
  const window = await open("demo");
  await window.openBySearch("Prefers small pull requests");
  await window.button("annotate").click();
  await expect(window.dialog.getByRole("radio", { name: t("kind-feedback") })).toBeChecked();
  await window.field("synonyms").fill("review");
  await window.button("save").click();
  await expect(window.panel).toContainText(t("annotation-project", { project: "checkout-api" }));
  await expect(window.panel.locator(".panel-what")).toHaveText(t("kind-feedback"));
});

test("the draft of an annotation outlives the program", { tag: "@once" }, async ({ vault, memoria, open, page, t }) => {
  await page.keyboard.press("e");
  await vault.field("synonyms").fill("schema");
  await expect.poll(() => memoria.drafts()).toContain("schema");
  await page.goto("about:blank");
  await memoria.stop();

  await open();
  await page.getByRole("region", { name: t("drafts") }).getByRole("button", { name: TITLE }).click();
  await expect(vault.dialog).toContainText(t("annotate-body"));
  await vault.button("save").click();
  await expect(vault.panel.getByRole("definition")).toHaveText(["schema", "accepted"]);
  await expect.poll(() => memoria.drafts()).toBe("[]");
});

test("what an agent annotated meanwhile is merged", { tag: "@once" }, async ({ vault, memoria, t }) => {
  await vault.button("annotate").click();
  await vault.field("synonyms").fill("mine");
  await memoria.tool("memoria_atualizar", { id: join(memoria.user, FILE), sinonimos: ["theirs"], fixada: true });
  await vault.button("save").click();
  await expect(vault.panel.getByRole("definition")).toHaveText(["theirs, mine", "accepted"]);
  await expect(vault.panel.locator(".badge")).toHaveText([t("label-pinned")]);
});

test("an annotation's type is reset, and an annotation is removed and brought back", { tag: "@once" }, async ({ vault, memoria, t }) => {
  const annotate = (values: object) => memoria.tool("memoria_atualizar", { id: join(memoria.user, FILE), ...values });
  const kind = vault.panel.locator(".panel-what");
  await annotate({ tipo: "licao", sinonimos: ["schema"] });
  await expect(kind).toHaveText(t("kind-licao"));
  await vault.button("annotate").click();
  await vault.dialog.getByRole("radio", { name: t("kind-nota") }).check();
  await vault.button("save").click();
  await expect(kind).toHaveText(t("kind-nota"));
  await expect(vault.panel).toContainText("schema");

  await annotate({ tipo: "nao_fazer", comandos: ["dropdb"] });
  await vault.button("annotate").click();
  await vault.button("annotation-remove").click();
  await expect(vault.dialog).toBeHidden();
  await expect(vault.panel).not.toContainText(t("annotated"));
  expect(memoria.beforeCommand("dropdb shop")).not.toContain("deny");
  await vault.button("undo").click();
  await expect(kind).toHaveText(t("kind-nao_fazer"));
  expect(memoria.beforeCommand("dropdb shop")).toContain("deny");
});

test.describe(() => {
  test.use({ expectedErrors: /status of 4/ });

  test("the annotation of a memory that is gone waits for it to return", { tag: "@once" }, async ({ vault, memoria, t }) => {
    await vault.button("annotate").click();
    await vault.field("synonyms").fill("schema");
    rmSync(join(memoria.user, FILE));
    await expect(vault.dialog).toContainText(t("missing-body"));
    await vault.button("save").click();
    await expect(vault.dialog.locator(".error")).toContainText("tables.md");

    writeFileSync(join(memoria.user, FILE), ORIGINAL);
    await expect(vault.dialog).toContainText("wait a week");
    await vault.button("save").click();
    await expect(vault.panel.getByRole("definition")).toHaveText(["schema", "accepted"]);
  });
});
