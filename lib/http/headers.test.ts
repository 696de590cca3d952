import { expect, test } from "vitest";
import { blocksDataStyles } from "./headers";

// CSP Level 3, §6.1.13 and §6.7.2: the most specific directive decides, and "*" does not cover data: URLs.
test.each([
  [undefined, false],
  ["frame-ancestors 'none'; upgrade-insecure-requests", false],
  ["default-src 'self'", true],
  ["default-src *", true],
  ["DEFAULT-SRC 'self' Data:", false],
  ["default-src data:; style-src 'unsafe-inline'", true],
  ["default-src 'none'; style-src 'unsafe-inline' data:", false],
  ["style-src data:; style-src-elem 'self'", true],
  ["default-src 'self'; img-src data:", true],
  ["style-src data:, default-src 'self'", true],
  [["style-src data:", "default-src 'self'"], true],
])("the policy %j blocks a data: stylesheet: %s", (policy, blocks) => {
  expect(blocksDataStyles({ "content-security-policy": policy })).toBe(blocks);
});
