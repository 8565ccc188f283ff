import { readDocument } from "../../src/description/read.js";

export const CODE = "1.2.156.3088.1.LIB001.TEAM02.A00007.I00001";

export const gbzCard = (changes = {}) => ({
  agentId: CODE,
  name: "图书续借助手",
  alias: "Renewer",
  version: "1.2.0",
  description: "续借图书，查询到期时间",
  provider: { organization: "图书馆", url: "https://library.example", contactEmail: "desk@library.example" },
  accessAddress: "http://127.0.0.1:7001/rpc",
  accessMethod: "JSONRPC",
  servingArea: "东校区",
  authentication: { scheme: "custom", description: "请求头携带身份凭证" },
  capabilities: { streaming: true },
  defaultInputTypes: ["text/plain"],
  defaultOutputTypes: ["text/plain"],
  skills: [{ skillId: "renew", skillName: "续借", skillDescription: "续借一本书", tags: ["图书"] }],
  ...changes,
});

export const a2aCard = (changes = {}) => ({
  name: "Tide tables",
  description: "Tells the times of the tides",
  version: "2.0.0",
  supportedInterfaces: [
    { url: "https://tides.example/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" },
  ],
  capabilities: {},
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "tides", name: "Tides", description: "High and low water", tags: ["sea"] }],
  ...changes,
});

export const mcpServer = (changes = {}) => ({
  name: "com.example/tides",
  description: "Tide tables as tools",
  version: "1.0.0",
  remotes: [{ type: "streamable-http", url: "https://tides.example/mcp" }],
  ...changes,
});

/** Further lines join `metadata`. */
export const manifestText = (metadata = "  version: 1.0.0") => `apiVersion: mcp.io/v1alpha1
kind: Agent
metadata:
  name: resizer
${metadata}
spec:
  capabilities:
    - name: resize-image
      description: Makes a picture smaller
  endpoints:
    - protocol: http
      url: http://resizer:9000
      healthCheck: /health
`;

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown");
}

export const refusalOf = (source, options = {}) => thrownBy(() => readDocument(source, options));

export const pointersOf = (faults) => faults.map(({ pointer }) => pointer);
