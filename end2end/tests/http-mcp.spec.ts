import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { test as base, expect } from "../support/test.ts";

const conformance = fileURLToPath(
  new URL("../node_modules/@modelcontextprotocol/conformance/dist/index.js", import.meta.url),
);

/** The other scenarios need tools and resources of the suite's own. */
const everyRevision = ["tools-list", "dns-rebinding-protection", "server-sse-multiple-streams"];
const scenarios = {
  "2025-11-25": [...everyRevision, "server-initialize", "ping", "server-session-lifecycle"],
  "2026-07-28": [...everyRevision, "caching", "http-header-validation"],
};

interface Endpoint {
  url: URL;
  authorization: string;
}

const test = base.extend<{ endpoint: Endpoint; keyless: string }>({
  endpoint: async ({ memoria }, use) => {
    const url = new URL("/mcp", await memoria.start("serve", "--port", "0"));
    await use({ url, authorization: `Bearer ${memoria.read(".serve/key").trim()}` });
  },

  // The suite cannot send a key, so a proxy adds it. Only the proxy's own name is translated: a foreign one gets through.
  keyless: async ({ endpoint: { url, authorization } }, use) => {
    const proxy = createServer((incoming, outgoing) => {
      const headers = { ...incoming.headers, authorization };
      for (const name of ["host", "origin"] as const) headers[name] &&= headers[name].replace(host, url.host);
      const forwarded = request(url, { method: incoming.method, headers }, (reply) => {
        outgoing.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
        reply.pipe(outgoing);
      });
      incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    await use(`http://${host}/mcp`);
    proxy.close().closeAllConnections();
  },
});

test("the official client lists every tool, saves a note and finds it @once", async ({ endpoint, memoria }) => {
  const client = new Client({ name: "end2end", version: "1" });
  const requestInit = { headers: { authorization: endpoint.authorization } };
  await client.connect(new StreamableHTTPClientTransport(endpoint.url, { requestInit }));
  expect((await client.listTools()).tools).toHaveLength(27);

  const note = { tipo: "licao", projeto: "shop", titulo: "Warm the cache", texto: "Run prime.sh." };
  await client.callTool({ name: "memoria_adicionar", arguments: note });
  const search = async () => JSON.stringify(await client.callTool({ name: "memoria_procurar", arguments: { texto: "cache" } }));
  expect(await search()).toContain("Run prime.sh.");

  // The same server shows private projects to the window, and must not show them here.
  memoria.write("config.json", JSON.stringify({ projects: { shop: { private: true } } }));
  memoria.note("global/open.md", { titulo: "Any cache goes stale" }, "Expire it.");
  await expect.poll(search).toContain("Expire it.");
  expect(await search()).not.toContain("Run prime.sh.");
  await client.close();
});

test("a request needs the key, and the server's own Host and Origin @once", async ({ endpoint: { url, authorization } }) => {
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "end2end", version: "1" } };
  const status = async (given: Record<string, string>) => {
    const headers = { "content-type": "application/json", accept: "application/json, text/event-stream", ...given };
    const sent = request(url, { method: "POST", headers }).end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }));
    const [reply] = (await once(sent, "response")) as [IncomingMessage];
    return reply.resume().statusCode;
  };
  expect(await status({ authorization, origin: url.origin })).toBe(200);
  expect(await status({})).toBe(401);
  expect(await status({ authorization: `${authorization}0` })).toBe(401);
  expect(await status({ authorization, origin: "http://other.invalid" })).toBe(403);
  expect(await status({ authorization, host: `other.invalid:${url.port}` })).toBe(403);
});

for (const [revision, names] of Object.entries(scenarios)) {
  for (const name of names) {
    test(`conformance: ${name}, ${revision} @once`, async ({ keyless, memoria }) => {
      const options = ["server", "--url", keyless, "--scenario", name, "--spec-version", revision];
      const { stdout } = await promisify(execFile)(process.execPath, [conformance, ...options], { cwd: memoria.user, env: {} });
      expect(stdout).toMatch(/Passed: [1-9]\d*\/\d+, 0 failed/);
    });
  }
}
