import { readdirSync } from "node:fs";
import { join } from "node:path";

import { RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("a note saved over MCP appears on the map, opens, and follows an edit by hand", async ({ open, memoria, page, t }) => {
  const window = await open();
  await expect(page.getByRole("heading", { name: t("welcome-title") })).toBeVisible();
  await expect(page.getByText("memoria setup")).toBeVisible();
  await window.expectAccessible();

  await memoria.tool("memoria_adicionar", { tipo: "licao", titulo: "Warm the cache", texto: "Cold starts take a minute.", projeto: "shop" });
  await window.clickOnMap("Warm the cache");
  await expect(window.panel).toContainText("Cold starts take a minute.");

  const path = `shop/${readdirSync(join(memoria.home, "shop"))[0]}`;
  memoria.write(path, memoria.read(path).replace("a minute", "ten seconds").replace("Warm the cache", "Heat the cache"));
  await expect(window.panel).toContainText("Cold starts take ten seconds.");
  await expect(window.label("Heat the cache")).toBeVisible();
});

test("what Claude recalls pulses on the map and is listed under Activity", async ({ shop, memoria, page, t }) => {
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
  await shop.expectAccessible();
  await main.getByRole("button", { name: RETRIES }).click();
  await expect(shop.panel).toContainText(t("recalled-times", { count: 1, n: "1" }));
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource/ });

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
