import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../base/clock";
import { hashLine } from "../extract/content/fingerprint";
import { measureChangefreq } from "./changefreq";
import { compareFetches, findEdits } from "./compare";
import { dateAfterChange, declaredDate, sharedPeriod } from "./dating";
import { EvenSample, repeatedBlocks } from "./repeats";

/** "a|b" is a page of two blocks. */
const snapshot = (text) => ({ lines: text.split("|"), blocks: text.split("|").map(hashLine) });

function edits(before, after, { again = after, repeated = [], ignoredSpots } = {}) {
  const { volatile, shuffled } = compareFetches(snapshot(after).blocks, snapshot(again).blocks);
  const isRepeated = (hash) => repeated.map(hashLine).includes(hash);
  return findEdits(snapshot(before), snapshot(after), {
    isRepeated,
    volatile: new Set(volatile),
    shuffled,
    ignoredSpots,
  });
}

describe("comparing", () => {
  test.each([
    ["a reworded block", "t|a|b", "t|a|c", {}, ["b>c"]],
    ["a removed block", "t|a|b", "t|a", {}, ["b>"]],
    ["blocks that swapped places", "t|a|b", "t|b|a", {}, ["a>", ">a"]],
    ["a new menu", "t|menu|a", "t|new menu|a", { repeated: ["menu", "new menu"] }, []],
    ["a block that left the repeated ones", "t|in stock", "t|sold out", { repeated: ["in stock"] }, [">sold out"]],
    ["the same words cut at other places", "t|one two|three", "t|one|two three", {}, []],
    ["a digit that moved to the next cell", "t|1|23", "t|12|3", {}, ["1,23>12,3"]],
    ["a random block", "t|a|x", "t|a|y", { again: "t|a|z" }, []],
    ["an edit beside a random block", "t|a|x", "t|b|y", { again: "t|b|z" }, ["a,x>b,y"]],
    ["a removal beside a random block", "t|a|x", "t|y", { again: "t|z" }, ["a,x>y"]],
    ["a removal far from a random block", "t|a|b|x", "t|b|y", { again: "t|b|z" }, ["a>"]],
    ["a shuffled list", "t|a|b|c", "t|c|a|b", { again: "t|b|c|a" }, []],
    ["a new item in a shuffled list", "t|a|b", "t|c|b|a", { again: "t|a|c|b" }, [">c"]],
  ])("%s", (_name, before, after, noise, expected) => {
    expect(edits(before, after, noise).map(({ removed, added }) => `${removed}>${added}`)).toEqual(expected);
  });

  test("an ignored spot hides that block, and not its neighbours", () => {
    const ignoredSpots = edits("t|a|ticker 1|b", "t|a|ticker 2|b").map(({ spot }) => spot);
    expect(edits("t|a|ticker 2|b", "t|a|ticker 3|b", { ignoredSpots })).toEqual([]);
    expect(edits("t|a|ticker 2|b", "t|a|ticker 3|c", { ignoredSpots })).toHaveLength(1);
    expect(edits("t|a|ticker 2|b", "t|a|ticker 2|new|b", { ignoredSpots })).toHaveLength(1);
  });

  test.each([
    ["the block after a banner that has gone", "t|a|b|c", "t|a|banner|b|c", "t|a|b|c", "t|a|B|c"],
    ["that block, edited a second time", "t|a|b|c", "t|a|banner|b|c", "t|a|B|c", "t|a|BB|c"],
    ["the block before it", "t|a|banner|b", "t|a|b", "t|a|b", "t|A|b"],
    ["a block that was put in beside a ticker", "t|a|x|b", "t|a|y|b", "t|a|new|y|b", "t|a|newer|y|b"],
    ["the neighbour of a ticker that has gone", "t|a|x|b|c", "t|a|y|b|c", "t|a|b|c", "t|a|B|c"],
  ])("an ignored spot does not hide an edit to %s", (_name, first, dismissed, before, after) => {
    const ignoredSpots = edits(first, dismissed).map(({ spot }) => spot);
    expect(edits(before, after, { ignoredSpots })).toHaveLength(1);
  });

  test("an ignored spot outlasts an edit to one of its neighbours", () => {
    const ignoredSpots = edits("t|a|x|b", "t|a|y|b").map(({ spot }) => spot);
    expect(edits("t|a|y|B", "t|a|z|B", { ignoredSpots })).toEqual([]);
  });

  test("with no noise, two pages differ exactly when their words do", () => {
    const page = fc.array(fc.constantFrom("a", "b", "c", "d"), { minLength: 1, maxLength: 8 });
    const property = fc.property(page, page, (one, other) => {
      expect(edits(one.join("|"), other.join("|")).length > 0).toBe(one.join("") !== other.join(""));
    });
    fc.assert(property, { seed: 7, numRuns: 1000 });
  });

  test("a rewritten book is one edit of bounded size", () => {
    const book = (word) => Array.from({ length: 20_000 }, (_, i) => `${word} ${i}`).join("|");
    expect(edits(book("old"), book("new")).map(({ added }) => added.length)).toEqual([100]);
  });
});

