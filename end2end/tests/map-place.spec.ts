import { overlappingLabels, restingCamera, watchPlaces } from "../support/map.ts";
import { daysAgo, HEBREW, JITTER, REFUNDS, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

for (const [view, project] of [["whole map", ""], ["project's outline", "=shop"]] as const) {
  test(`a project's 81st note without a task moves nothing on the ${view}`, { tag: "@once" }, async ({ memoria, open, page }) => {
    const subjects = ["Billing", "Caching", "Deploys", "Fonts", "Kafka"];
    for (let n = 0; n < 80; n++) memoria.note(`shop/${n}.md`, { tipo: "licao", titulo: `${subjects[n % 5]} ${n}`, data: daysAgo(n + 1) }, "Text.");
    const places = watchPlaces(page);
    const window = await open();
    await window.expectCount(80);
    await window.picker("project").selectOption(project);
    await expect(window.label(project ? "Kafka 79" : /^Kafka$/)).toBeVisible();
    const [camera, before] = [await restingCamera(page), await places()];
    expect(Object.keys(before).length).toBeGreaterThan(80);

    const drawn = await page.locator(".map").getAttribute("data-drawn");
    memoria.note("shop/new.md", { tipo: "licao", titulo: "Kafka newcomer" }, "Text.");
    await expect.poll(places).toHaveProperty(["shop/new.md"]);
    await expect(page.locator(".map")).not.toHaveAttribute("data-drawn", drawn!);
    expect(await places()).toMatchObject(before);
    expect(await restingCamera(page)).toBe(camera);
    if (project) await expect(page.locator(".label.note")).toHaveCount(81);
    expect(await overlappingLabels(page)).toEqual([]);
  });
}

test("a nearby save in focus mode moves nothing, and the focus stays", { tag: "@once" }, async ({ shop, memoria, page }) => {
  const places = watchPlaces(page);
  await shop.openBySearch(RETRIES);
  await page.keyboard.press("f");
  await expect(shop.label("PAY-3")).toHaveCount(0);
  await expect(shop.label(JITTER)).toBeVisible();
  await shop.button("focus-leave").focus();
  const [camera, before] = [await restingCamera(page), await places()];

  memoria.note("shop/new.md", { tipo: "licao", titulo: "Newcomer", tarefa: "PAY-2" }, `See [[${RETRIES}]].`);
  await expect(shop.label("Newcomer")).toBeVisible();
  expect(await places()).toMatchObject(before);
  expect(await restingCamera(page)).toBe(camera);
  await expect(shop.button("focus-leave")).toBeFocused();
});

test("the map's zoom comes back after a reload and after Back", async ({ shop, page }) => {
  await expect(shop.label("courier")).toBeVisible();
  const scene = async () => [await restingCamera(page), await page.locator(".label.project").first().getAttribute("style")];
  const fitted = await scene();
  await shop.button("zoom-out").click();
  await page.locator(".map-canvas").press("ArrowLeft");
  await expect.poll(scene).not.toEqual(fitted);
  const chosen = await scene();

  await page.reload();
  await expect.poll(scene).toEqual(chosen);
  await shop.picker("project").selectOption("=courier");
  await expect(shop.label("shop")).toHaveCount(0);
  await page.goBack();
  await expect.poll(scene).toEqual(chosen);
});

test("closing a hit from outside the filter returns to the filtered map", async ({ shop, memoria, page }) => {
  // Other projects put a distance between the task and the hit.
  for (let n = 0; n < 60; n++) memoria.note(`other-${n % 12}/${n}.md`, { titulo: `Filler ${n}` }, "Text.");
  await shop.expectCount(64);
  await shop.picker("task").selectOption("=PAY-3");
  await shop.expectCount(1);
  await shop.openBySearch(HEBREW);
  await expect(page.locator(".label.chosen")).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(shop.panel).toBeHidden();
  await expect(shop.label(HEBREW)).toHaveCount(0);
  await expect(shop.label(REFUNDS)).toBeInViewport({ ratio: 1 });
  await expect(shop.picker("task")).toHaveValue("=PAY-3");
});

test("a note dated in the year 0226 does not squeeze the timeline", { tag: "@once" }, async ({ shop, memoria, page }) => {
  const filled = page.locator(".track > div:has(i)");
  await expect(filled).toHaveCount(4);
  const ticks = await page.locator(".ticks").textContent();
  memoria.note("shop/typo.md", { titulo: "Misdated", data: "0226-03-01" }, "Text.");
  await shop.expectCount(5);
  await expect(filled).toHaveCount(4);
  await expect(page.locator(".ticks")).toHaveText(ticks!);
});
