import { parameters } from "./parameters.js";

/** Inverse document frequency, above zero even for a term that every profile has. */
export function rarity(holders: number, profileCount: number): number {
  return Math.log((profileCount + parameters.unseenAgents + 1) / (holders + 0.5));
}

/** The share of its worth that a term earns with this weighted count: from 0 towards 1. */
export function saturate(frequency: number): number {
  return frequency / (frequency + parameters.saturation);
}
