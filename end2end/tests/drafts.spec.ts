import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

import type { Page, Route } from "@playwright/test";

import { JITTER } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";
import { Window } from "../support/window.ts";

test.use({ expectedErrors: /Failed to load resource/ });

test("drafts of a note and of the state outlive the program, until they are saved or discarded", async ({ shop, memoria, open, page, t }) => {
  const state = page.getByRole("region", { name: t("sheet-state") });
  const drafts = page.getByRole("region", { name: t("drafts") }).getByRole("button");
  await shop.button("new-note").click();
  await shop.field("text").pressSequentially("Half a thought");
  await page.keyboard.press("Escape");
  await shop.show("today");
  await shop.button("edit", state).click();
  await state.getByRole("textbox").fill("Half a plan");
  await expect.poll(() => memoria.drafts()).toMatch(/Half a plan.*Half a thought/);

  await page.goto("about:blank");
  await memoria.stop();
  await open();
  await expect(drafts).toHaveText([t("sheet-state"), t("new-note")]);
  await shop.expectAccessible();
  await drafts.first().click();
  await expect(state.getByRole("textbox")).toHaveValue("Half a plan");
  await shop.button("save", state).click();
  await expect(state.locator(".prose")).toHaveText("Half a plan");

  await drafts.click();
  await expect(shop.field("text")).toHaveValue("Half a thought");
  await shop.button("discard").click();
  await expect(drafts).toHaveCount(0);
  await expect.poll(() => memoria.drafts()).toBe("[]");
});

test("a draft from a release whose form had fewer fields still opens", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  const start = ["licao", ...Array<string>(13).fill("")];
  const values = ["fazer", "Tag last", "After the changelog.", ...Array<string>(8).fill(""), "git tag", "", "yes"];
  memoria.write(".rascunhos/drafts.json", JSON.stringify([{ topic: { new: "" }, revision: "", start, values }]));
  const window = await open();
  await page.getByRole("region", { name: t("drafts") }).getByRole("button").click();
  await expect(window.field("text")).toHaveValue("After the changelog.");
  await expect(window.field("confirm")).toBeChecked();
  await window.field("patterns").fill("--tags");
  await window.button("form-everywhere").click();
  await window.button("save").click();
  await expect(window.panel.locator(".code-row code")).toHaveText(["git tag", "--tags"]);
});

test("a draft whose note is gone is saved as a new note", async ({ shop, memoria, page, t }) => {
  await shop.openBySearch(JITTER);
  await shop.button("edit").click();
  await shop.field("text").fill("Worth keeping.");
  await page.keyboard.press("Escape");
  rmSync(join(memoria.home, "shop/jitter.md"));
  await shop.expectCount(3);

  await page.getByRole("region", { name: t("drafts") }).getByRole("button", { name: JITTER }).click();
  await expect(shop.dialog).toContainText(t("draft-stranded"));
  await shop.expectAccessible();
  await shop.button("save-as-new").click();
  await expect(shop.panel).toContainText("Worth keeping.");
  const saved = memoria.read(`shop/${readdirSync(join(memoria.home, "shop")).find((name) => name.includes("jitter"))}`);
  for (const part of ["tipo: fazer", "tarefa: PAY-2", "Worth keeping."]) expect(saved).toContain(part);
  await expect.poll(() => memoria.drafts()).toBe("[]");
});

test("a draft that cannot be kept says so, until it can", { tag: "@once" }, async ({ shop, memoria }) => {
  const obstacle = join(memoria.home, ".rascunhos/drafts.json");
  mkdirSync(obstacle, { recursive: true });
  await shop.button("new-note").click();
  await shop.field("text").fill("Half");
  await expect(shop.dialog.locator(".callout")).toContainText("drafts.json");
  rmSync(obstacle, { recursive: true });
  await shop.field("text").fill("Whole");
  await expect(shop.dialog.locator(".callout")).toBeHidden();
  expect(memoria.drafts()).toContain("Whole");
});

