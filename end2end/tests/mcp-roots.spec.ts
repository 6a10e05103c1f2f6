import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

import { binary, type Memoria } from "../support/memoria.ts";
import { expect, test } from "../support/test.ts";

function folder(memoria: Memoria, name: string): string {
  mkdirSync(join(memoria.user, name), { recursive: true });
  return join(memoria.user, name);
}

/** The official client. With `roots`, it offers them as its open folders. */
async function connect(transport: Transport, roots?: () => string[]): Promise<Client> {
  const client = new Client({ name: "end2end", version: "1" }, { capabilities: roots ? { roots: { listChanged: true } } : {} });
  if (roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: roots().map((path) => ({ uri: pathToFileURL(path).href })) }));
  await client.connect(transport);
  return client;
}

async function call(client: Client, name: string, values: Record<string, unknown>): Promise<string> {
  return JSON.stringify(await client.callTool({ name, arguments: values }));
}

const save = (client: Client, titulo: string) => call(client, "memoria_adicionar", { tipo: "licao", titulo, texto: "About the cache." });
const search = (client: Client) => call(client, "memoria_procurar", { texto: "cache" });

test("a server that is started in the home folder follows the client's roots @once", async ({ memoria }) => {
  let roots = [folder(memoria, "código fonte/shop"), folder(memoria, "blog")];
  const transport = new StdioClientTransport({ command: binary, args: ["mcp"], env: memoria.environment, cwd: memoria.user });
  const client = await connect(transport, () => roots);
  expect(await save(client, "First")).toContain("id: shop/");

  roots = roots.slice(1);
  await client.sendRootsListChanged();
  expect(await save(client, "Second")).toContain("id: blog/");
  await client.close();
});

test("each client over HTTP has its own project, and sees no other that is private @once", async ({ memoria }) => {
  const [shop, blog] = [folder(memoria, "shop"), folder(memoria, "blog")];
  memoria.write("config.json", JSON.stringify({ projects: { shop: { private: true, checkouts: [shop] } } }));
  const address = await memoria.start("serve", "--port", "0");
  const requestInit = { headers: { authorization: `Bearer ${memoria.read(".serve/key").trim()}` } };
  const http = (query = "") => new StreamableHTTPClientTransport(new URL(`/mcp${query}`, address), { requestInit });
  const inShop = await connect(http(), () => [shop]);
  const inBlog = await connect(http(), () => [blog]);
  const byAddress = await connect(http(`?folder=${encodeURIComponent(folder(memoria, "my docs"))}`));
  const nowhere = await connect(http());
  const mistaken = await connect(http("?folder=shop"));

  const replies = await Promise.all([save(inShop, "Secret prices"), save(inBlog, "Drafts"), save(byAddress, "Pages"), save(nowhere, "Loose")]);
  expect(replies.map((reply) => /id: ([^/]+)/.exec(reply)?.[1])).toEqual(["shop", "blog", "my docs", "inbox"]);
  expect(await save(mistaken, "Lost")).toContain("absolute path");
  expect(await search(inShop)).toContain("Secret prices");
  for (const outsider of [inBlog, byAddress, nowhere]) {
    const found = await search(outsider);
    expect(found).toContain("Drafts");
    expect(found).not.toMatch(/Secret prices|Lost/);
  }
  await Promise.all([inShop, inBlog, byAddress, nowhere, mistaken].map((client) => client.close()));
});
