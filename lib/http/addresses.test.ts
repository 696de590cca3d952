import { expect, test } from "vitest";
import { classifyAddress, resolveAllowed } from "./addresses";

// These rules are pure, so nothing here opens a connection.
test.each([
  ["93.184.216.34", "public"],
  ["2606:4700::1111", "public"],
  ["127.0.0.1", "private"],
  ["10.1.2.3", "private"],
  ["172.31.0.1", "private"],
  ["192.168.0.1", "private"],
  ["100.64.0.1", "private"],
  ["::1", "private"],
  ["fd12::1", "private"],
  ["::ffff:127.0.0.1", "private"],
  ["::ffff:a00:1", "private"],
  ["64:ff9b::a00:1", "private"],
  ["2002:a00:1::", "private"],
  ["2130706433", "private"],
  ["0x7f.1", "private"],
  ["0177.0.0.1", "private"],
  ["169.254.1.1", "forbidden"],
  ["::ffff:169.254.1.1", "forbidden"],
  ["fe80::1", "forbidden"],
  ["0.0.0.0", "forbidden"],
  ["::", "forbidden"],
  ["224.0.0.1", "forbidden"],
  ["255.255.255.255", "forbidden"],
  ["nonsense", "forbidden"],
])("%s is %s", (address, kind) => {
  expect(classifyAddress(address)).toBe(kind);
});

const resolvingTo =
  (...addresses) =>
  async () =>
    addresses;

test("one private address among a name's makes it private", async () => {
  const mixed = resolvingTo("93.184.216.34", "10.0.0.1");
  await expect(resolveAllowed("site.test", false, mixed)).rejects.toThrow(/private-address/);
  expect(await resolveAllowed("site.test", true, mixed)).toEqual(["93.184.216.34", "10.0.0.1"]);
});

test("the tick does not allow a link-local address", async () => {
  await expect(resolveAllowed("site.test", true, resolvingTo("169.254.1.1"))).rejects.toThrow(/forbidden-address/);
  await expect(resolveAllowed("[fe80::1]", true)).rejects.toThrow(/forbidden-address/);
});

test("a name that does not resolve is named", async () => {
  const failing = () => Promise.reject(new Error("ENOTFOUND"));
  await expect(resolveAllowed("site.test", false, failing)).rejects.toThrow("site.test could not be found (DNS)");
});
