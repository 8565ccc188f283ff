import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { card, codeOf, manifest, namesOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";

function folderOf(files) {
  const cards = join(scratchFolder(), "名片");
  mkdirSync(cards);
  const write = (file, document) =>
    writeFileSync(join(cards, file), typeof document === "string" ? document : JSON.stringify(document));
  for (const [file, document] of Object.entries(files)) write(file, document);
  const data = scratchFolder();

  async function start(options = {}) {
    const log = [];
    const registry = await startRegistry({
      ...options,
      cards,
      data,
      logLevel: "warn",
      logTo: { write: (line) => log.push(line) },
    });
    const agents = () => registry.admin.list({ include: "all" });
    return { ...registry, agents, names: async () => namesOf(await agents()), log: () => log.join("") };
  }
  return { cards, write, start };
}

describe("a cards folder", () => {
  it("is loaded before the server answers, whatever is wrong with one file", async () => {
    const { start } = folderOf({
      "a.json": card("Alpha"),
      "b.json": "{",
      "c.YAML": stringify(manifest("gamma")),
      "notes.txt": "?",
    });
    const { names, log } = await start();
    expect(await names()).toEqual(["Alpha", "gamma"]);
    expect(log()).toContain("b.json");
  });

  it("is followed through edits, additions, renames and deletions", async () => {
    const { cards, write, start } = folderOf({ "a.json": card("Alpha") });
    const { admin, agents, names } = await start();
    const [{ id, createdAt }] = await agents();

    write("a.json", card("Alpha", { description: "Translates Swahili" }));
    await soon(async () => namesOf(await admin.search("translate Swahili"))).toEqual(["Alpha"]);

    mkdirSync(join(cards, "sub"));
    renameSync(join(cards, "a.json"), join(cards, "sub", "moved.json"));
    write("b.json", card("Beta"));
    await soon(names).toEqual(["Alpha", "Beta"]);
    rmSync(join(cards, "b.json"));
    await soon(agents).toMatchObject([{ id, createdAt }]);
    rmSync(join(cards, "sub"), { recursive: true });
    await soon(names).toEqual([]);
  });

  it.each([
    ["empty", () => ""],
    ["broken", () => '{"name": "Al'],
    ["YAML cut in a line", (text) => text.slice(0, text.lastIndexOf(":9"))],
    ["YAML cut short", (text) => text.slice(0, text.indexOf("  endpoints"))],
  ])("keeps the last good version of a file that is %s, also over a restart", async (_, damage) => {
    const text = stringify(manifest("alpha"));
    const { write, start } = folderOf({ "a.yaml": text });
    const first = await start();
    const good = await first.agents();
    write("a.yaml", damage(text));
    await soon(first.log).toContain("Its last good version stays");
    expect(await first.agents()).toEqual(good);

    await first.server.close();
    expect(await (await start()).agents()).toEqual(good);
  });

  it("reports two files with one identity, and keeps the one that came first", async () => {
    const coded = (name) => card(name, { agentId: codeOf("same") });
    const { cards, write, start } = folderOf({ "z.json": coded("First") });
    const first = await start();
    write("a.json", coded("Second"));
    await soon(first.log).toMatch(/a\.json is skipped: it has the same identity as .*z\.json/);
    expect(await first.names()).toEqual(["First"]);

    await first.server.close();
    const { names } = await start();
    expect(await names()).toEqual(["First"]);
    rmSync(join(cards, "z.json"));
    await soon(names).toEqual(["Second"]);
  });

  it("keeps a restriction when an edit gives the record a new id", async () => {
    const { write, start } = folderOf({ "a.json": card("Payroll") });
    const { admin, agents } = await start();
    await admin.update((await agents())[0].id, { groups: ["hr"] });
    write("a.json", card("Payroll", { accessAddress: "http://127.0.0.1:10/" }));
    await soon(agents).toMatchObject([
      { groups: ["hr"], description: { accessAddress: "http://127.0.0.1:10/" } },
    ]);
  });

  it("stays hidden when a cut takes away the line that hides it", async () => {
    const text = stringify(manifest("secret"));
    const { write, start } = folderOf({ "a.yaml": `${text}discoverable: false\n` });
    const { admin, log } = await start();
    write("a.yaml", text);
    await soon(log).toContain("write `discoverable: true`");
    expect(await admin.list()).toEqual([]);
    write("a.yaml", `${text}discoverable: true\n`);
    await soon(() => admin.list()).toHaveLength(1);
  });

  it("keeps what was set on a file's record while the file is away", async () => {
    const { cards, write, start } = folderOf({ "a.json": card("Payroll") });
    const { admin, agents } = await start();
    await admin.update((await agents())[0].id, { groups: ["hr"], weight: 5 });
    rmSync(join(cards, "a.json"));
    await soon(agents).toEqual([]);
    write("a.json", card("Payroll"));
    await soon(agents).toMatchObject([{ groups: ["hr"], weight: 5 }]);
  });

  it("keeps a transfer, and the code, over a restart", async () => {
    const { start } = folderOf({ "a.json": card("Payroll") });
    const first = await start();
    const { agents } = await first.admin.request("transferAgent", {
      id: (await first.agents())[0].id,
      owner: "hr",
    });
    await first.server.close();
    expect(await (await start()).agents()).toEqual(agents);
  });

  it("takes a card away from the anonymous owner", async () => {
    const coded = card("Canteen", { agentId: codeOf("canteen") });
    const { write, start } = folderOf({});
    const { anonymous, agents } = await start({ open: true });
    await anonymous.register(coded);
    write("a.json", coded);
    await soon(agents).toMatchObject([{ owner: "admin" }]);
    await expect(anonymous.register(coded)).rejects.toMatchObject({ code: "conflict" });
  });

  it.each([
    ["the holder is broken", "b.json", "{"],
    ["another record's file comes to share its identity", "a.json", card("Beta", { version: "9.0.0" })],
  ])("lets no twin take over at a restart when %s", async (_, file, text) => {
    const { write, start } = folderOf({
      "a.json": card("Alpha"),
      "b.json": card("Beta"),
      "c.json": card("Beta", { version: "3.0.0" }),
    });
    const first = await start();
    const before = await first.agents();
    await first.server.close();
    write(file, text);
    expect(await (await start()).agents()).toEqual(before);
  });

  it.skipIf(process.platform === "win32")("goes on past a file that cannot be looked at", async () => {
    const { cards, start } = folderOf({ "a.json": card("Alpha") });
    symlinkSync("loop.json", join(cards, "loop.json"));
    const { names, log } = await start();
    expect(await names()).toEqual(["Alpha"]);
    expect(log()).toContain("loop.json");
  });

  it("removes only what it created, also what was deleted while the server was down", async () => {
    const { cards, write, start } = folderOf({ "a.json": card("Filed") });
    const first = await start();
    await first.admin.register(card("Posted"));
    write("b.json", card("Posted", { version: "2.0.0" }));
    await soon(() => first.admin.list({ version: "2.0.0" })).toHaveLength(1);
    await first.server.close();

    for (const file of ["a.json", "b.json"]) rmSync(join(cards, file));
    expect(await (await start()).names()).toEqual(["Posted"]);
  });

  it("removes nothing while the folder is missing, and goes on when it is back", async () => {
    const { cards, write, start } = folderOf({ "a.json": card("Alpha") });
    const first = await start();
    renameSync(cards, `${cards}.away`);
    await soon(first.log).toContain("none is removed");
    await first.server.close();

    const { names } = await start();
    expect(await names()).toEqual(["Alpha"]);
    renameSync(`${cards}.away`, cards);
    write("b.json", card("Beta"));
    await soon(names).toEqual(["Alpha", "Beta"]);
  });
});
