/** Grammar, greetings and the phrases that wrap any request. They say next to nothing of what is wanted. */
export const stopWords = listOf(`
  a an the this that these those some any each every all both either other another such no not
  i me my mine myself we us our ours you your yours yourself he him his she her it its they them their
  something anything someone anyone what which who whom whose when where why how there here
  am is are was were be been being do does did done have has had having
  can could may might must shall should will would s t m d ll re ve don doesn didn isn aren
  and or but if so than then as because while whether also too very just only really
  about at by for from in into of on onto to with within without up out over through
  hi hello hey thanks thank please kindly sorry ok okay yes
  help assist want wants need needs like let tell give know get

  的 地 得 了 着 过 吗 呢 吧 啊 呀 哦 嘛 啦 哈 么 之 是 有 在 和 与 及 或 并 而 但 就 都 也 还 又 很 太 不 没
  把 被 给 对 从 向 为 以 于 到 个 些 一 这 那 哪 谁 啥 我 你 您 他 她 它 们 请 帮 想 要 能 会 可 让 来 去 下
  我们 你们 他们 咱们 我的 你的 他的 自己 这个 那个 这些 那些 这里 那里 这样 这是 一个 一些 一下 一点 一下下
  什么 怎么 怎样 怎么样 如何 为什么 哪个 哪些 哪里 哪儿 多少 是否 有没有 没有 是不是 能不能 能否 可不可以
  可以 能够 需要 想要 希望 知道 告诉 看看 帮我 帮忙 帮助 给我 我想 我要 请问 麻烦 谢谢 你好 您好 好的
  以及 或者 并且 而且 但是 然后 如果 因为 所以 还有 还是 就是 已经 关于 对于 根据 通过 进行`);

const stopCharacters = new Uint8Array(0x10000);
for (const character of "的了吗呢吧我你您是在和与及或并请帮一个") stopCharacters[character.charCodeAt(0)] = 1;

/** Such a character is in nearly every text, so it counts only as half of a pair. */
export function isStopCharacter(run: string, index: number): boolean {
  return stopCharacters[run.charCodeAt(index)] === 1;
}

/** Words that suit a request on any subject. A small catalogue cannot show how common they are. */
export const vagueWords = listOf(`
  find search look show provide retrieve fetch check see use make try go take able possible way
  specific specified given certain particular information info detail data tool service agent assistant api
  support based related available various different good best new more most many much few several one
  first next finally additionally now currently interested wondering thing kind type include regarding

  查 找 看 用 做 好 查询 查看 查找 搜索 获取 提供 使用 支持 信息 数据 详细 具体 相关 情况 服务 助手 工具 系统
  功能 特定 指定 包括 现在 最近 目前 当前 正在 打算 准备 考虑 了解 特别 比较 一份 同时 另外 首先 最后 最好`);

const NUMBER = /\d+|[〇一二两三四五六七八九十百千万]+[个点号月]?/;
const ENGLISH_TIME =
  /today|tonight|tomorrow|yesterday|morning|afternoon|evening|(mon|tues|wednes|thurs|fri|satur|sun)day/;
const CHINESE_TIME =
  /[今明后昨前][天晚早年]|[上中下]午|[早晚]上|[上下本这]?(周|星期|礼拜)[一二三四五六日末]|[上下本这][周月]/;
const DETAIL = new RegExp(`^(${NUMBER.source}|${ENGLISH_TIME.source}|${CHINESE_TIME.source})$`);

/** A number or a time. Examples are full of them, but they tell how much and when, not what. */
export function isDetail(word: string): boolean {
  return DETAIL.test(word);
}

const chineseStopPhrases = [...stopWords].filter((word) => /^\p{sc=Han}{2,}$/u.test(word));
const CHINESE_FILLER = new RegExp([CHINESE_TIME.source, ...chineseStopPhrases].join("|"), "g");

/** Without times and stop phrases. Left in, 今天 would match the 天 of 天气, and 一下 any polite request. */
export function withoutChineseFiller(text: string): string {
  return text.replace(CHINESE_FILLER, " ");
}

function listOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
