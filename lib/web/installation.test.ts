import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { COMMAND_LINE } from "../activity/record";
import { outboundProxy } from "../settings/proxy";
import { describeProxy, installationSettings, saveInstallationSettings } from "./installation";

freshDataFolder();

test.each([
  [" Maps.Example.com/ ", "https://maps.example.com"],
  ["http://10.0.0.5:3000", "http://10.0.0.5:3000"],
  ["", ""],
  ["https://example.com/maps", undefined],
  ["https://me:secret@example.com", undefined],
  ["ftp://example.com", undefined],
])("the public address %j is stored as %j", (publicAddress, stored) => {
  expect(installationSettings.safeParse({ publicAddress, proxyAddress: "" }).data?.publicAddress).toBe(stored);
});

test("the proxy's password is never shown, and stays with its host, port and user", async () => {
  const save = (fields) =>
    saveInstallationSettings(installationSettings.parse({ proxyUser: "me@work", ...fields }), COMMAND_LINE);
  await save({ proxyAddress: "proxy.test:3128", proxyPassword: "p%ss:w@rd" });
  expect(describeProxy()).toEqual({ address: "http://proxy.test:3128", user: "me@work", hasPassword: true });
  await save({ proxyAddress: "proxy.test:3128" });
  expect(decodeURIComponent(new URL(outboundProxy()).password)).toBe("p%ss:w@rd");
  await save({ proxyAddress: "proxy.test:3129" });
  expect(describeProxy().hasPassword).toBe(false);
  await save({ proxyAddress: "" });
  expect(outboundProxy()).toBeUndefined();
});
