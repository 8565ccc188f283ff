import { Groups } from "../api/contracts/fields.js";
import type { RegisterOptions } from "../client/registry-client.js";
import type { Warn } from "../client/sources/found.js";
import { parseLabels } from "../description/label-text.js";
import type { Declaration } from "../description/model.js";
import { startServer, stopServer } from "../network/http-server.js";
import { advertise } from "../network/lan/advertise.js";
import { CARD_PATHS } from "../network/well-known.js";
import { publicCard } from "./own-document.js";

const CARD_PATH = CARD_PATHS[0] as string;

type Options = Pick<RegisterOptions, "labels" | "groups"> & { onWarning: Warn };

/** An agent's place on the local network. Its card gets a port of its own, as not every program serves one. */
export class LanListing {
  readonly #declaration: Declaration;
  readonly #options: Options;
  #listed: Promise<() => Promise<void>> | undefined;
  #closed = false;

  constructor(declaration: Declaration, options: Options) {
    this.#declaration = declaration;
    this.#options = options;
  }

  async open(): Promise<void> {
    if (this.#closed) return;
    const { description } = this.#declaration;
    // A LAN has nobody to tell the members of a group from the rest.
    if (!description.discoverable || Groups.parse(this.#options.groups ?? []).length > 0) {
      this.#options.onWarning(`${description.name} is undiscoverable or restricted, so mDNS leaves it out.`);
      return;
    }
    this.#listed = this.#list();
    await this.#listed;
  }

  async close(): Promise<void> {
    this.#closed = true;
    const unlist = await this.#listed?.catch(() => undefined);
    await unlist?.();
  }

  async #list(): Promise<() => Promise<void>> {
    const { labels: given = {} } = this.#options;
    const labels = {
      ...this.#declaration.labels,
      ...(typeof given === "string" ? parseLabels(given) : given),
    };
    const card = JSON.stringify(publicCard({ ...this.#declaration, labels }));
    const { server, port } = await startServer(0, "0.0.0.0");
    server.on("request", ({ url }, response) => {
      if (url === CARD_PATH) response.writeHead(200, { "content-type": "application/json" }).end(card);
      else response.writeHead(404).end();
    });
    const { name } = this.#declaration.description;
    const sayGoodbye = await advertise({ name, port, path: CARD_PATH }, this.#options.onWarning);
    return () => sayGoodbye().then(() => stopServer(server));
  }
}
