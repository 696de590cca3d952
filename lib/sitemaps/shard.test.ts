import fc from "fast-check";
import { expect, test } from "vitest";
import { pack } from "./shard";

const LIMIT = { count: 5, bytes: 40 };

/** Packs pages given as a map from id to size. */
async function repack(shards, before, after, gapless = false) {
  const written = new Map();
  const packed = await pack(
    shards,
    { added: [...after.keys()], left: (id) => !after.has(id), changed: (id) => before.get(id) !== after.get(id) },
    {
      limit: LIMIT,
      gapless,
      render: async (ids) =>
        ids.map((id) => ({ id, path: `/${String(id).padStart(3, "0")}`, text: "", bytes: after.get(id) })),
      write: async (part, items) =>
        void written.set(
          part,
          items.map((item) => item.id),
        ),
    },
  );
  return { packed, written };
}

const pagesOf = (ids, size = 1) => new Map(ids.map((id) => [id, size]));
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const layout = (packed) => Object.fromEntries(packed.map((shard) => [shard.part, [...shard.ids]]));

test("whatever the history, each page is in one file, in order, within the limits, and written if it changed", async () => {
  const site = fc.uniqueArray(fc.tuple(fc.nat(60), fc.integer({ min: 1, max: 12 })), {
    selector: ([id]) => id,
    maxLength: 50,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(fc.array(site, { maxLength: 6 }), fc.boolean(), async (history, gapless) => {
      let [shards, before] = [[], new Map()];
      for (const after of history.map((pages) => new Map(pages))) {
        const { packed, written } = await repack(shards, before, after, gapless);
        expect(packed.flatMap((shard) => [...shard.ids]).sort()).toEqual([...after.keys()].sort());
        for (const [index, { part, ids, bytes }] of packed.entries()) {
          expect([...ids]).toEqual([...ids].sort((a, b) => a - b));
          expect(bytes).toBe(ids.reduce((sum, id) => sum + after.get(id), 0));
          expect(ids.length >= 1 && ids.length <= LIMIT.count && bytes <= LIMIT.bytes).toBe(true);
          expect(written.get(part) ?? layout(shards)[part]).toEqual([...ids]);
          if (ids.some((id) => before.get(id) !== after.get(id))) expect(written.has(part)).toBe(true);
          if (gapless) expect(part).toBe(index + 1);
        }
        [shards, before] = [packed, after];
      }
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("a page stays in its file, and a new one takes the first with room", async () => {
  const before = pagesOf(upTo(12));
  const { packed: shards } = await repack([], new Map(), before);
  const { packed, written } = await repack(shards, before, pagesOf([...upTo(12).filter((id) => id !== 7), 99]));
  expect(layout(packed)).toEqual({ 1: [1, 2, 3, 4, 5], 2: [6, 8, 9, 10, 99], 3: [11, 12] });
  expect([...written.keys()]).toEqual([2]);
});

test("files are repacked at two more than needed, and not at one", async () => {
  const before = pagesOf(upTo(15));
  const { packed: shards } = await repack([], new Map(), before);
  const six = await repack(shards, before, pagesOf([1, 2, 6, 7, 11, 12]));
  expect(layout(six.packed)).toEqual({ 1: [1, 2], 2: [6, 7], 3: [11, 12] });
  const five = await repack(shards, before, pagesOf([1, 2, 6, 7, 11]));
  expect(layout(five.packed)).toEqual({ 1: [1, 2, 6, 7, 11] });
});

test("a file that outgrows its bytes passes pages on", async () => {
  const before = pagesOf(upTo(5), 8);
  const { packed: shards } = await repack([], new Map(), before);
  expect(shards).toHaveLength(1);
  const { packed } = await repack(shards, before, new Map(before).set(1, 9));
  expect(layout(packed)).toEqual({ 1: [1, 2, 3, 4], 2: [5] });
});
