import type { Memoria } from "./memoria.ts";

export const RETRIES = "Retries duplicate payments";
export const JITTER = "Back off with jitter";
export const REFUNDS = "Added partial refunds";
export const HEBREW = "מספרי טלפון מתהפכים";

export function daysAgo(days: number): string {
  return new Date(Date.now() - days * 86_400_000).toISOString();
}

/** Four notes: two projects, one epic, two tasks and one link. */
export function writeShop(memoria: Memoria): void {
  const pay = { projeto: "shop", epico: "PAY-1" };
  memoria.note(
    "shop/retries.md",
    { tipo: "licao", titulo: RETRIES, ...pay, tarefa: "PAY-2", etiquetas: "[payments]", custo_usd: 1.5, data: daysAgo(60) },
    `The gateway timed out **after** capturing. See [[${JITTER}]].`,
  );
  memoria.note("shop/jitter.md", { tipo: "fazer", titulo: JITTER, ...pay, tarefa: "PAY-2", data: daysAgo(40) }, "Start at 200 ms.");
  memoria.note(
    "shop/refunds.md",
    { tipo: "historico", titulo: REFUNDS, ...pay, tarefa: "PAY-3", custo_usd: 2.25, data: daysAgo(20) },
    "Support can refund single lines.",
  );
  memoria.note("courier/phones.md", { tipo: "nao_fazer", titulo: HEBREW, projeto: "courier", data: daysAgo(2) }, "עוטפים כל מספר ב־`bdi`.");
}
