import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { overlappingLabels } from "../support/map.ts";
import type { Memoria } from "../support/memoria.ts";
import { daysAgo } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

function put(memoria: Memoria, path: string, text: string): void {
  mkdirSync(dirname(join(memoria.user, path)), { recursive: true });
  writeFileSync(join(memoria.user, path), text);
}

const SLUGS = {
  feedback: ["feedback_webhook-retries", "feedback_short-commits", "feedback_migration-order", "feedback_no-emoji"],
  project: ["webhook-signatures", "webhook-replay", "migration-locks", "migration-backfill", "font-licence"],
  reference: ["reference_grafana-board", "reference_pager-rota", "reference_vendor-portal"],
  user: ["user_timezone", "user_editor"],
};

function writeAutoMemories(memoria: Memoria): void {
  mkdirSync(join(memoria.user, "shop"));
  const folder = `.claude/projects/${join(memoria.user, "shop").replaceAll(/[^a-z0-9]/gi, "-")}/memory`;
  for (const [type, slugs] of Object.entries(SLUGS)) {
    for (const slug of slugs) put(memoria, `${folder}/${slug}.md`, `---\nname: ${slug}\ntype: ${type}\n---\n\nText.\n`);
  }
}

test("auto-memories gather under topics, with titles in words and a colour for each type", async ({ memoria, open, page, t }) => {
  writeAutoMemories(memoria);
  const window = await open();
  await window.expectCount(14);
  for (const name of ["Webhook", "Migration", t("group-reference")]) await expect(page.locator(".label.group", { hasText: name })).toBeVisible();
  const glyphs = page.getByRole("group", { name: t("type") }).locator(".glyph");
  const colours = await glyphs.evaluateAll((all) => all.map((glyph) => getComputedStyle(glyph).getPropertyValue("--kind")));
  expect(new Set(colours).size).toBe(4);

  await window.clickOnMap(/^Webhook$/);
  await window.expectOpen("Webhook");
  await expect(window.panel.locator(".memory-row")).toHaveCount(3);
  await window.expectAccessible();
  await page.reload();
  await window.panel.getByText("Webhook retries").click();
  await window.expectOpen("Webhook retries");
  await page.keyboard.press("Escape");

  await window.picker("project").selectOption({ index: 1 });
  await expect(page.locator(".label.note")).toHaveCount(14);
  await expect(window.label(/_|\w-\w/)).toHaveCount(0);
  expect(await overlappingLabels(page)).toEqual([]);
  await window.openBySearch("Short commits");
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("a topic's panel is not blank once the server has stopped", { tag: "@once" }, async ({ memoria, open, t }) => {
    writeAutoMemories(memoria);
    const window = await open();
    await window.expectCount(14);
    await expect(window.label(/^Webhook$/)).toBeVisible();
    await memoria.stop();
    await window.clickOnMap(/^Webhook$/);
    await expect(window.panel).toContainText(t("lost-title"));
  });
});

test("a vault gathers by its folders", { tag: "@once" }, async ({ memoria, open, page }) => {
  for (let n = 0; n < 18; n++) put(memoria, `vault/${["Recipes", "road-trips", "People"][n % 3]}/Page ${n}.md`, "Text.");
  memoria.run("folders", "add", join(memoria.user, "vault"));
  const window = await open();
  await window.expectCount(18);
  await expect.poll(async () => (await page.locator(".label.group").allTextContents()).toSorted()).toEqual(["People", "Recipes", "Road trips"]);
});

test("conversations are on the map only as a chosen source", { tag: "@once" }, async ({ shop, memoria, page }) => {
  const sessionId = "0a1b2c3d-0000-4000-8000-000000000001";
  const message = { role: "user", content: "Why Fridays?" };
  const turn = { type: "user", uuid: "1", sessionId, cwd: join(memoria.user, "shop"), timestamp: daysAgo(1), message };
  put(memoria, `.claude/projects/-shop/${sessionId}.jsonl`, `${JSON.stringify(turn)}\n`);
  await shop.picker("source").selectOption("=conversation");
  await shop.expectCount(1);
  await shop.clickOnMap("Why Fridays?");
  await expect(page).toHaveURL(new RegExp(`conversation=.*${sessionId}`));

  await shop.show("map");
  await shop.picker("source").selectOption("");
  await shop.expectCount(4);
  await expect(shop.label("courier")).toBeVisible();
  await expect(shop.label("Why Fridays?")).toHaveCount(0);
});

test("a project of 2,102 notes has named hubs, and its last seven are labelled notes", { tag: "@once" }, async ({ memoria, open, page }) => {
  const subjects = ["Billing", "Caching", "Deploys", "Fonts", "Invoices", "Kafka", "Logging", "Postgres", "Queues", "Refunds", "Sessions", "Webhooks"];
  const title = (n: number) => `${subjects[n % subjects.length]} ${n}`;
  for (let n = 0; n < 2102; n++) memoria.note(`big/${n}.md`, { tipo: "licao", titulo: title(n), data: daysAgo(n < 7 ? n / 2 : 10 + n / 10) }, "Text.");
  const window = await open();
  await window.expectCount(2102);
  await window.picker("project").selectOption("=big");
  for (const subject of subjects) await expect(window.label(new RegExp(`^\\W*${subject}\\W*(17\\d)?$`))).toBeVisible();
  expect(await overlappingLabels(page)).toEqual([]);

  await window.picker("period").selectOption("=7");
  await window.expectCount(7);
  for (let n = 0; n < 7; n++) await expect(page.locator(".label.note", { hasText: title(n) })).toBeInViewport({ ratio: 1 });
});
