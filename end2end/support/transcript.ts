import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

import type { Memoria } from "./memoria.ts";

/** A conversation of Claude Code's, written as that client writes it. */
export class Transcript {
  readonly id: string;
  readonly path: string;
  readonly folder: string;

  constructor(memoria: Memoria, session: string, project = "shop", private readonly time = new Date("2026-03-04T10:00:00Z")) {
    const transcripts = join(memoria.user, ".claude/projects/any");
    this.id = `conversation:claude-code/${session}`;
    this.path = join(transcripts, `${session}.jsonl`);
    this.folder = join(memoria.user, project);
    for (const folder of [transcripts, this.folder]) mkdirSync(folder, { recursive: true });
  }

  user(text: string): this {
    return this.record("user", text);
  }

  agent(text: string): this {
    return this.record("assistant", [{ type: "text", text }]);
  }

  tool(name: string, input: object, output = "", failed = false): this {
    this.record("assistant", [{ type: "tool_use", id: "call", name, input }]);
    return this.record("user", [{ type: "tool_result", tool_use_id: "call", content: output, is_error: failed }]);
  }

  private record(type: string, content: unknown): this {
    appendFileSync(this.path, `${JSON.stringify({ type, cwd: this.folder, gitBranch: "fix/retries", timestamp: this.time, message: { content } })}\n`);
    return this;
  }
}
