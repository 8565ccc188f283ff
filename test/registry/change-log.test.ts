import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ChangeLog } from "../../src/registry/change-log.js";
import { openSqlite } from "../../src/storage/sqlite.js";

const namesIn = (log) => Object.fromEntries(log.state.entries("names"));

describe("the change log", () => {
  it("reopens to the same state after any writes, refusals and compactions", async () => {
    const write = fc.record({
      key: fc.constantFrom("a", "b", "c"),
      value: fc.option(fc.string()),
      refused: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(write, { maxLength: 5 }), { maxLength: 12 }), async (turns) => {
        const store = await openSqlite(":memory:");
        const log = await ChangeLog.open(store, { history: 2 });
        const expected = {};
        for (const writes of turns) {
          await Promise.allSettled(
            writes.map(({ key, value, refused }) =>
              log.write((draft) => {
                draft.put("names", key, value ?? undefined);
                if (refused) throw new Error("refused");
              }),
            ),
          );
          for (const { key, value } of writes.filter(({ refused }) => !refused))
            expected[key] = value ?? undefined;
        }
        const reopened = await ChangeLog.open(store);
        expect(namesIn(log)).toEqual(expected);
        expect(namesIn(reopened)).toEqual(expected);
        expect(reopened.state.revision).toBe(turns.flat().filter(({ refused }) => !refused).length);
        // Three keys, the history, and the last commit.
        expect((await store.changesAfter(0, 100)).length).toBeLessThanOrEqual(3 + 2 + 5);
        await log.close();
      }),
      { numRuns: 60 },
    );
  });

  it.each([
    ["before", {}],
    ["after", { lost: "x" }],
  ])("recovers from a commit that fails %s it reaches the disk", async (when, kept) => {
    const store = await openSqlite(":memory:");
    const log = await ChangeLog.open(store);
    const commit = store.commit.bind(store);
    store.commit = async (changes) => {
      if (when === "after") await commit(changes);
      throw new Error("disk is full");
    };
    await expect(log.write((draft) => draft.put("names", "lost", "x"))).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("disk is full"),
    });
    expect(namesIn(log)).toEqual({});

    store.commit = commit;
    await log.write((draft) => draft.put("names", "next", "y"));
    expect(namesIn(log)).toEqual({ ...kept, next: "y" });
    expect(namesIn(await ChangeLog.open(store))).toEqual(namesIn(log));
    await log.close();
  });
});
