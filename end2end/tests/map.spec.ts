import { overlappingLabels } from "../support/map.ts";
import { daysAgo, HEBREW, JITTER, REFUNDS, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("hubs open with their notes and summed cost", async ({ shop }) => {
  await shop.expectAccessible();
  await shop.clickOnMap("PAY-1");
  await shop.expectOpen("PAY-1");
  await expect(shop.panel.getByRole("definition")).toHaveText(["3", /^\D+3\.75\D*$/]);
  await shop.expectAccessible();
  await shop.button("hub-only").click();
  await shop.expectCount(3);
  await expect(shop.label("courier")).toHaveCount(0);
});

test("filters and the selection survive a reload, and Back undoes them", { tag: "@firefox" }, async ({ shop, page, t }) => {
  await shop.picker("project").selectOption("=shop");
  await shop.expectCount(3);
  await shop.picker("task").selectOption("=PAY-2");
  await shop.expectCount(2);
  await page.getByRole("group", { name: t("type") }).getByRole("button", { name: t("kind-licao") }).click();
  await shop.expectCount(1);
  await shop.openBySearch(RETRIES);
  expect(page.url()).not.toMatch(/[?&]t=/);

  await page.reload();
  await shop.expectOpen(RETRIES);
  await expect(shop.picker("task")).toHaveValue("=PAY-2");
  await page.goBack();
  await expect(shop.panel).toBeHidden();
  await page.goBack();
  await shop.expectCount(2);

  await shop.picker("period").selectOption("=7");
  await shop.button("clear-filters").click();
  await shop.expectCount(4);
});

test("search finds memories, projects and tickets from the keyboard", { tag: "@firefox" }, async ({ shop, page, t }) => {
  await page.keyboard.press("/");
  await page.keyboard.type("gatew");
  await expect(shop.dialog.getByRole("option")).toHaveCount(1);
  await expect(shop.dialog.locator("mark")).toContainText("gatew");
  await shop.expectAccessible();
  await page.keyboard.press("Enter");
  await shop.expectOpen(RETRIES);
  await expect(page.locator(".label.chosen")).toHaveText(RETRIES);

  await page.keyboard.press("/");
  await page.keyboard.type("cour");
  await expect(shop.dialog.getByRole("group", { name: t("search-projects") })).toContainText("courier");
  await shop.dialog.getByRole("combobox").fill("pay-");
  await expect(shop.dialog.getByRole("group", { name: t("search-tickets") }).getByRole("option")).toContainText(["PAY-1", "PAY-3", "PAY-2"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await shop.expectOpen("PAY-3");

  await page.keyboard.press("?");
  await expect(shop.dialog).toContainText(t("keys-edit"));
  await shop.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(shop.dialog).toBeHidden();
});

test("focus mode shows a note's neighbourhood to the chosen depth", async ({ shop, page, t }) => {
  await shop.openBySearch(RETRIES);
  await page.keyboard.press("f");
  const depth = page.getByRole("group", { name: t("focus-depth") });
  await depth.getByRole("button", { name: "1" }).click();
  await expect(page.locator(".map .label")).toHaveCount(3);
  await expect(shop.label(JITTER)).toBeVisible();
  await depth.getByRole("button", { name: "3" }).click();
  await expect(shop.label("PAY-3")).toBeVisible();
  await expect(shop.label(HEBREW)).toHaveCount(0);
  await shop.button("focus-leave").click();
  await expect(shop.label("courier")).toBeVisible();
});

test("the timeline selects a period and plays the map's growth", async ({ shop, page, language, t }) => {
  const track = (await page.locator(".track").boundingBox())!;
  const along = (share: number) => track.x + track.width * (language === "he" ? 1 - share : share);
  await page.mouse.move(along(0.5), track.y + 20);
  await page.mouse.down();
  await page.mouse.move(along(0.85), track.y + 20, { steps: 4 });
  await page.mouse.up();
  await shop.expectCount(1);
  await expect(shop.label(REFUNDS)).toBeVisible();
  await shop.button("clear").click();
  await expect(shop.label("courier")).toBeVisible();

  await shop.button("timeline-play").click();
  await expect(shop.label("courier")).toHaveCount(0);
  await expect(shop.label("shop")).toBeVisible();
  await expect(page.getByText(t("timeline-hint"))).toBeVisible();
  await expect(shop.label("courier")).toBeVisible();
});

test("a new note moves nothing that is already on the map", { tag: "@once" }, async ({ shop, memoria, page }) => {
  await shop.openBySearch(JITTER);
  const place = () => page.locator(".ring").evaluate((ring) => [ring.style.left, ring.style.top]);
  await expect(page.locator(".label.chosen")).toHaveText(JITTER);
  const before = await place();
  memoria.note("shop/new.md", { tipo: "licao", titulo: "Newcomer", tarefa: "PAY-2" }, `See [[${JITTER}]].`);
  await expect(shop.label("Newcomer")).toBeVisible();
  expect(await place()).toEqual(before);
});

test("a large store folds into counted hubs that open on a click", { tag: "@once" }, async ({ memoria, open, page }) => {
  for (let n = 0; n < 1200; n++) {
    const header = { tipo: "licao", titulo: `Lesson ${n}`, epico: `BIG-${n % 24}`, tarefa: `BIG-${100 + (n % 240)}`, data: daysAgo(n / 10) };
    memoria.note(`big-${n % 3}/${n}.md`, header, "Text.");
  }
  const window = await open();
  await window.expectCount(1200);
  await expect(window.label(/BIG-\d+.* 50$/).first()).toBeVisible();
  await expect(window.label("Lesson")).toHaveCount(0);
  expect(await overlappingLabels(page)).toEqual([]);

  await window.clickOnMap(/BIG-\d+.* 50$/);
  await expect(window.label(/^BIG-\d{3}$/).first()).toBeVisible();
  await window.openBySearch("Lesson 777");
  await expect(page.locator(".label.chosen")).toHaveText("Lesson 777");
  expect(await overlappingLabels(page)).toEqual([]);
});
