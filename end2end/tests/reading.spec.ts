import { join } from "node:path";

import { JITTER, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

const paragraphs = (count: number) => Array.from({ length: count }, (_, n) => `Paragraph ${n}.`).join("\n\n");

test("a note from a vault reads as it does in Obsidian", { tag: "@firefox" }, async ({ memoria, open, site }) => {
  const cells = (text: string) => `|${Array.from({ length: 7 }, () => text).join("|")}|`;
  const text = [
    [cells("Environment"), cells("-"), cells("production")].join("\n"),
    `See ${site.origin}/a_b. ![](${site.origin}/chart.png) ![[local.png|100]]`,
    "> [!warning]- Careful\n> Folded away.",
    "A ==marked== word[^1] %%and a secret aside%%.",
    "[^1]: The footnote.",
    "## Outline\n\t- One\n\t\t- Two",
  ].join("\n\n");
  memoria.note("vault/all.md", { titulo: "Everything" }, text);
  const window = await open();
  await window.openBySearch("Everything");
  const prose = window.panel.locator(".prose");
  expect(await prose.locator(".table").evaluate((frame) => frame.scrollWidth > frame.clientWidth)).toBe(true);
  expect((await prose.getByRole("cell").first().boundingBox())!.height).toBeLessThan(40);
  expect(await window.panel.locator(".panel-body").evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);
  await expect(prose.getByRole("link")).toHaveText([`${site.origin}/a_b`, "chart.png", "1"]);
  await expect(prose.locator("mark")).toHaveText("marked");
  await expect(prose).not.toContainText(/aside|\[|%%/);
  await expect(prose.locator("ul ul li")).toHaveText("Two");
  await expect(prose.getByRole("listitem").last()).toHaveText("The footnote.");
  await expect(prose.getByText("Folded away.")).toBeHidden();
  await prose.getByText("Careful").click();
  await expect(prose.getByText("Folded away.")).toBeVisible();
  await window.expectAccessible();
});

test("a Logseq page is an outline with properties, and Serena's references are links", { tag: "@once" }, async ({ memoria, open }) => {
  memoria.write("config.json", JSON.stringify({ folders: [{ name: "graph", path: join(memoria.user, "graph") }] }));
  memoria.write("../graph/Release.md", "owner:: [[Checklist]]\n\n- Tag it\n  id:: 5feb3b1c-0000-4000-8000-000000000001\n  collapsed:: true\n\t- Push it\n");
  memoria.write("../graph/Checklist.md", "# Checklist\n\nRead `mem:Release` first, then mem:Release again, but not mem:missing.\n");
  const window = await open();
  await window.openBySearch("Checklist");
  await expect(window.panel.locator(".prose").getByRole("link")).toHaveText(["mem:Release", "mem:Release"]);
  await window.panel.getByRole("link", { name: "mem:Release" }).first().click();
  await window.expectOpen("Release");
  await expect(window.panel.locator(".prose ul ul li")).toHaveText("Push it");
  await expect(window.panel.locator(".prose")).toHaveText("Tag it Push it");
  await expect(window.panel.getByRole("term")).toHaveText("owner");
  await window.panel.getByRole("definition").getByRole("link").click();
  await window.expectOpen("Checklist");
});

test("labelled lines stay apart, and wide code scrolls within reach of the keyboard", async ({ memoria, open }) => {
  memoria.note("a/how.md", { titulo: "Deploy" }, `Go slowly.\n**Why:** it broke.\n\n\`\`\`\n${"deploy --slowly ".repeat(12)}\n\`\`\``);
  const window = await open();
  await window.openBySearch("Deploy");
  expect(await window.panel.locator(".prose p").innerText()).toBe("Go slowly.\nWhy: it broke.");
  const code = window.panel.locator("pre");
  await code.press("ArrowRight");
  await expect.poll(() => code.evaluate((block) => block.scrollLeft)).toBeGreaterThan(0);
  await window.expectAccessible();
});

test("a link opens at its heading, and Back and reload return to the same place", { tag: "@once" }, async ({ memoria, open, page }) => {
  memoria.note("a/guide.md", { titulo: "Guide" }, `## Start\n\n${paragraphs(60)}\n\n## Roll back\n\n[[#Start]]\n\n${paragraphs(60)}`);
  memoria.note("a/long.md", { titulo: "Long" }, `${paragraphs(60)}\n\n[[Guide#Roll back]]\n\n${paragraphs(60)}`);
  const window = await open();
  await window.openBySearch("Long");
  const link = window.panel.getByRole("link", { name: "Guide › Roll back" });
  const heading = (name: string) => window.panel.getByRole("heading", { name });
  await link.scrollIntoViewIfNeeded();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const before = await link.boundingBox();
  await page.reload();
  await expect.poll(() => link.boundingBox()).toEqual(before);

  await link.click();
  await expect(heading("Roll back")).toBeInViewport();
  await window.panel.getByRole("link", { name: "Start" }).click();
  await expect(heading("Start")).toBeInViewport();
  await page.goBack();
  await expect(heading("Roll back")).toBeInViewport();
  await page.goBack();
  await expect.poll(() => link.boundingBox()).toEqual(before);
});

test("bullets are on the side where their text starts", async ({ memoria, open }) => {
  memoria.note("a/both.md", { titulo: "Both" }, "Intro.\n\n- Docker רץ בלי הרשאות\n- Redis\n\nועוד רשימה:\n\n- first in English\n- second");
  const window = await open();
  await window.openBySearch("Both");
  const items = window.panel.locator(".prose li");
  expect(await items.evaluateAll((all) => all.map((item) => getComputedStyle(item).direction))).toEqual(["rtl", "rtl", "ltr", "ltr"]);
  await expect(items.first()).not.toHaveCSS("margin-right", "0px");
});

test("the panel shows a header's links, predecessors, triggers and address", async ({ shop, memoria, site, t }) => {
  const ties = { ligacoes: `[${RETRIES}, Nowhere]`, substitui: "[shop/jitter.md]", see: '"[[Added partial refunds]]"' };
  const rule = { tipo: "fazer", padroes: "[sleep(]", confirmar: "true", url: `${site.host}/retry` };
  memoria.note("shop/new.md", { titulo: "Use the retry helper", ...ties, ...rule }, "It has jitter built in.");
  await shop.expectCount(5);
  await shop.openBySearch("Use the retry helper");
  const rows = (name: string) => shop.panel.locator("section", { has: shop.page.getByRole("heading", { name: t(name), exact: true }) }).getByRole("listitem");
  await expect(rows("named-links")).toContainText([RETRIES, `Nowhere${t("link-dangles")}`]);
  await expect(rows("triggers")).toHaveText([`sleep(${t("trigger-is-phrase")}`, t("asks-first")]);
  await expect(shop.panel.locator(".chips")).toContainText(`${site.host}/retry`);
  await expect(shop.panel.getByRole("definition").getByRole("link")).toHaveText("Added partial refunds");
  await shop.expectAccessible();
  await rows("predecessors").getByRole("button").click();
  await shop.expectOpen(JITTER);
  await expect(shop.panel.locator(".successors")).toHaveText(`${t("superseded-by")}Use the retry helper`);
  await shop.expectAccessible();
});

test("all of 18 related notes can be reached", { tag: "@once" }, async ({ memoria, open, page }) => {
  memoria.note("a/hub.md", { titulo: "Centre" }, "Text.");
  for (let n = 0; n < 18; n++) memoria.note(`a/${n}.md`, { titulo: `Spoke ${n}` }, "[[hub]]");
  const window = await open();
  await window.openBySearch("Centre");
  const spokes = window.panel.getByRole("button", { name: /^Spoke/ });
  await window.button("show-more", window.panel).click();
  await expect(spokes).toHaveCount(18);
  await expect(window.button("show-more", window.panel)).toBeHidden();
  await spokes.last().click();
  await page.goBack();
  await expect(spokes).toHaveCount(18);
});

test("a middle click opens a link in a tab that works", { tag: "@once" }, async ({ shop, memoria, context, site, t }) => {
  const outside = `${site.origin}/page`;
  memoria.note("shop/both.md", { titulo: "Two links" }, `[[${JITTER}]] ${outside}`);
  await shop.expectCount(5);
  await shop.openBySearch("Two links");
  const inNewTab = async (name: string) => {
    const [tab] = await Promise.all([context.waitForEvent("page"), shop.panel.getByRole("link", { name }).click({ button: "middle" })]);
    return tab;
  };
  const tab = await inNewTab(JITTER);
  await expect(tab.getByRole("complementary", { name: t("details") })).toContainText("200 ms");
  expect(tab.url()).not.toMatch(/[?&]t=/);
  await expect((await inNewTab(outside)).locator("body")).toHaveText("Outside");
  await shop.expectOpen("Two links");
  expect(site.visits).toContain("/page");
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("once the server has stopped, no panel is blank and no count is wrong", { tag: "@once" }, async ({ shop, memoria, page, t }) => {
    await shop.show("list");
    await expect(page.getByRole("button", { name: JITTER })).toBeVisible();
    await memoria.stop();
    await page.getByRole("button", { name: JITTER }).click();
    await expect(shop.panel).toContainText(t("lost-title"));
    await shop.button("close", shop.panel).click();

    await shop.picker("project").selectOption("=courier");
    await expect(page.getByRole("main").getByRole("heading")).toHaveText(t("lost-title"));
    await expect(page.locator(".count:visible, .selection:visible")).toHaveCount(0);
    await page.goBack();
    await shop.expectCount(4);
    await page.keyboard.press("/");
    await expect(shop.dialog).toContainText(t("lost-banner"));
  });
});
