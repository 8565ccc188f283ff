/** Up to so many skills cost an agent nothing. */
const FREE_SKILLS = 12;
const POWER = 0.15;

/** Scales a score. The best of hundreds of skills fits almost any request by chance. */
export function focusOf(skillCount: number): number {
  return skillCount <= FREE_SKILLS ? 1 : (FREE_SKILLS / skillCount) ** POWER;
}
