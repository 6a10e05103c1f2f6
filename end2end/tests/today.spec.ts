import { daysAgo } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test.use({ expectedErrors: /status of 409/ });

test("Today lists deadlines and open items, and edits the context", async ({ memoria, open, page, t }) => {
  const context = "_journal/context/context.md";
  const day = (ahead: number) => daysAgo(-ahead).slice(0, 10);
  memoria.write(context, `# Context\n\n## Deadlines\n- ${day(30)} Renew the domain\n- ${day(2)} Send the report\n`);
  await memoria.tool("log_session_summary", { session_type: "work", highlights: "Fixed the parser", open_items: ["Write docs", "Tag a release"] });
  const window = await open();
  await window.show("today");
  await expect(page.locator(".entry", { has: page.locator(".badge") })).toContainText(["Send the report", "Renew the domain"]);
  await expect(page.getByRole("button", { name: "Fixed the parser" })).toBeVisible();
  await window.expectAccessible();

  const ticks = window.calls("tick");
  const items = page.getByRole("region", { name: t("open-items") }).getByRole("checkbox");
  await window.slowDoubleClick(items.first(), () => expect(items).toHaveCount(1));
  await expect(items).toHaveAccessibleName("Tag a release");
  expect(memoria.read("_journal/sessions/_processed.json")).toContain("Write docs");

  const sheet = page.getByRole("region", { name: t("sheet-context") });
  await window.button("edit", sheet).click();
  const mine = `## Deadlines\n- ${day(5)} Book the venue\n\npostgres://app:hunter2pw9@db/shop\n`;
  await sheet.getByRole("textbox").fill(mine);
  await window.expectAccessible();
  await window.button("save", sheet).click();
  await expect(page.locator(".entry", { has: page.locator(".badge") })).toContainText(["Book the venue"]);
  await expect(page.locator(".toast").last()).toContainText(t("saved-redacted", { count: 1, n: "1" }));
  await expect(page.locator(".toast").last()).toContainText("context.md");
  expect(memoria.read(context)).toBe(mine.replace("hunter2pw9", "[REDACTED]"));
  expect(ticks).toHaveLength(1);
});

test("at midnight the date, the deadlines and the last seven days move on", { tag: "@once" }, async ({ open, page }) => {
  await page.clock.install({ time: new Date(2031, 2, 9, 23, 0) });
  const window = await open();
  await window.picker("period").selectOption("=7");
  await window.show("today");
  await expect(page.locator(".page-head p")).toHaveText("Sunday, March 9");
  await expect(page.locator(".sheet")).toHaveCount(2);
  const [plans, surveys] = [window.calls("today"), window.calls("overview")];
  await page.clock.fastForward("02:00:00");
  await expect(page.locator(".page-head p")).toHaveText("Monday, March 10");
  await expect.poll(() => surveys.at(-1)).toMatchObject({ filter: { since: new Date(2031, 2, 4).getTime() / 1000 } });
  await expect.poll(() => plans).not.toEqual([]);
});
