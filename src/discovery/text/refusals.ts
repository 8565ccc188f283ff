const CHINESE =
  "(?:但是?|也|且|暂|本(?:智能体|助手|服务|工具))*(?:(?:明确|一律)?拒绝|不(?:能|会|予|再)?(?:提供|支持|处理|参与|负责|覆盖|包括|包含|接受|受理|涉及|回答|适用于|用于))";
const ENGLISH =
  "(?:(?:but|and|however,?) )?(?:(?:it|i|we|th(?:is|e) (?:agent|assistant|tool|server|service)) )?(?:refuses?|(?:does|do|will) not|doesn't|don't|won't|cannot|can't|never|not (?:intended |suitable )?for|out of scope|excluding)\\b";

/** From a later clause that opens with a refusal, to the end of its sentence. A first clause is what the agent does. */
const REFUSAL = new RegExp(
  `(?<=[。，；：！\\n（(]|[.,;:!] | (?=but ))(?:${CHINESE}|${ENGLISH})(?:[^。\\n.]|\\.(?=\\S))*`,
  "gi",
);
const HINT = /拒|不|n't|\bnot\b|refus|cannot|never|scope|exclud/i;

/** A description without what it says that the agent does not do, which would attract exactly those requests. */
export function withoutRefusals(text: string): string {
  return HINT.test(text) ? text.replace(REFUSAL, "") : text;
}