describe("repeated blocks", () => {
  const pages = (sharing, total) => Array.from({ length: total }, (_, i) => [1, 100 + i, ...(i < sharing ? [7] : [])]);
  test.each([
    [5, 9, [7]],
    [5, 10, []],
    [4, 4, []],
  ])("on %i of %i pages: %j, and never the title", (sharing, total, repeated) => {
    expect(repeatedBlocks(pages(sharing, total))).toEqual(repeated);
  });

  test("a maintenance page shown everywhere teaches nothing", () => {
    expect(repeatedBlocks(Array.from({ length: 30 }, (_, i) => [i, 7, 8]))).toEqual([]);
  });

  test("a sample stays bounded and spread", () => {
    const sample = new EvenSample(10);
    for (let i = 0; i < 1000; i++) sample.offer(i);
    expect(sample.items).toEqual([0, 128, 256, 384, 512, 640, 768, 896]);
  });
});

describe("dates", () => {
  const spread = (count, span) => Array.from({ length: count }, (_, i) => (i * span) / (count - 1));
  test.each([
    [20, 10 * MINUTE, 39, true],
    [20, 10 * MINUTE + 1, 39, false],
    [20, 0, 40, false],
    [5, 0, 5, true],
    [4, 0, 4, false],
  ])("%i dates within %i ms among %i pages: a deploy is %s", (count, span, pageCount, shared) => {
    expect(sharedPeriod(spread(count, span), pageCount) !== undefined).toBe(shared);
  });

  test("the order of trust, past a deploy's time", () => {
    const claims = {
      statedModified: 1000,
      sitemapDate: 2000,
      sourceDate: 3000,
      sourceKind: "feed",
      statedPublished: 1000,
      headerDate: 5000,
    };
    const sources = ["statedModified", "sitemapDate", "sourceDate", "statedPublished", "headerDate"].map((name) => {
      const { dateSource } = declaredDate(claims, {});
      claims[name] = null;
      return dateSource;
    });
    expect(sources).toEqual(["page", "sitemap", "feed", "published", "header"]);
    const deployed = { ...claims, sitemapDate: 2000, statedPublished: 4000 };
    expect(declaredDate(deployed, { sitemap: { from: 2000, to: 2000 } }).dateSource).toBe("published");
  });

  test.each([
    [2000, 1000, 2000],
    [1000, 1000, 9000],
    [null, 1000, 9000],
    [2000, null, 2000],
  ])("after a change, a declared %s over an old %s gives %i", (date, old, expected) => {
    expect(dateAfterChange({ date, dateSource: "page" }, old, 9500).date).toBe(expected);
  });

  test.each([
    [[0, HOUR], null],
    [[0, HOUR, 2 * HOUR], "hourly"],
    [[0, DAY, 3 * DAY], "daily"],
    [[0, 5 * DAY, 13 * DAY], "weekly"],
    [[0, 30 * DAY, 70 * DAY], "monthly"],
    [[0, 200 * DAY, 600 * DAY], "yearly"],
  ])("changes at %j are %s", (times, changefreq) => {
    expect(measureChangefreq(times)).toBe(changefreq);
  });
});
