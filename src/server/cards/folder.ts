import { statSync } from "node:fs";
import { dirname, sep } from "node:path";
import type { Logger } from "pino";
import type { Registry } from "../../api/handlers/context.js";
import { findDocumentFiles, readDocumentFile } from "../../description/files.js";
import { hasCode, messageOf } from "../../errors.js";
import { identityOf } from "../../registry/identify.js";
import { dropRecord } from "../../registry/records.js";
import { readSubmission, type Submission } from "../../registry/registration.js";
import { signOfHalfSaving } from "./half-saved.js";
import { registerCard } from "./register-card.js";

/** Some editors save by deleting a file and writing it anew. */
const VANISH_GRACE_MS = 300;

interface Card {
  /** Changes whenever the file does. */
  stamp?: string;
  /** What the last good version is the document of. */
  identity?: string;
  /** The identity that it was last registered with. */
  held?: string;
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
  /** The subfolders that could not be listed. */
  #gaps: string[] = [];

  constructor(path: string, registry: Registry, logger: Logger) {
    this.#path = path;
    this.#registry = registry;
    this.#logger = logger;
    for (const [id, { origin }] of registry.log.state.entries("records")) {
      if (!origin?.file.startsWith(path + sep)) continue;
      // Two records name one file if the server stopped between registering the new and removing the old.
      this.#abandon(this.#cards.get(origin.file));
      this.#cards.set(origin.file, {
        id,
        identity: origin.identity,
        held: origin.identity,
        vanishedAt: Number.NEGATIVE_INFINITY,
      });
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

  /** Throws, having removed nothing, if the folder cannot be listed. */
  async sync(): Promise<void> {
    const started = performance.now();
    const gaps: string[] = [];
    const files = await findDocumentFiles(this.#path, (subfolder, error) => {
      if (!this.#gaps.includes(subfolder))
        this.#logger.warn(`${subfolder} is skipped, and its records stay: ${messageOf(error)}`);
      gaps.push(subfolder);
    });
    this.#gaps = gaps;
    const stamps = new Map(files.map((file) => [file, stampOf(file)]));
    this.lastScanMs = performance.now() - started;

    for (const [file, card] of this.#cards) {
      const isThere = stamps.has(file) || gaps.some((subfolder) => file.startsWith(subfolder + sep));
      card.vanishedAt = isThere ? undefined : (card.vanishedAt ?? started);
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
      const { limits } = this.#registry;
      const submission = readSubmission(await readDocumentFile(file, limits), limits);
      await this.#refuseHalfSaved(submission, card.id ?? "");
      card.waiting = submission;
      card.identity = identityOf(submission.reading);
      card.twin = undefined;
    } catch (error) {
      this.#logger.warn(`${file}: ${messageOf(error)}${card.id ? " Its last good version stays." : ""}`);
    }
  }

  async #refuseHalfSaved({ text, reading }: Submission, lastId: string): Promise<void> {
    const last = this.#registry.log.state.get("records", lastId)?.agent;
    const [stored] = last ? await this.#registry.documents.documentsOf(lastId, 1) : [];
    if (!last || !stored) return;
    const sign = signOfHalfSaving(
      { text, description: reading.description },
      { text: stored.document, description: last.description },
    );
    if (sign) throw new Error(`It looks half saved. ${sign}`);
  }

  /** Of the files with one identity, the one that is registered with it keeps it; or else the first. */
  #toRegister(): [string, Card][] {
    const isNewcomer = ({ held, identity }: Card) => Number(held !== identity);
    const holders = new Map<string | undefined, string>();
    return [...this.#cards]
      .filter(([, card]) => card.identity)
      .sort(([, a], [, b]) => isNewcomer(a) - isNewcomer(b))
      .filter(([file, card]) => {
        const holder = holders.get(card.identity);
        if (holder) this.#reportTwin(file, card, holder);
        else holders.set(card.identity, file);
        return !holder && card.waiting;
      });
  }

  #reportTwin(file: string, card: Card, holder: string): void {
    // A file that was renamed is its own twin for a moment.
    if (card.twin === holder || this.#cards.get(holder)?.vanishedAt !== undefined) return;
    card.twin = holder;
    this.#logger.warn(`${file} is skipped: it has the same identity as ${holder}.`);
  }

  async #register(file: string, card: Card): Promise<void> {
    const submission = card.waiting as Submission;
    try {
      const { agent, warnings } = await this.#registry.log.write((draft) =>
        registerCard(draft, submission, { file, identity: identityOf(submission.reading) }, card.id),
      );
      if (agent.id !== card.id) this.#abandon(card);
      card.id = agent.id;
      card.held = card.identity;
      card.waiting = undefined;
      this.#logger.info(`${file}: registered ${agent.description.name} as ${agent.id}.`);
      for (const { pointer, message } of warnings) this.#logger.warn(`${file}: ${pointer} ${message}`);
    } catch (error) {
      // The database is away: the next sync tries again.
      if (hasCode(error, "unavailable")) throw error;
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
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch (error) {
    // Reading the file reports this, once.
    return messageOf(error);
  }
}
