import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A local stand-in for the web. Notes in tests link to it, so that a link which does load goes nowhere else. */
export class Site {
  /** The paths that were asked for. */
  readonly visits: string[] = [];
  private readonly server = createServer((request, response) => {
    this.visits.push(request.url ?? "");
    response.end("Outside");
  });

  get host(): string {
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get origin(): string {
    return `http://${this.host}`;
  }

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
