import { HuangyeError } from "../../errors.js";
import type { Network } from "../../network/network.js";
import { unlessAborted } from "../../unless-aborted.js";
import { TrackRecord } from "../balancing/track-record.js";
import { type Access, accessTo, redact } from "../secrets/access.js";
import type { SecretBinding } from "../secrets/bindings.js";
import type { Plan } from "./candidates.js";
import type { Answer, Driver } from "./driver.js";
import { deliver } from "./failover.js";
import { beforeSending, Failure, toFailure, Unfit } from "./failure.js";
import { TextFollower } from "./follow.js";
import { Line } from "./line.js";
import { checkDurations, type Delivery, type Listening } from "./options.js";
import { type Protocol, protocolFor } from "./protocols.js";
import { objectionToEndpoint } from "./suitability.js";
import { skillOf, type Target } from "./target.js";

const LEAST_HEDGE_MS = 2000;
// An agent may answer with a whole error page.
const MAX_REASON_LENGTH = 500;

export interface Visit {
  driver: Driver;
  line: Line;
  signal: AbortSignal;
  onProgress?: (answer: Answer) => void;
}

export interface Delivered {
  target: Target;
  answer: Answer;
  /** Takes the caller's secrets out of a text that is meant for an error. */
  quote(text: string): string;
}

export interface Terms extends Delivery, Pick<Listening, "onText"> {
  /** The request belongs to a conversation, which has no other instance to go to. */
  pinned?: boolean;
}

/** Takes one client's requests to agents: with their secrets, in their protocols, past their breakers. */
export class Courier {
  readonly record = new TrackRecord();
  readonly bindings: readonly SecretBinding[];
  readonly #network: Network;
  readonly #drivers = new Map<Protocol, Promise<Driver>>();
  #closed = false;

  constructor(network: Network, bindings: readonly SecretBinding[]) {
    this.#network = network;
    this.bindings = bindings;
  }

  async carry(
    planning: Promise<Plan>,
    terms: Terms,
    work: (visit: Visit) => Promise<Answer>,
  ): Promise<Delivered> {
    const plan = await (terms.signal ? unlessAborted(planning, terms.signal) : planning);
    if (this.#closed) throw new HuangyeError("invalid_request", "This client is closed.");
    const { idempotent, hedgeAfter, pinned, onText } = terms;
    checkDurations({ hedgeAfter });
    const follower = onText && new TextFollower(onText);
    const delivered = await deliver<Delivered>(plan, {
      ...terms,
      attempt: async (target, signal) => {
        const onProgress =
          follower && ((answer: Answer) => signal.aborted || follower.show(answer, target.agent));
        const ready = await this.#prepare(target, signal);
        if (ready instanceof Failure) return ready;
        const visit = () => attempt(ready, signal, () => work({ ...ready, signal, onProgress }));
        return pinned ? visit() : this.record.attempt(target, visit);
      },
      // Text that the caller has shown cannot be taken back for another instance's.
      isRepeatable: (target) =>
        !follower?.hasShown && (idempotent ?? (!pinned && skillOf(target)?.idempotent === true)),
      // Going by the time that the skill usually takes, a slow skill is not run twice for every call.
      hedgeAfter: (target) =>
        hedgeAfter === false || follower
          ? undefined
          : (hedgeAfter ?? Math.max(LEAST_HEDGE_MS, 2 * this.record.answerTime(target))),
    });
    follower?.show(delivered.answer, delivered.target.agent);
    return delivered;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([...this.#drivers.values()].map(async (driver) => (await driver).close?.()));
  }

  /** Outside the breaker: a secret source that is slow or empty is no fault of the instance. */
  async #prepare(target: Target, signal: AbortSignal): Promise<Ready | Failure> {
    const obstacle = objectionToEndpoint(target.endpoint);
    if (obstacle) return new Unfit(obstacle);
    try {
      const both = Promise.all([this.#driverFor(target), accessTo(target, this.bindings)]);
      const [driver, access] = await unlessAborted(both, signal);
      return { driver, access, line: new Line(target, access, this.#network) };
    } catch (error) {
      if (error instanceof Failure) return error instanceof Unfit ? error : beforeSending(error);
      throw error;
    }
  }

  #driverFor({ endpoint }: Target): Promise<Driver> {
    const protocol = protocolFor(endpoint);
    if (!protocol) throw new HuangyeError("unsuitable_agent", `${endpoint.protocol} cannot be called.`);
    const driver = this.#drivers.get(protocol) ?? protocol.createDriver();
    this.#drivers.set(protocol, driver);
    return driver;
  }
}

interface Ready extends Pick<Visit, "driver" | "line"> {
  access: Access;
}

async function attempt(
  { line, access }: Ready,
  signal: AbortSignal,
  work: () => Promise<Answer>,
): Promise<Delivered | Failure> {
  const quote = (text: string) => redact(text, access).slice(0, MAX_REASON_LENGTH);
  try {
    return { target: line.target, answer: await unlessAborted(work(), signal), quote };
  } catch (error) {
    if (signal.aborted && !(signal.reason instanceof Failure)) throw signal.reason;
    const failure = toFailure(signal.aborted ? signal.reason : error);
    if (failure instanceof Unfit) return failure;
    const { kind, message, mayHaveArrived, httpStatus, cause } = failure;
    // A cause may hold the address, the headers or the agent's echo of them.
    const bare = cause instanceof HuangyeError ? new HuangyeError(cause.code, quote(message)) : undefined;
    const safeCause = access.secrets.length > 0 ? bare : cause;
    return new Failure(kind, quote(message), { mayHaveArrived, httpStatus, cause: safeCause });
  }
}
