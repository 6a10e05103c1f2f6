import { existsSync } from "node:fs";

import type { Memoria } from "../support/memoria.ts";
import { expect, test } from "../support/test.ts";
import { Transcript } from "../support/transcript.ts";

const REQUEST = "Why do retries duplicate payments?";
const NOTE = "Send an idempotency key";

function writeRetries(memoria: Memoria): Transcript {
  memoria.note("shop/key.md", { tipo: "licao", titulo: NOTE }, "Use the order id.");
  return new Transcript(memoria, "retries")
    .user(REQUEST)
    .agent("The gateway has **no key**. It charges twice.\n\n<img src=x onerror=alert(1)> ![](/a.png)")
    .tool("Bash", { command: "npm test" }, "Exit code 1\nError: charged twice", true)
    .tool("Edit", { file_path: "src/pay.ts" })
    .tool("mcp__memoria__memoria_adicionar", {}, "Saved.\nid: shop/key.md")
    .agent("Fixed.");
}

test("a conversation is read with its work folded, its notes and the line that resumes it", { tag: "@firefox" }, async ({ memoria, open, page, t }) => {
  const retries = writeRetries(memoria);
  const window = await open();
  await page.keyboard.press("6");
  const row = page.getByRole("button", { name: REQUEST });
  await expect(row).toContainText(/Claude Code\s*fix\/retries/);
  await row.press("Enter");
  const transcript = page.getByRole("region", { name: t("conversations-transcript") });
  await expect(transcript).toBeFocused();
  await expect(transcript.locator("strong")).toHaveText("no key");
  await expect(transcript.locator("img")).toHaveCount(0);
  await expect(transcript.getByText("Error: charged twice")).toBeHidden();
  await transcript.locator("summary").press("Enter");
  await expect(transcript.getByRole("listitem")).toHaveText(["npm test", "Error: charged twice", "src/pay.ts"]);
  await expect(page.locator(".conversation-resume code")).toHaveText(/shop['"]? && claude --resume retries$/);
  await window.expectAccessible();

  // What the conversation adds appears by itself, and what was unfolded stays so.
  const pasted = "Now __init__.py in C:\\Users\\.config <b>fails</b>:\n\n[ERROR]: timeout";
  retries.user(pasted);
  await expect(transcript).toContainText(pasted);
  await expect(transcript.getByText("Error: charged twice")).toBeVisible();

  await page.getByRole("button", { name: NOTE }).click();
  await window.expectOpen(NOTE);
  await expect(transcript).toBeVisible();
  await page.goBack();

  await page.setViewportSize({ width: 400, height: 700 });
  await expect(row).toBeHidden();
  await window.expectAccessible();
  await window.button("back").click();
  await expect(row).toBeVisible();
});

test("a search opens a conversation at its turn, and Back and reload keep to it", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  const long = new Transcript(memoria, "long").user("Tidy the basket");
  for (let step = 0; step < 80; step++) long.agent(`Step ${step}.`);
  long.tool("Bash", { command: "make zeppelin" });
  writeRetries(memoria);
  const window = await open();
  await window.show("conversations");
  const field = page.getByRole("searchbox", { name: t("conversations-find") });
  await field.fill("zeppel");
  await expect(page.locator(".conversation-row")).toHaveText([/Tidy the basket.*zeppelin/s]);
  await field.press("ArrowDown");
  await page.keyboard.press("Enter");
  const target = page.locator("[data-target]");
  const expectAtTurn = async () => {
    await expect(target).toHaveText("make zeppelin");
    await expect(target).toBeInViewport();
  };
  await expectAtTurn();
  await page.reload();
  await expectAtTurn();
  await page.getByRole("button", { name: REQUEST }).click();
  await expect(page.getByRole("heading", { name: REQUEST })).toBeVisible();
  await page.goBack();
  await expectAtTurn();

  // Other views select a conversation as they would a note.
  await page.goto(new URL(`/?note=${encodeURIComponent(`${long.id}#41`)}`, page.url()).href);
  await expect(target).toHaveText("Step 40.");
  await expect(target).toBeInViewport();
  await expect(window.panel).toBeHidden();
});

test("every conversation can be reached, and the list keeps to a project", { tag: "@once" }, async ({ memoria, open, page }) => {
  for (let day = 1; day <= 320; day++) new Transcript(memoria, `s${day}`, "shop", new Date(2025, 0, day)).user(`Request ${day}.`);
  new Transcript(memoria, "blog", "blog").user("Write a post");
  const window = await open();
  await window.show("conversations");
  const rows = page.locator(".conversation-row");
  await expect(async () => {
    await rows.last().scrollIntoViewIfNeeded();
    await expect(rows).toHaveCount(321, { timeout: 500 });
  }).toPass();
  await expect(rows.last()).toContainText("Request 1.");
  await window.picker("conversations-project").selectOption("blog");
  await expect(rows).toHaveText([/Write a post/]);
  await page.reload();
  await expect(rows).toHaveText([/Write a post/]);
});

test("a turn or a selection becomes a note", { tag: "@once" }, async ({ memoria, open, page }) => {
  const { id } = writeRetries(memoria);
  const window = await open();
  await window.show("conversations");
  await page.getByRole("button", { name: REQUEST }).click();
  const answer = page.locator("[data-turn='1']");
  await window.button("conversations-note-turn", answer).click();
  await expect(window.field("title")).toHaveValue("The gateway has no key");
  await expect(window.field("project")).toHaveValue("shop");
  await expect(window.field("text")).toHaveValue(/^The gateway has \*\*no key\*\*/);
  await window.button("save", window.dialog).click();
  await window.expectOpen("The gateway has no key");
  await expect(window.panel).toContainText(`${id}#1`);

  await answer.locator("strong").selectText();
  await window.button("conversations-note-selection").click();
  await expect(window.field("text")).toHaveValue(/^no key\n\n.*retries#1`$/);
});

test("a conversation is forgotten only after a question, and its address then says so", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  const { path } = writeRetries(memoria);
  new Transcript(memoria, "other").user("Tidy the basket");
  const window = await open();
  await window.show("conversations");
  await page.getByRole("button", { name: REQUEST }).click();
  await window.button("conversations-forget").click();
  await window.expectAccessible();
  await window.button("conversations-keep").click();
  await expect(page.locator(".conversation-row")).toHaveCount(2);
  await window.button("conversations-forget").click();
  await window.button("conversations-forget-confirm").click();
  await expect(page.locator(".conversation-row")).toHaveText([/Tidy the basket/]);
  expect(existsSync(path)).toBe(true);
  await page.goBack();
  await expect(page.getByText(t("conversations-missing-title"))).toBeVisible();
});

test("with the source off or no conversations, the view says what to do", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  memoria.run("conversations", "off");
  const window = await open();
  await window.show("conversations");
  await expect(page.getByText(t("conversations-off-title"))).toBeVisible();
  await window.expectAccessible();
  await window.button("conversations-turn-on").click();
  await expect(page.getByText(t("conversations-none-title"))).toBeVisible();
  writeRetries(memoria);
  await expect(page.getByRole("button", { name: REQUEST })).toBeVisible({ timeout: 10_000 });
});
