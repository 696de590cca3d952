import { expect, test } from "vitest";
import { Recent } from "./recent";

test("what is in use stays, and the rest goes", () => {
  const recent = new Recent(10);
  recent.set("menu", null);
  for (let n = 0; n < 100; n++) {
    recent.set(n, n);
    expect(recent.get("menu")).toBeNull();
  }
  expect(recent.get(79)).toBeUndefined();
  expect(recent.get(91)).toBe(91);
});
