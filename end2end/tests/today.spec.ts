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

  await page.getByRole("checkbox", { name: "Write docs" }).click();
  await expect(page.getByRole("checkbox")).toHaveCount(1);
  await expect(page.getByRole("checkbox")).toHaveAccessibleName("Tag a release");
  expect(memoria.read("_journal/sessions/_processed.json")).toContain("Write docs");

  const sheet = page.getByRole("region", { name: t("sheet-context") });
  await window.button("edit", sheet).click();
  const mine = `## Deadlines\n- ${day(5)} Book the venue\n`;
  await sheet.getByRole("textbox").fill(mine);
  memoria.write(context, "Changed meanwhile.\n");
  await window.button("save", sheet).click();
  await expect(sheet.getByRole("alert")).toBeVisible();
  await expect(sheet).toContainText("Changed meanwhile.");
  await window.button("save", sheet).click();
  await expect(page.locator(".entry", { has: page.locator(".badge") })).toContainText(["Book the venue"]);
  expect(memoria.read(context)).toBe(mine);
});
