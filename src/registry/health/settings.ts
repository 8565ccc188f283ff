/** Times are in seconds. */
export const defaultProbeSettings = { interval: 10, timeout: 5, grace: 30, concurrency: 256 };

export type ProbeSettings = typeof defaultProbeSettings;
