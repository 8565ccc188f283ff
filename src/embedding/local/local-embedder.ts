import { type ChildProcess, fork } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Embedder } from "../../discovery/semantic/embedder.js";
import { normalized } from "../../discovery/semantic/vectors.js";
import { HuangyeError } from "../../errors.js";
import type { ModelFolder } from "../model-folder.js";
import type { Answer } from "./encoder-process.js";

// The same path seen from src/ and from dist/.
const PROGRAM = new URL("../../../dist/embedding/local/encoder-process.js", import.meta.url);

/** Raise it when a change to the encoder changes its vectors. */
const ENCODER_VERSION = 1;
/** Some seconds' worth. */
const MAX_WAITING_REQUESTS = 1000;
const RESTART_PAUSE_MS = 5000;
const ANSWER_MS = 20_000;
/** The model is loaded first. */
const FIRST_ANSWER_MS = 180_000;

interface Job {
  text: string;
  resolve(vector: Float32Array): void;
  reject(error: Error): void;
}

/**
 * A model on this machine's CPU. It has a child process, not a thread, so that a crash in native code takes no
 * registry with it. That process gets one text at a time, so a request waits for one document at most.
 */
export class LocalEmbedder implements Embedder {
  readonly name: string;
  readonly fingerprint: string;
  readonly #path: string;
  readonly #prefixes: Record<"request" | "document", string>;
  readonly #waiting = { request: [] as Job[], document: [] as Job[] };
  #child: ChildProcess | undefined;
  #current: Job | undefined;
  #deadline: NodeJS.Timeout | undefined;
  #restartsAt = 0;

  constructor({ path, name, digest }: ModelFolder) {
    this.#path = path;
    this.#prefixes = prefixesIn(path);
    this.name = name;
    this.fingerprint = `${ENCODER_VERSION} ${digest} ${this.#prefixes.document}`;
  }

  async embed(texts: string[], kind: "request" | "document"): Promise<Float32Array[]> {
    if (performance.now() < this.#restartsAt) throw new Error("the model's process has ended");
    if (this.#waiting.request.length > MAX_WAITING_REQUESTS && kind === "request") {
      throw new HuangyeError(
        "rate_limited",
        `The limit is ${MAX_WAITING_REQUESTS} texts waiting for the model.`,
      );
    }
    const vectors = texts.map(
      (text) =>
        new Promise<Float32Array>((resolve, reject) => {
          this.#waiting[kind].push({ text: this.#prefixes[kind] + text, resolve, reject });
        }),
    );
    this.#next();
    return Promise.all(vectors);
  }

  async close(): Promise<void> {
    this.#fail(new Error("the model is closed"));
    this.#restartsAt = Number.POSITIVE_INFINITY;
  }

  #next(): void {
    if (this.#current) return;
    clearTimeout(this.#deadline);
    this.#current = this.#waiting.request.shift() ?? this.#waiting.document.shift();
    if (!this.#current) return;
    const patience = this.#child ? ANSWER_MS : FIRST_ANSWER_MS;
    this.#deadline = setTimeout(() => this.#fail(new Error("the model's process does not answer")), patience);
    try {
      this.#child ??= this.#start();
      // A process that could not be started has no channel, and its error event follows.
      this.#child.send?.(this.#current.text);
    } catch (error) {
      this.#fail(error as Error);
    }
  }

  #start(): ChildProcess {
    const child = fork(PROGRAM, [this.#path], {
      serialization: "advanced",
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    const fail = (error: Error) => this.#child === child && this.#fail(error);
    return child
      .on("error", fail)
      .on("exit", (code, signal) => fail(new Error(`the model's process ended (${signal ?? code})`)))
      .on("message", (answer: Answer) => {
        if (this.#child !== child) return;
        if ("loadError" in answer) return this.#fail(new Error(answer.loadError));
        const job = this.#current;
        this.#current = undefined;
        this.#next();
        if ("error" in answer) job?.reject(new Error(answer.error));
        else job?.resolve(normalized(answer.vector));
      });
  }

  #fail(error: Error): void {
    clearTimeout(this.#deadline);
    this.#child?.kill("SIGKILL");
    const jobs = [this.#current, ...this.#waiting.request.splice(0), ...this.#waiting.document.splice(0)];
    this.#child = this.#current = undefined;
    this.#restartsAt = performance.now() + RESTART_PAUSE_MS;
    for (const job of jobs) job?.reject(error);
  }
}

/** What a model expects before each text, such as E5's "query: ", where Sentence Transformers keeps it. */
function prefixesIn(folder: string): Record<"request" | "document", string> {
  const file = join(folder, "config_sentence_transformers.json");
  const { prompts = {} } = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  return { request: prompts.query ?? "", document: prompts.document ?? prompts.passage ?? "" };
}