test("a draft follows its note, and goes with a save into another project or a purge", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
  const drafts = page.getByRole("region", { name: t("drafts") }).getByRole("button");
  await shop.openBySearch(JITTER);
  await shop.button("edit").click();
  await shop.field("project").fill("other");
  await expect.poll(() => memoria.drafts()).toContain("other");
  await shop.button("save").click();
  await expect(shop.dialog).toBeHidden();
  await expect.poll(() => memoria.drafts()).toBe("[]");

  await shop.button("edit").click();
  await shop.field("text").fill("Second thoughts.");
  await expect.poll(() => memoria.drafts()).toContain("Second thoughts.");
  memoria.run("project", "other", "--rename", "third");
  await expect(shop.field("project")).toHaveValue("third");
  await page.keyboard.press("Escape");
  await drafts.click();
  await expect(shop.field("text")).toHaveValue("Second thoughts.");
  await expect(shop.dialog).not.toContainText(t("draft-stranded"));

  memoria.run("forget", "--purge", "third/jitter.md");
  await expect(shop.dialog).toBeHidden();
  await expect(drafts).toHaveCount(0);
  expect(memoria.drafts()).toBe("[]");
});

test("two windows write one draft, each going on from the other", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
  const second = await page.context().newPage();
  await second.goto(memoria.address);
  await shop.show("today");
  await new Window(second, t).show("today");
  const state = (own: Page) => own.getByRole("region", { name: t("sheet-state") });
  const [ours, theirs] = [state(page).getByRole("textbox"), state(second).getByRole("textbox")];
  await shop.button("edit", state(page)).click();
  await ours.fill("A long plan");
  await expect(theirs).toHaveValue("A long plan");
  await theirs.fill("A long plan, and more");
  await expect(ours).toHaveValue("A long plan, and more");
});

test("each window has its own draft of a new note, and resumes it", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
  await page.keyboard.press("n");
  await shop.field("text").fill("From the first");
  await expect.poll(() => memoria.drafts()).toContain("From the first");
  const second = new Window(await page.context().newPage(), t);
  await second.page.goto(memoria.address);
  await second.expectCount(4);
  await second.page.keyboard.press("n");
  await expect(second.field("text")).toHaveValue("");
  await second.field("text").fill("From the second");
  await expect.poll(() => memoria.drafts()).toMatch(/From the second.*From the first/);
  await second.button("discard").click();

  await page.keyboard.press("Escape");
  await page.keyboard.press("n");
  await expect(shop.field("text")).toHaveValue("From the first");
});

/** Does `meanwhile` after the server has taken the next call of this name, and before its reply. */
async function duringSlow(page: Page, name: string, start: () => Promise<void>, meanwhile: () => Promise<void>): Promise<void> {
  const held = new Promise<Route>((resolve) => void page.route(`**/api/${name}`, resolve, { times: 1 }));
  await start();
  const route = await held;
  const response = await route.fetch();
  await meanwhile();
  await route.fulfill({ response });
}

test("what is typed during a slow save stays in the form, as an edit of the saved note", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
  const save = () => page.keyboard.press("Control+Enter");
  await page.keyboard.press("n");
  await shop.field("title").fill("Slow");
  await shop.field("text").fill("One ");
  await duringSlow(page, "save", save, () => page.keyboard.type("two"));
  await expect(shop.dialog).toContainText(t("form-typed-since"));
  await expect(shop.dialog.getByRole("heading", { level: 2 })).toHaveText(t("edit-note"));

  await duringSlow(page, "save", save, async () => {
    await page.keyboard.type(" three");
    await save();
  });
  await expect(shop.dialog).toBeHidden();
  await expect(shop.panel).toContainText("One two three");
  await shop.expectCount(5);
  await expect.poll(() => memoria.drafts()).toBe("[]");
});

test("a slow save closes no other form", { tag: "@once" }, async ({ shop, page, t }) => {
  await shop.openBySearch(JITTER);
  await shop.button("edit").click();
  await shop.field("text").fill("Start at 300 ms.");
  await duringSlow(page, "save", () => shop.button("save").click(), async () => {
    await page.keyboard.press("Escape");
    await page.keyboard.press("n");
    await shop.field("title").fill("Another");
  });
  await expect(page.locator(".toast")).toContainText(t("saved"));
  await expect(shop.field("title")).toHaveValue("Another");
});

test("what is typed during a slow save of the state is kept", { tag: "@once" }, async ({ shop, page, t }) => {
  const state = page.getByRole("region", { name: t("sheet-state") });
  const save = () => page.keyboard.press("Control+Enter");
  await shop.show("today");
  await shop.button("edit", state).click();
  await state.getByRole("textbox").fill("One");
  await duringSlow(page, "rewrite", save, () => page.keyboard.type(" two"));
  await expect(page.locator(".toast")).toContainText(t("form-typed-since"));
  await save();
  await expect(state.locator(".prose")).toHaveText("One two");
});
