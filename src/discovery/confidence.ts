export const DEFAULT_MIN_CONFIDENCE = 0.2;

export function confidenceOf(score: number, { ceiling, best }: { ceiling: number; best: number }): number {
  const logOdds = 1.5 + 2 * Math.log(score / Math.sqrt(ceiling)) + 3 * Math.log(score / best);
  return 0.98 / (1 + Math.exp(-logOdds));
}
