import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Memoria } from "../support/memoria.ts";
import { RETRIES, writeShop } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

function writeAutoMemory({ user }: Memoria): void {
  const folder = join(user, ".claude/projects", user.replace(/[^A-Za-z0-9]/g, "-"), "memory");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "user_role.md"), "---\nname: Works on payments\ntype: user\n---\n\nKnows Go well.\n");
}

function writeRule(memoria: Memoria): void {
  memoria.note("global/force.md", { tipo: "nao_fazer", titulo: "Never force a push", comandos: "[git push --force]" }, "It loses work.");
}

test("how to connect stays in view until a client is set up, which then shows with its last call", { tag: "@firefox" }, async ({ memoria, open, page, t }) => {
  writeAutoMemory(memoria);
  const window = await open();
  await window.expectCount(1);
  const advice = page.getByRole("heading", { name: t("connect-title") });
  for (const view of ["list", "today", "review", "map"]) {
    await window.show(view);
    await expect(advice).toBeInViewport();
  }
  await window.expectAccessible();
  await page.setViewportSize({ width: 400, height: 800 });
  await expect(page.getByRole("main").locator(advice)).toBeInViewport();
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(page.locator(".connect")).toHaveCount(1);

  execSync(await page.locator(".connect code").innerText(), { env: memoria.environment, cwd: memoria.user, stdio: "pipe" });
  await expect(advice).toBeHidden();
  await page.getByRole("button", { name: "Claude Code" }).click();
  const clients = page.locator(".clients").getByRole("listitem");
  await expect(clients).toHaveText(["Claude Code" + t("clients-connected") + t("clients-no-call")]);

  memoria.run("setup", "codex");
  writeRule(memoria);
  await expect.poll(() => memoria.beforeCommand("git push --force")).toContain("It loses work.");
  await expect(clients.locator("bdi")).toHaveText(["Claude Code", "Codex"]);
  await expect(clients.first()).toContainText(/\d:\d\d/);
  await expect(clients.last()).toContainText(t("clients-no-call"));
  await window.expectAccessible();
});

test("Activity sums up tokens, held commands and the notes most used, as they happen", { tag: ["@once", "@firefox"] }, async ({ memoria, open, page, t }) => {
  writeShop(memoria);
  writeRule(memoria);
  const window = await open();
  await window.expectCount(5);
  await window.show("activity");
  await expect(page.locator(".measure-total")).toHaveText(["0", "0", "0"]);

  memoria.beforeCommand("git push --force");
  await memoria.tool("memoria_procurar", { texto: "gateway capturing" });
  await expect(page.locator(".measure-total")).toHaveText([/^[1-9]\d+$/, "1", "0"]);
  await expect(page.locator(".measure.tokens .chart-bars i")).toHaveCount(2);
  await expect(page.locator(".measure.held").getByRole("button")).toHaveText(["Never force a push"]);
  await expect(page.locator(".call .badge.alarm")).toHaveText([t("activity-held")]);
  await page.getByText(t("usage-by-day")).click();
  await expect(page.getByRole("row").nth(1).getByRole("cell")).toHaveText([/^[1-9]\d+$/, "1", "0", "0"]);
  await window.expectAccessible();
  await page.locator(".measure.tokens").getByRole("button", { name: RETRIES }).click();
  await window.expectOpen(RETRIES);
});

test("a pointer counts as opened once the agent reads its note", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  const checkout = join(memoria.user, "shop");
  mkdirSync(join(checkout, "src"), { recursive: true });
  execSync("git init -q", { env: memoria.environment, cwd: checkout });
  writeFileSync(join(checkout, "src/pay.rs"), "");
  memoria.note("shop/rounding.md", { tipo: "licao", titulo: "Rounding" }, "The code in `src/pay.rs` rounds down.");
  const window = await open();
  await window.expectCount(1);
  await window.show("activity");
  const pointers = page.locator(".measure.opened");

  const read = { hook_event_name: "PreToolUse", cwd: checkout, tool_name: "Read", tool_input: { file_path: join(checkout, "src/pay.rs") } };
  await expect.poll(() => memoria.hook(read)).toContain("shop/rounding.md");
  await expect(pointers.locator(".chart-key b")).toHaveText(["0", "1"]);
  await expect(page.locator(".call .memory-row .badge")).toHaveText([t("activity-pointer")]);
  await memoria.tool("get_memory", { name: "shop/rounding.md" });
  await expect(pointers.locator(".chart-key b")).toHaveText(["1", "0"]);
  await expect(pointers.getByRole("button")).toHaveText(["Rounding"]);
});

test("an edit can be tried with the text that it adds", { tag: "@once" }, async ({ memoria, open, page, t }) => {
  memoria.note("global/only.md", { tipo: "nao_fazer", titulo: "Leave no focused test", padroes: "[test.only]" }, "The others are skipped.");
  const window = await open();
  await window.show("activity");
  const trial = page.locator(".try");
  await trial.getByRole("radio", { name: t("try-path") }).check();
  await trial.getByLabel(t("try-path-hint")).fill("tests/pay.spec.ts");
  await expect(trial.getByRole("status")).toHaveText("The hook would say nothing.");
  await trial.getByLabel(t("try-adding-hint")).fill("test.only('pays', pay)");
  await expect(trial.getByRole("status")).toContainText("would hold this back");
  await expect(trial.locator(".offered mark")).toHaveText(["test.only"]);
});

test("a prompt and a command can be tried in a project, and each note opens", { tag: "@firefox" }, async ({ memoria, open, page, t }) => {
  writeShop(memoria);
  writeRule(memoria);
  const window = await open();
  await window.show("activity");
  const trial = page.locator(".try");
  const offered = trial.locator(".offered").getByRole("button", { name: RETRIES });
  await window.picker("try-project").selectOption("shop");
  await trial.getByRole("textbox").fill(`PAY-2 ${RETRIES}`);
  await expect(offered).toBeVisible();
  await window.expectAccessible();
  await offered.click();
  await window.expectOpen(RETRIES);

  await trial.getByRole("textbox").fill(RETRIES);
  await window.picker("try-project").selectOption({ label: t("try-no-project") });
  await expect(trial.locator(".left-out section").filter({ hasText: RETRIES }).getByRole("heading")).toContainText("shop");
  await expect(offered).toBeHidden();

  await trial.getByRole("radio", { name: t("try-command") }).check();
  await trial.getByRole("textbox").fill("git push origin main --force");
  await expect(trial.locator(".offered mark")).toHaveText(["git push --force"]);
  await trial.getByRole("textbox").fill("long ".repeat(2000));
  await expect(trial.getByRole("alert")).toBeVisible();
  await expect(page.getByRole("heading", { name: t("activity-empty-title") })).toBeAttached();
});
