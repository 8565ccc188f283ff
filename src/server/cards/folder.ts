import { statSync } from "node:fs";
import { dirname, sep } from "node:path";
import type { Logger } from "pino";
import type { Registry } from "../../api/handlers/context.js";
import { findDocumentFiles, readDocumentFile } from "../../description/files.js";
import type { Description } from "../../description/model.js";
import { HuangyeError, messageOf } from "../../errors.js";
import { administrator } from "../../identity/caller.js";
import { identityOf } from "../../registry/identify.js";
import { dropRecord } from "../../registry/records.js";
import { readSubmission, register, type Submission } from "../../registry/registration.js";

/** Some editors save by deleting a file and writing it anew. */
const VANISH_GRACE_MS = 300;

interface Card {
  /** Changes whenever the file does. */
  stamp?: string;
  /** What the last good version is the document of. */
  identity?: string;
  /** The last good version, until it is registered. */
  waiting?: Submission;
  /** The record that it was last registered as. */
  id?: string;
  /** The file that has the same identity, and is registered in its place. */
  twin?: string;
  vanishedAt?: number;
}

/** Makes the registry agree with a folder of documents. */
export class CardFolder {
  lastScanMs = 0;
  readonly #path: string;
  readonly #registry: Registry;
  readonly #logger: Logger;
  readonly #cards = new Map<string, Card>();
  /** Records that a file has left behind, to be removed unless another file takes them up. */
  readonly #abandoned = new Set<string>();

  constructor(path: string, registry: Registry, logger: Logger) {
    this.#path = path;
    this.#registry = registry;
    this.#logger = logger;
    for (const [id, { origin }] of registry.log.state.entries("records")) {
      if (!origin?.startsWith(path + sep)) continue;
      // Two records name one file if the server stopped between registering the new and removing the old.
      this.#abandon(this.#cards.get(origin));
      this.#cards.set(origin, { id, vanishedAt: Number.NEGATIVE_INFINITY });
    }
  }

  directories(): Set<string> {
    return new Set([
      this.#path,
      ...[...this.#cards].flatMap(([file, card]) => (card.vanishedAt ? [] : dirname(file))),
    ]);
  }

  hasVanishedFiles(): boolean {
    return [...this.#cards.values()].some(({ vanishedAt }) => vanishedAt !== undefined);
  }

  /** Throws, having removed nothing, if the folder cannot be listed whole. */
  async sync(): Promise<void> {
    const started = performance.now();
    const stamps = new Map((await findDocumentFiles(this.#path)).map((file) => [file, stampOf(file)]));
    this.lastScanMs = performance.now() - started;

    for (const [file, card] of this.#cards) {
      card.vanishedAt = stamps.has(file) ? undefined : (card.vanishedAt ?? started);
      if (card.vanishedAt === undefined || started - card.vanishedAt < VANISH_GRACE_MS) continue;
      this.#abandon(card);
      this.#cards.delete(file);
    }
    for (const [file, stamp] of stamps) await this.#read(file, stamp);
    await Promise.all(this.#toRegister().map(([file, card]) => this.#register(file, card)));
    await this.#removeAbandoned();
  }

  async #read(file: string, stamp: string): Promise<void> {
    const card = this.#cards.get(file) ?? {};
    if (card.stamp === stamp) return;
    this.#cards.set(file, card);
    card.stamp = stamp;
    try {
      const { limits, log } = this.#registry;
      const submission = readSubmission(await readDocumentFile(file, limits), limits);
      refuseTruncated(
        submission.reading.description,
        log.state.get("records", card.id ?? "")?.agent.description,
      );
      card.waiting = submission;
      card.identity = identityOf(submission.reading);
      card.twin = undefined;
    } catch (error) {
      this.#logger.warn(`${file}: ${messageOf(error)}${card.id ? " Its last good version stays." : ""}`);
    }
  }

  /** Of the files with one identity, the one that is registered already keeps it; or else the first. */
  #toRegister(): [string, Card][] {
    const rank = ({ id, waiting }: Card) => (waiting ? (id ? 1 : 2) : 0);
    const present = [...this.#cards].filter(([, card]) => card.identity && card.vanishedAt === undefined);
    const holders = new Map<string | undefined, string>();
    return present
      .sort(([, a], [, b]) => rank(a) - rank(b))
      .filter(([file, card]) => {
        const holder = holders.get(card.identity);
        if (!holder) holders.set(card.identity, file);
        else if (card.twin !== holder)
          this.#logger.warn(`${file} is skipped: it has the same identity as ${holder}.`);
        card.twin = holder;
        return !holder && card.waiting;
      });
  }

  async #register(file: string, card: Card): Promise<void> {
    const submission = card.waiting as Submission;
    try {
      const { agent, warnings } = await this.#registry.log.write((draft) =>
        register(draft, administrator, submission, { origin: file, succeeds: card.id }),
      );
      if (agent.id !== card.id) this.#abandon(card);
      card.id = agent.id;
      card.waiting = undefined;
      this.#logger.info(`${file}: registered ${agent.description.name} as ${agent.id}.`);
      for (const { pointer, message } of warnings) this.#logger.warn(`${file}: ${pointer} ${message}`);
    } catch (error) {
      // The database is away: the next sync tries again.
      if (error instanceof HuangyeError && error.code === "unavailable") throw error;
      card.waiting = undefined;
      this.#logger.warn(`${file}: ${messageOf(error)}`);
    }
  }

  #abandon(card: Card | undefined): void {
    if (card?.id) this.#abandoned.add(card.id);
  }

  async #removeAbandoned(): Promise<void> {
    if (this.#abandoned.size === 0) return;
    for (const { id } of this.#cards.values()) this.#abandoned.delete(id ?? "");
    const removed = await this.#registry.log.write((draft) => {
      const ids = [...this.#abandoned].filter((id) => draft.get("records", id)?.origin);
      for (const id of ids) dropRecord(draft, id);
      return ids;
    });
    this.#abandoned.clear();
    for (const id of removed) this.#logger.info(`Removed ${id}: no file in ${this.#path} describes it now.`);
  }
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

/** YAML that is cut short still parses, so what it has lost is the only sign of a half-saved file. */
function refuseTruncated(now: Description, before: Description | undefined): void {
  for (const part of ["endpoints", "skills"] as const) {
    if (before?.[part].length && now[part].length === 0) {
      throw new Error(
        `It has lost all its ${part}, as a half-saved file does. If that is meant, deregister it first.`,
      );
    }
  }
}
