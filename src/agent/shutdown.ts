const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Under `npm start`, one Ctrl+C arrives twice: from the terminal, and from npm. */
const ECHO_MS = 1000;

/** Between leaving and stopping, so that callers hear of the one before they meet the other. */
export const DEFAULT_PAUSE_MS = 1000;

const closers = new Set<() => Promise<void>>();
let stopping = false;

/** A `close` that does its work once: when it is called or, if `onSignal`, at SIGINT or SIGTERM. */
export function closer(work: () => Promise<void>, onSignal = true): () => Promise<void> {
  let closing: Promise<void> | undefined;
  const close = () => {
    closing ??= work().finally(() => {
      closers.delete(close);
      if (closers.size === 0) stopListening();
    });
    return closing;
  };
  if (onSignal) {
    closers.add(close);
    stopListening();
    // First in line, to see the program's `once` handlers before they are gone.
    for (const signal of SIGNALS) process.prependListener(signal, shutDown);
  }
  return close;
}

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, shutDown);
}

/** Listening for a signal turns its default off, so that is made up for unless the program listens too. */
async function shutDown(signal: NodeJS.Signals): Promise<void> {
  if (stopping) return;
  stopping = true;
  const programDecides = process.listenerCount(signal) > 1;
  // Some libraries end the process only if they are the last listener.
  if (programDecides) stopListening();
  else setTimeout(stopListening, ECHO_MS).unref();
  await Promise.allSettled([...closers].map((close) => close()));
  stopping = false;
  if (programDecides) return;
  stopListening();
  process.kill(process.pid, signal);
}
