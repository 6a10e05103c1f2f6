// What an open form does when its file is changed or moved by someone else.
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

import { JITTER, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("a corrected typo and new tags are merged with what an agent has added", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
  await shop.openBySearch(RETRIES);
  await shop.button("edit").click();
  await shop.field("text").fill((await shop.field("text").inputValue()).replace("gateway", "bank"));
  await shop.field("tags").fill("mine");
  await memoria.tool("memoria_atualizar", { id: "shop/retries.md", acrescentar: "Send a key.", etiquetas: ["payments", "theirs"], tarefa: "PAY-9" });
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".toast")).toContainText(t("saved-merged"));
  const saved = memoria.read("shop/retries.md");
  expect(saved).toMatch(/The bank timed out.*\n\nSend a key\.\n$/);
  expect(saved).toMatch(/etiquetas:\W+theirs\W+mine\W/);
  expect(saved).toContain("PAY-9");
});

for (const [choice, kept] of [["conflict-overwrite", "300"], ["conflict-give-way", "500"]] as const) {
  test(`a clash has its words marked, and ${choice} loses no other change`, async ({ shop, memoria }) => {
    const write = (text: string) => memoria.note("shop/jitter.md", { tipo: "licao", titulo: JITTER, data: "2026-01-01" }, text);
    write("Frist.\n\nStart at 200 ms.\n\nLast.");
    await shop.openBySearch(JITTER);
    await shop.button("edit").click();
    await shop.field("text").fill("First.\n\nStart at 300 ms.\n\nLast.");
    write("Frist.\n\nStart at 500 ms.\n\nLast.\n\nAdded.");
    const theirs = memoria.read("shop/jitter.md");
    await shop.button("save").click();
    await expect(shop.dialog.locator(".conflict mark")).toHaveText(["500", "300"]);
    await expect(shop.dialog.locator(".conflict")).toBeFocused();
    expect(memoria.read("shop/jitter.md")).toBe(theirs);
    await shop.expectAccessible();

    await shop.button(choice).click();
    await expect(shop.dialog).toBeHidden();
    expect(memoria.read("shop/jitter.md")).toBe(theirs.replace("Frist", "First").replace("500", kept));
  });
}

for (const [name, path, tool, values] of [
  ["context", "_journal/context/context.md", "update_context", { field: "Work", value: "- Shpi it\n- Added" }],
  ["state", "_journal/_state.md", "update_state", { section: "Work", content: "- Shpi it\n- Added" }],
] as const) {
  test(`the ${name} is merged with an agent's update, and Ctrl+Enter saves it`, { tag: "@once" }, async ({ memoria, open, page, t }) => {
    memoria.write(path, "# Now\n\n## Work\n- Shpi it\n");
    const window = await open();
    await window.show("today");
    const sheet = page.getByRole("region", { name: t(`sheet-${name}`) });
    await window.button("edit", sheet).click();
    await expect(sheet.getByRole("textbox")).toBeFocused();
    await sheet.getByRole("textbox").fill("# Now\n\n## Work\n- Ship it\n");
    await memoria.tool(tool, values);
    await page.keyboard.press("Control+Enter");
    await expect(sheet.getByRole("textbox")).toHaveCount(0);
    expect(memoria.read(path)).toContain("- Ship it\n- Added\n");
  });
}

test("a clash in the context is marked, and only the version that was shown is replaced", async ({ memoria, open, page, t }) => {
  const path = "_journal/context/context.md";
  memoria.write(path, "Ship on Monday.\n");
  const window = await open();
  await window.show("today");
  const sheet = page.getByRole("region", { name: t("sheet-context") });
  await window.button("edit", sheet).click();
  await sheet.getByRole("textbox").fill("Ship on Tuesday.\n");
  memoria.write(path, "Ship on Friday.\n");
  await window.button("save", sheet).click();
  await expect(sheet.locator("mark")).toHaveText(["Friday.", "Tuesday."]);
  await window.expectAccessible();

  memoria.write(path, "Ship on Sunday.\n");
  await window.button("conflict-overwrite").click();
  await expect(sheet.locator("mark")).toHaveText(["Sunday.", "Tuesday."]);
  await window.button("conflict-overwrite").click();
  await expect.poll(() => memoria.read(path)).toBe("Ship on Tuesday.\n");
});

for (const isTouched of [true, false]) {
  test(`a form that is ${isTouched ? "" : "not "}touched follows a note that an agent moves`, { tag: "@once" }, async ({ shop, memoria, page, t }) => {
    await shop.openBySearch(JITTER);
    await shop.button("edit").click();
    await shop.field("text").press("Control+End");
    if (isTouched) {
      await page.keyboard.type(" Then");
      await expect.poll(() => memoria.drafts()).toContain("Then");
    }
    await memoria.tool("memoria_atualizar", { id: "shop/jitter.md", projeto: "courier" });
    await expect(shop.dialog).toContainText(t("form-moved", { id: "courier/jitter.md" }));
    await expect(shop.field("project")).toHaveValue("courier");
    await page.keyboard.type(" n 2 f / e");
    await page.keyboard.press("Control+Enter");
    await expect(shop.dialog).toBeHidden();
    expect(memoria.read("courier/jitter.md")).toContain(`200 ms.${isTouched ? " Then" : ""} n 2 f / e`);
    await expect.poll(() => memoria.drafts()).toBe("[]");
    await shop.expectCount(4);
  });
}

test("the form follows a file that is moved by hand, and takes no twin for it", { tag: "@once" }, async ({ memoria, open, t }) => {
  for (const path of ["a/x.md", "b/x.md"]) memoria.note(path, { titulo: "Twin", data: "2026-01-01" }, `In ${path}.`);
  const window = await open();
  await window.openBySearch("Twin");
  const asked = window.page.waitForResponse("**/api/lookalikes");
  await window.button("edit").click();
  await asked;
  const path = (await window.field("text").inputValue()).trim().slice(3, -1);
  await window.field("text").fill("Mine.");
  mkdirSync(join(memoria.home, "c"));
  renameSync(join(memoria.home, path), join(memoria.home, "c/y.md"));
  await expect(window.dialog).toContainText(t("form-moved", { id: "c/y.md" }));
  await expect(window.field("project")).toHaveValue("c");

  rmSync(join(memoria.home, "c/y.md"));
  await expect(window.dialog).toContainText(t("draft-stranded"));
  await expect(window.field("text")).toHaveValue("Mine.");
});

test("a clash can be settled by hand, and a secret that was typed in the file keeps its bytes", { tag: "@once" }, async ({ shop, memoria }) => {
  const write = (line: string) => memoria.note("shop/jitter.md", { tipo: "licao", titulo: JITTER, data: "2026-01-01" }, `DB_PASSWORD=Tr0ub4dor3x\n\n${line}`);
  const edit = async (from: string, to: string) => shop.field("text").fill((await shop.field("text").inputValue()).replace(from, to));
  write("Start at 200 ms.");
  await shop.openBySearch(JITTER);
  await shop.button("edit").click();
  await edit("200", "300");
  write("Start at 500 ms.\n\nAdded.");
  const theirs = memoria.read("shop/jitter.md");
  await shop.button("save").click();
  await shop.button("conflict-resume").click();
  await expect(shop.field("text")).toBeFocused();
  await edit("300", "400");
  await shop.button("save").click();
  await expect(shop.dialog).toBeHidden();
  expect(memoria.read("shop/jitter.md")).toBe(theirs.replace("500", "400"));
});
