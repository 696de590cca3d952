import { expect, test } from "vitest";
import { growingCache } from "./cache";

test("the entry used longest ago goes when the cache is full", () => {
  const cache = growingCache(2).set("a", 1).set("b", 2);
  cache.get("a");
  expect([...cache.set("c", 3).keys()]).toEqual(["c", "a"]);
});

test("an empty cache takes no memory for its limit", () => {
  const before = process.memoryUsage().arrayBuffers;
  const cache = growingCache(1_000_000);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(100_000);
  expect(cache.size).toBe(0);
});
