import http from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { publicAddressSetting } from "../settings/app-settings";
import { clientAddress, watchConnections } from "./connection";
import { isSameOrigin, returnPath } from "./origin";

freshDataFolder();

test.each([
  [true, { origin: "http://127.0.0.1:3000" }],
  [true, { origin: "https://proxied.example", "x-forwarded-host": "proxied.example, inner" }],
  [true, { origin: "https://public.example" }],
  [true, { origin: "https://unknown.example", "sec-fetch-site": "same-origin" }],
  [false, { origin: "http://127.0.0.1:3001" }],
  [false, { origin: "http://public.example" }],
  [false, { origin: "null" }],
  [false, { origin: "http://127.0.0.1:3000", "sec-fetch-site": "cross-site" }],
])("same origin is %s for %j", async (expected, headers) => {
  await publicAddressSetting.set("https://public.example");
  expect(isSameOrigin(new Headers({ host: "127.0.0.1:3000", ...headers }))).toBe(expected);
});

test.each([
  "//evil.example",
  "/\\evil.example",
  "https://evil.example/",
  "/.//evil.example",
  "/\t/evil.example",
  "javascript:alert(1)",
])("signing in never leads to %j", (path) => expect(returnPath(path)).toBe("/"));

test("a local proxy's last hop names the client", async () => {
  watchConnections();
  const origin = await serve((request, response) => response.end(clientAddress(new Headers(request.headers))));
  const ask = async (headers = {}) => text(await new Promise((resolve) => http.get(origin, { headers }, resolve)));

  expect(await ask()).toBe("127.0.0.1");
  expect(await ask({ "x-forwarded-for": "192.0.2.1, 192.0.2.2" })).toBe("192.0.2.2");
});
