import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const binary = process.env.MEMORIA_BIN ?? fileURLToPath(new URL("../../target/release/memoria", import.meta.url));

/** The real program, with a throw-away user and nothing of this machine's environment. */
export class Memoria {
  readonly user = realpathSync(mkdtempSync(join(tmpdir(), "memoria-")));
  readonly home: string;
  readonly environment: Record<string, string>;
  /** What the last server printed. */
  address = "";
  private server?: ChildProcess;
  private client?: Client;

  constructor(variables: Record<string, string> = {}) {
    this.home = variables.MEMORIA_HOME ?? join(this.user, ".memoria");
    this.environment = { HOME: this.user, USERPROFILE: this.user, MEMORIA_SEM_UPDATE: "1", ...variables };
  }

  /** Starts the window's server, and gives the address that it prints. */
  async start(...command: string[]): Promise<string> {
    const server = spawn(binary, command[0] === "serve" ? command : [...command, "--no-open"], { env: this.environment, cwd: this.user });
    this.server = server;
    let complaints = "";
    server.stderr.on("data", (text) => (complaints += String(text)));
    for await (const line of createInterface(server.stdout)) return (this.address = line);
    throw new Error(`memoria printed no address: ${complaints}`);
  }

  /** The most memory that the running server has had, in MB. Only Linux tells. */
  peakMemory(): number | undefined {
    const status = `/proc/${this.server?.pid}/status`;
    return existsSync(status) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))![1]) / 1024 : undefined;
  }

  async stop(): Promise<void> {
    if (this.server?.exitCode === null && this.server.kill("SIGINT")) await once(this.server, "exit");
    this.server = undefined;
  }

  async dispose(): Promise<void> {
    await this.client?.close();
    await this.stop();
    rmSync(this.user, { recursive: true, force: true });
  }

  /** Runs a command to its end. */
  run(...command: string[]): void {
    execFileSync(binary, command, { env: this.environment, cwd: this.user, stdio: "pipe" });
  }

  /** The hook's answer when Claude Code is about to run a command, in a new conversation. */
  beforeCommand(command: string): string {
    return this.hook({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });
  }

  /** The hook's answer to the first event of a Claude Code conversation. */
  hook(fields: Record<string, unknown>): string {
    const event = { session_id: randomUUID(), cwd: this.user, ...fields };
    return execFileSync(binary, ["hook"], { env: this.environment, cwd: this.user, input: JSON.stringify(event), encoding: "utf8" });
  }

  /** Calls a tool of `memoria mcp`, in a process of its own, as an agent would. */
  async tool(name: string, values: Record<string, unknown>): Promise<void> {
    if (!this.client) {
      this.client = new Client({ name: "end2end", version: "1" });
      await this.client.connect(new StdioClientTransport({ command: binary, args: ["mcp"], env: this.environment, cwd: this.user }));
    }
    const reply = await this.client.callTool({ name, arguments: values });
    if (reply.isError) throw new Error(JSON.stringify(reply.content));
  }

  /** Writes a file below the home, as a person with an editor would. */
  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.home, path)), { recursive: true });
    writeFileSync(join(this.home, path), text);
  }

  note(path: string, header: Record<string, string | number>, text: string): void {
    const lines = Object.entries(header).map(([key, value]) => `${key}: ${value}\n`);
    this.write(path, `---\n${lines.join("")}---\n\n${text}\n`);
  }

  /** The file of unsaved drafts, as text. */
  drafts(): string {
    return existsSync(join(this.home, ".rascunhos/drafts.json")) ? this.read(".rascunhos/drafts.json") : "";
  }

  read(path: string): string {
    return readFileSync(join(this.home, path), "utf8");
  }
}
