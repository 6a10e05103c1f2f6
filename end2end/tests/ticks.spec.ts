import { daysAgo } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

const CONTEXT = "_journal/context/context.md";
const TRACKER = "_journal/sessions/_processed.json";
const day = (ahead: number) => daysAgo(-ahead).slice(0, 10);

test("a deadline and an open item show their Markdown, are ticked, and come back", { tag: "@firefox" }, async ({ memoria, open, page, t }) => {
  const before = `## Deadlines\r\n- ${day(2)} Send the **report**\r\n| ${day(400)} | Renew \`api.example\` |\r\n`;
  memoria.write(CONTEXT, before);
  await memoria.tool("log_session_summary", { session_type: "work", highlights: "Parser", open_items: ["Fix `parse()`"] });
  const window = await open();
  await window.show("today");
  const [deadlines, items] = [page.getByRole("region", { name: t("deadlines") }), page.getByRole("region", { name: t("open-items") })];
  await expect(deadlines.locator("strong, code")).toHaveText(["report", "api.example"]);
  await expect(deadlines.locator("time").last()).toContainText(day(400).slice(0, 4));
  await expect(items.locator("code")).toHaveText("parse()");
  for (const left of [1, 0]) {
    await deadlines.getByRole("checkbox").first().click();
    await expect(deadlines.getByRole("checkbox")).toHaveCount(left);
  }
  expect(memoria.read(CONTEXT)).toBe(before.replace("- ", "- [x] ").replace("| ", "| ✅ "));
  await items.getByRole("checkbox").click();
  await expect(items.getByRole("checkbox")).toHaveCount(0);

  for (const text of ["report", "parse()", "api.example"]) await window.button("undo", page.locator(".toast", { hasText: text })).click();
  await expect(page.locator(".entry input")).toHaveCount(3);
  expect(memoria.read(CONTEXT)).toBe(before);
});

for (const [name, path] of [["context", CONTEXT], ["state", "_journal/_state.md"]] as const) {
  test(`the boxes of the ${name} are ticked by keyboard, each on its own line`, { tag: "@once" }, async ({ memoria, open, page, t }) => {
    const text = (boxes: string) => `---\nupdated: 2026-01-05\n---\n\n# State\n\n\`\`\`\n- [ ] Test\n\`\`\`\n- [${boxes[0]}] Test\n- [${boxes[1]}] Test\n`;
    memoria.write(path, text("  "));
    const window = await open();
    await window.show("today");
    const second = page.getByRole("region", { name: t(`sheet-${name}`) }).getByRole("checkbox", { name: "Test" }).nth(1);
    await second.press("Space");
    await expect(second).toHaveAttribute("checked");
    expect(memoria.read(path)).toBe(text(" x"));
    await window.expectAccessible();
    await expect(second).toBeFocused();
    await page.keyboard.press("Space");
    await expect.poll(() => memoria.read(path)).toBe(text("  "));
  });
}

test("a tracker that cannot be read costs only the open items, until it is mended", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  await memoria.tool("log_session_summary", { session_type: "work", highlights: "Fixed the parser", open_items: ["Write docs"] });
  memoria.write(CONTEXT, `- ${day(2)} Send the report\n`);
  memoria.write(TRACKER, "{ broken");
  const window = await open();
  await window.show("today");
  const items = page.getByRole("region", { name: t("open-items") });
  await expect(items.getByRole("alert")).toContainText("_processed.json");
  await expect(page.locator(".entry")).toContainText(["Send the report", "Fixed the parser"]);
  memoria.write(TRACKER, "{}");
  await expect(items.getByRole("checkbox")).toHaveAccessibleName("Write docs");
  await expect(items.getByRole("alert")).toBeHidden();
});

test("at 800 px a long project name is shortened, and the starter's headings are in the window's language", async ({ memoria, open, page, t, language }) => {
  await memoria.tool("log_session_summary", { session_type: "work", highlights: "Fixed the parser", open_items: ["Write docs"] });
  const project = "a-project-with-a-very-long-name-".repeat(2) + "indeed";
  memoria.write(TRACKER, JSON.stringify({ open_items: [{ text: "Tag a release", date: day(0), file: "old.md", project }] }));
  await page.setViewportSize({ width: 800, height: 800 });
  await open();
  await page.keyboard.press("3");
  const row = page.locator(".entry", { hasText: "Tag a release" });
  await expect(row.getByTitle(project)).toBeVisible();
  const [text, name] = [await row.locator(".entry-text").boundingBox(), await row.getByTitle(project).boundingBox()];
  expect(text?.width).toBeGreaterThan(name?.width ?? Infinity);
  const heading = { en: "DEADLINES", pt: "PRAZOS", hi: "समय-सीमाएँ", he: "מועדי יעד" }[language];
  await expect(page.getByRole("region", { name: t("sheet-context") })).toContainText(heading);
});
