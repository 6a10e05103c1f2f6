import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "../support/test.ts";

test("a shared note shows that it is the team's, waits for trust in Review, and can be taken back", async ({ memoria, open, page, t }) => {
  const checkout = join(memoria.user, "shop");
  execFileSync("git", ["init", "--quiet", checkout], { env: { ...memoria.environment, PATH: process.env.PATH } });
  memoria.write("config.json", JSON.stringify({ projects: { shop: { checkouts: [checkout] } } }));
  memoria.note("shop/raise.md", { titulo: "My raise" }, "In May.");
  memoria.note("shop/wipe.md", { tipo: "nao_fazer", titulo: "Never wipe the ledger", ligacoes: "[My raise]" }, "It has no backup.");
  const before = memoria.read("shop/wipe.md");
  const window = await open();
  await window.show("review");
  await window.openBySearch("Never wipe the ledger");
  await window.button("share").click();
  await expect(window.panel.locator(".badge")).toHaveText([t("source-team")]);
  expect(readFileSync(join(checkout, ".memoria/wipe.md"), "utf8")).not.toContain("raise");

  const waiting = page.getByRole("region", { name: t("concern-untrusted") });
  await expect(waiting.locator("code")).toHaveText([checkout, "memoria team trust"]);
  await expect(waiting.getByRole("button", { name: "Never wipe the ledger" })).toBeVisible();
  await window.expectAccessible();

  await window.button("undo").click();
  await expect(waiting).toBeHidden();
  await expect(window.button("share")).toBeVisible();
  expect(memoria.read("shop/wipe.md")).toBe(before);
});
