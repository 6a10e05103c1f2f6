import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

import type { Translate } from "./catalogue.ts";

/** The window, in the terms that a person would use. Names are ids of the catalogue. */
export class Window {
  readonly panel: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    readonly t: Translate,
  ) {
    this.panel = page.getByRole("complementary", { name: t("details") });
    this.dialog = page.getByRole("dialog");
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name: this.t(name), exact: true });
  }

  field(name: string): Locator {
    return this.dialog.getByLabel(this.t(name), { exact: true });
  }

  picker(name: string): Locator {
    return this.page.getByRole("combobox", { name: this.t(name), exact: true });
  }

  async show(view: string): Promise<void> {
    await this.page.getByRole("navigation").getByRole("button", { name: this.t(`view-${view}`) }).click();
  }

  label(text: string | RegExp): Locator {
    return this.page.locator(".map .label", { hasText: text });
  }

  /** Labels let the pointer through to the canvas, which is what a real click reaches. */
  async clickOnMap(text: string | RegExp): Promise<void> {
    await this.label(text).first().click({ force: true });
  }

  async openBySearch(title: string): Promise<void> {
    await this.button("search").click();
    await this.dialog.getByRole("combobox").fill(title);
    await expect(this.dialog.getByRole("listbox")).toHaveAttribute("data-for", title);
    await this.dialog.getByRole("option", { name: title }).first().click();
    await this.expectOpen(title);
  }

  async expectOpen(title: string): Promise<void> {
    await expect(this.panel.getByRole("heading", { level: 2 })).toHaveText(title);
  }

  async expectCount(count: number): Promise<void> {
    const shown = async () => (await this.page.locator(".selection p:visible").textContent())?.split(" · ")[0];
    await expect.poll(shown).toBe(this.t("memories", { count, n: count.toLocaleString("en") }));
  }

  /** A double click whose second half comes after the page has answered the first. */
  async slowDoubleClick(target: Locator, answered: () => Promise<void>): Promise<void> {
    await target.click();
    await answered();
    await this.page.mouse.down({ clickCount: 2 });
    await this.page.mouse.up({ clickCount: 2 });
  }

  /** The calls of this name that the page makes from now on. */
  calls(name: string): unknown[] {
    const made: unknown[] = [];
    this.page.on("request", (request) => request.url().endsWith(`/api/${name}`) && made.push(request.postDataJSON()));
    return made;
  }

  async expectAccessible(): Promise<void> {
    // In its other mode axe opens a second tab, which in Firefox takes the focus from this one.
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual([]);
  }
}
