import { describeLimit, type Limits } from "../limits.js";

export type Language = "en" | "zh";
export type Message = Record<Language, string>;

const say = (en: string, zh: string): Message => ({ en, zh });

const limitUnits = { documentBytes: "字节", documentDepth: "层嵌套", skills: "项技能" };
export type DocumentLimit = keyof typeof limitUnits;

/** All that is said about a document. No message quotes a value, since any value may be a secret. */
export const messages = {
  // The text
  notUtf8: say(
    "The text is not UTF-8. Save the file as UTF-8.",
    "文本不是 UTF-8 编码。请将文件另存为 UTF-8。",
  ),
  unreadableFile: (reason: string) =>
    say(`The file cannot be read (${reason}).`, `无法读取文件（${reason}）。`),
  limit: (limits: Limits, name: DocumentLimit) =>
    say(describeLimit(limits, name), `一份文档最多 ${limits[name]} ${limitUnits[name]}。`),
  empty: say("The document is empty.", "文档为空。"),
  notJsonValue: say("The document holds a value that JSON cannot express.", "文档含有 JSON 无法表示的值。"),
  notFinite: say(
    "This number is out of range. If it is text, quote it.",
    "数值超出范围。如果是文本，请加引号。",
  ),
  badJson: say(
    "This is not valid JSON. Look for a missing or extra comma, quote or bracket, or a comment.",
    "不是合法的 JSON。请检查逗号、引号、括号是否缺少或多余，以及是否写了注释。",
  ),
  badYaml: (reason: string) =>
    say(
      `This is not valid YAML (${reason}). Check the indentation, and quote text that holds ": ".`,
      `不是合法的 YAML（${reason}）。请检查缩进，含有 ": " 的文本需加引号。`,
    ),
  denseYaml: say("The YAML text has too many items. Send it as JSON.", "YAML 文本的条目过多。请改用 JSON。"),
  manyEntries: (most: number) =>
    say(
      `The limit is ${most} entries, such as skills, addresses and headers, in a document.`,
      `一份文档最多 ${most} 个条目（技能、地址、请求头等）。`,
    ),
  codeFence: say(
    "Remove the Markdown fence (```) around the document.",
    "请去掉文档前后的 Markdown 代码围栏（```）。",
  ),
  tabIndent: say("YAML is indented with spaces, not tabs.", "YAML 只能用空格缩进，不能用制表符。"),
  widePunctuation: say(
    'Full-width, curly or invisible characters stand where ASCII ones belong. Use : , " and plain spaces.',
    '此处应使用半角符号。请把全角标点、弯引号或特殊空格改为 : , " 和普通空格。',
  ),
  severalDocuments: say(
    "The text holds several documents. Give each agent a file of its own.",
    "文本含有多份文档。请为每个智能体单独建一个文件。",
  ),
  unknownAlias: say(
    "This YAML alias has no anchor. Quote text that starts with *.",
    "此 YAML 别名没有对应的锚点。以 * 开头的文本需加引号。",
  ),
  aliasBomb: say(
    "The YAML aliases expand too far. Write the values out.",
    "YAML 别名展开后过大。请直接写出各个值。",
  ),
  duplicateKey: say("This key appears twice in one object.", "同一对象中此键出现了两次。"),
  forbiddenKey: say("A key may not be named __proto__.", "键名不能是 __proto__。"),
  badCharacter: say(
    "The text holds a NUL or half of a surrogate pair. Remove it, and save the file as UTF-8.",
    "文本含有 NUL 或不成对的代理字符。请删除，并将文件保存为 UTF-8。",
  ),
  unknownFormat: say(
    "This is no GB/Z 185.4 description, A2A card, agent manifest, MCP server.json or ACS.",
    "无法识别格式：不是 GB/Z 185.4 描述、A2A 名片、agent manifest、MCP server.json 或 ACS。",
  ),

  // Any field
  required: say("This field is required and may not be blank.", "缺少必填字段，或其值为空。"),
  notText: say("This must be text.", "应为文本。"),
  notFlag: say("This must be true or false, without quotes.", "应为 true 或 false，且不加引号。"),
  notList: say("This must be a list.", "应为列表。"),
  notObject: say("This must be an object.", "应为对象。"),
  notSeconds: say(
    "This must be a positive number of seconds, without quotes or a unit.",
    "应为正数（秒），不加引号和单位。",
  ),
  notLink: say("This must be an http(s) URL; it is left out.", "应为 http(s) 网址，已忽略。"),
  notOneOf: (words: readonly string[]) =>
    say(`This must be one of ${words.join(", ")}.`, `应为以下之一：${words.join("、")}。`),
  unquoted: say("This should be in quotes; it is read as text.", "应加引号，已按文本读取。"),
  unknownField: say("The format has no such field.", "该格式没有此字段。"),
  spelling: (current: string) => say(`The format spells this ${current}.`, `该格式中应写作 ${current}。`),
  tooLong: (most: number) =>
    say(`The format allows at most ${most} characters.`, `该格式最多允许 ${most} 个字符。`),
  assumed: (value: string) => say(`This is not stated; ${value} is assumed.`, `未填写，已按 ${value} 处理。`),
  placeholder: say("This is an unfilled placeholder.", "这是尚未填写的占位符。"),

  // Particular fields
  strayDiscoverable: say(
    'To hide an agent, write exactly "discoverable": false at the top level.',
    '如需隐藏智能体，请在顶层准确写出 "discoverable": false。',
  ),
  secret: say(
    "This holds a literal secret. Remove it, or write a placeholder such as {api_key}.",
    "含有明文密钥。请删除，或改用 {api_key} 之类的占位符。",
  ),
  identityCode: say(
    "This is no GB/Z 185.2 identity code: 1.2.156.3088.1 and four segments of at most 6, 6, 9 and 9 letters or digits.",
    "不是 GB/Z 185.2 身份码：应为 1.2.156.3088.1 加四段字母或数字，各段最长 6、6、9、9 位。",
  ),
  acpsCode: say(
    "This is no ACPs code: 1.2.156.3088 and six segments of letters or digits.",
    "不是 ACPs 身份码：应为 1.2.156.3088 加六段字母或数字。",
  ),
  mcpName: say(
    "An MCP name is a reverse domain, a slash and a name, such as com.example/weather.",
    "MCP 名称由反向域名、斜杠和名字组成，如 com.example/weather。",
  ),
  versionRange: say("This must be one version, not a range.", "应为确定的版本，不能是版本范围。"),
  timestamp: say("This must be an ISO 8601 time with an offset.", "应为带时区的 ISO 8601 时间。"),
  httpAddress: say(
    "This must be a URL that starts with http:// or https://.",
    "应为以 http:// 或 https:// 开头的网址。",
  ),
  address: say("This must be a network address.", "应为网络地址。"),
  userInfo: say(
    "An address may not hold a user name or a secret. Declare the authentication instead.",
    "地址中不能含有用户名或密钥。请改为声明认证方式。",
  ),
  notCallable: say(
    "The agent has no address: it can be found but not called.",
    "智能体没有访问地址：可以被发现，但无法调用。",
  ),
  noSkills: say(
    "No skills are listed: the agent is found by its name and description alone.",
    "未列出技能：只能按名称和描述找到该智能体。",
  ),
  duplicateSkill: say("An earlier skill has the same id.", "与前面某项技能的标识重复。"),
  notDependencies: say("Each dependency must be text or an object.", "每项依赖应为文本或对象。"),
  unknownScheme: say("No security scheme has this name.", "没有以此命名的安全方案。"),
  providerParts: say(
    "An A2A provider has both organization and url.",
    "A2A 的 provider 须同时有 organization 和 url。",
  ),
  noEndpoint: (protocol: string) =>
    say(`The agent has no address that speaks ${protocol}.`, `智能体没有使用 ${protocol} 协议的地址。`),
  oldShape: say(
    "A card of this version lists its addresses in supportedInterfaces.",
    "此版本的名片应在 supportedInterfaces 中列出地址。",
  ),
  labelKey: say(
    "A label's key is up to 128 letters, digits and . _ / -, and starts with a letter or digit.",
    "标签的键最长 128 个字符，可用文字、数字和 . _ / -，且以文字或数字开头。",
  ),
  labelValue: say(
    "A label's value is up to 128 letters, digits and . _ / : @ + -, and starts with a letter or digit.",
    "标签的值最长 128 个字符，可用文字、数字和 . _ / : @ + -，且以文字或数字开头。",
  ),

  // Conversion
  lost: (format: string) => say(`The format ${format} cannot keep this.`, `${format} 格式无法保留此项。`),
  filled: (format: string) =>
    say(
      `The format ${format} requires this, so a default is written.`,
      `${format} 格式要求此项，已写入默认值。`,
    ),

  // Reports
  noDocuments: say("No .json, .yaml or .yml file was found.", "没有找到 .json、.yaml 或 .yml 文件。"),
  error: say("error", "错误"),
  warning: say("warning", "警告"),
  valid: (format: string) => say(`valid (${format})`, `有效（${format}）`),
  summary: (files: number, errors: number, warnings: number) =>
    say(
      `Files: ${files}, errors: ${errors}, warnings: ${warnings}`,
      `文件：${files}，错误：${errors}，警告：${warnings}`,
    ),
};
