import fc from "fast-check";
import { expect, test } from "vitest";
import { Echo } from "./echo";

test("it gives what mapping each list gives", () => {
  const property = fc.property(fc.array(fc.array(fc.nat(3))), (lists) => {
    const echo = new Echo();
    for (const list of lists) expect(echo.map(list, String)).toEqual(list.map(String));
  });
  fc.assert(property, { seed: 1 });
});

test("only what stands between the same start and the same end is worked out again", () => {
  const echo = new Echo();
  const computed = [];
  echo.map(["menu", "a", "footer"], String);
  echo.map(["menu", "b", "c", "footer"], (item) => computed.push(item));
  expect(computed).toEqual(["b", "c"]);
});
