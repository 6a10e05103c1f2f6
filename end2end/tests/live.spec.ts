import { readdirSync } from "node:fs";
import { join } from "node:path";

import { JITTER, RETRIES, writeShop } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("a note saved over MCP appears on the map, opens, and follows an edit by hand", { tag: "@firefox" }, async ({ open, memoria, page, t }) => {
  const window = await open();
  await expect(page.getByRole("heading", { name: t("welcome-title") })).toBeVisible();
  await expect(page.getByRole("main").getByText("memoria setup")).toBeVisible();
  await window.expectAccessible();

  await memoria.tool("memoria_adicionar", { tipo: "licao", titulo: "Warm the cache", texto: "Cold starts take a minute.", projeto: "shop" });
  await window.clickOnMap("Warm the cache");
  await expect(window.panel).toContainText("Cold starts take a minute.");

  const path = `shop/${readdirSync(join(memoria.home, "shop"))[0]}`;
  memoria.write(path, memoria.read(path).replace("a minute", "ten seconds").replace("Warm the cache", "Heat the cache"));
  await expect(window.panel).toContainText("Cold starts take ten seconds.");
  await expect(window.label("Heat the cache")).toBeVisible();
});

test("what an agent recalls pulses on the map and is listed under Activity", async ({ shop, memoria, page, t }) => {
  await expect(shop.label("shop")).toBeVisible();
  const pulse = page.waitForSelector('.pulse[data-note="shop/retries.md"]');
  await memoria.tool("memoria_procurar", { texto: "gateway capturing" });
  await pulse;
  await memoria.tool("memoria_procurar", { texto: "penguins" });

  await shop.show("activity");
  const main = page.getByRole("main");
  await expect(main.getByRole("definition")).toHaveText(["2", "2", "0.2", "1"]);
  await expect(main).toContainText(t("nothing-found", { text: "penguins" }));
  await expect(main.getByRole("listitem").filter({ hasText: "memoria_procurar" }).last()).toContainText("shop · PAY-2");
  await expect(main.locator(".call-client")).toHaveText(["end2end", "end2end"]);
  memoria.note("global/force.md", { tipo: "nao_fazer", titulo: "Never force a push", comandos: "[git push --force]" }, "It loses work.");
  await expect.poll(() => memoria.beforeCommand("git push --force")).toContain("It loses work.");
  await expect(main.locator(".call-client")).toHaveText(["Claude Code", "end2end", "end2end"]);
  await shop.expectAccessible();
  await main.locator(".call").getByRole("button", { name: RETRIES }).click();
  await expect(shop.panel).toContainText(t("recalled-times", { count: 1, n: "1" }));
});

test("a hidden tab holds no connection, and catches up when it is seen again", { tag: "@once" }, async ({ memoria, open, page }) => {
  const waiting = new Set<unknown>();
  page.on("request", (request) => request.url().endsWith("/api/watch") && waiting.add(request));
  page.on("requestfinished", (request) => waiting.delete(request));
  page.on("requestfailed", (request) => waiting.delete(request));
  // A headless browser shows all its tabs.
  const hide = (hidden: boolean) =>
    page.evaluate((value) => Object.defineProperty(document, "hidden", { value, configurable: true }).dispatchEvent(new Event("visibilitychange")), hidden);
  const window = await open();
  await expect.poll(() => waiting.size).toBe(1);
  await hide(true);
  await expect.poll(() => waiting.size).toBe(0);
  await expect(page.locator(".banner")).toHaveCount(0);
  writeShop(memoria);
  await hide(false);
  await window.expectCount(4);
  await expect.poll(() => waiting.size).toBe(1);
});

test("a change is asked about once, and the review waits for the clock", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  writeShop(memoria);
  memoria.note("inbox/one.md", { titulo: "One" }, "Text.");
  await page.clock.setFixedTime(Date.now());
  const window = await open();
  const count = page.getByRole("navigation").locator(".badge");
  await expect(count).toHaveText("1");
  await window.openBySearch(JITTER);
  const [surveys, reviews] = [window.calls("overview"), window.calls("review")];

  await window.button("theme-system").click();
  await window.button("pin").click();
  await expect(window.panel.locator(".badge")).toHaveText([t("label-pinned")]);
  await memoria.tool("memoria_adicionar", { tipo: "licao", titulo: "Two", texto: "More.", projeto: "inbox" });
  await window.expectCount(6);
  expect([surveys.length, reviews.length]).toEqual([2, 0]);

  await page.clock.setFixedTime(Date.now() + 60_000);
  await page.clock.fastForward(60_000);
  await expect(count).toHaveText("2");
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("a broken config.json is named, at the start and later, until it is mended", async ({ memoria, open, page, t }) => {
    writeShop(memoria);
    memoria.write("config.json", "{ broken");
    const window = await open();
    await expect(page.getByRole("heading", { name: t("failed-title") })).toBeVisible();
    await expect(page.getByRole("alert")).toContainText("config.json");
    await window.expectAccessible();
    memoria.write("config.json", "{}");
    await window.expectCount(4);

    memoria.write("config.json", "{ broken");
    await expect(page.locator(".banner")).toContainText("config.json");
    memoria.write("config.json", "{}");
    await expect(page.locator(".banner")).toBeHidden();
  });

  test("a lost server and a wrong key each say so", async ({ shop, memoria, page, t }) => {
    const { origin, port } = new URL(page.url());
    await memoria.stop();
    await expect(page.getByText(t("lost-banner"))).toBeVisible();
    await shop.expectAccessible();

    await memoria.start("--browser", "--port", port);
    await expect(page.getByRole("heading", { name: t("refused-title") })).toBeVisible();
    await page.goto(`${origin}/?t=wrong`);
    await expect(page.getByRole("heading", { name: t("refused-title") })).toBeVisible();
    await shop.expectAccessible();
  });
});
