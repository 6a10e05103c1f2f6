// Memória's hooks for OpenCode. `memoria setup opencode` writes this file, and replaces any edits.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";

const [program, ...words] = COMMAND_LINE;
const TOOLS = new Set(["bash", "read", "write", "edit", "multiedit", "apply_patch", "patch"]);

/** The hook's answer. A hook that is silent, missing or broken is never in the way. */
function hook(event) {
  return new Promise((resolve) => {
    const child = execFile(program, words, { timeout: 5000, windowsHide: true }, (_, output) =>
      resolve(output),
    );
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  })
    .then(JSON.parse)
    .catch(() => ({}));
}

export const Memoria = async ({ client, directory }) => {
  const briefings = new Map();

  async function send(name, session, fields) {
    const event = { hook_event_name: name, session_id: session, cwd: directory, ...fields };
    const answer = await hook(event);
    if (answer.notice) {
      client.tui.showToast({ body: { message: answer.notice, variant: "info" } }).catch(() => {});
    }
    return answer;
  }

  function start(session, source) {
    briefings.set(session, send("SessionStart", session, { source }));
    return briefings.get(session);
  }

  const briefing = (session) => briefings.get(session) ?? start(session, "startup");
  const call = ({ tool, callID }, args) => ({ tool_name: tool, tool_use_id: callID, tool_input: args });

  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") start(event.properties.sessionID, "compact");
      if (event.type === "session.deleted") briefings.delete(event.properties.info.id);
    },

    // The system prompt is built anew for each request, so the briefing is added to each.
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const { text } = sessionID ? await briefing(sessionID) : {};
      if (text) system.push(text);
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      await briefing(sessionID);
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const prompt = typed.map((part) => part.text).join("\n");
      const { text } = await send("UserPromptSubmit", sessionID, { prompt });
      if (!text) return;
      // Parts are ordered by id, and this one follows the last.
      const id = `${parts.at(-1)?.id ?? "prt_"}${randomUUID().slice(0, 8)}`;
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    "tool.execute.before": async (input, { args }) => {
      if (!TOOLS.has(input.tool) || input.tool === "read") return;
      const { deny, text } = await send("PreToolUse", input.sessionID, call(input, args));
      if (deny) throw new Error(text);
    },

    "tool.execute.after": async (input, result) => {
      if (!TOOLS.has(input.tool)) return;
      const output = input.tool === "bash" ? result.output : "";
      const { text } = await send("PostToolUse", input.sessionID, {
        ...call(input, input.args),
        tool_response: { output, exit: result.metadata?.exit },
      });
      if (text) result.output += `\n\n${text}`;
    },
  };
};
