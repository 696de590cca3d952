import fc from "fast-check";
import { expect, test } from "vitest";
import { indexPatterns } from "./pattern-index";
import { compilePattern } from "./patterns";

const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 }).map((rest) => `/${rest}`);

test("the index finds exactly the patterns that match, in order, however many there are", () => {
  const patterns = fc.array(text("tag", "/", "a", "?p=", "*", "*"), { maxLength: 200, size: "max" });
  fc.assert(
    fc.property(patterns, fc.array(text("tag", "/", "a", "?p=")), (all, paths) => {
      const matching = indexPatterns(all);
      for (const path of paths) {
        expect(matching(path)).toEqual(all.flatMap((pattern, at) => (compilePattern(pattern)(path) ? [at] : [])));
      }
    }),
    { seed: 1 },
  );
});
