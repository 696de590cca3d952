import http from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { publicAddressSetting } from "../settings/app-settings";
import { clientAddress, isLocalVisit, watchConnections } from "./connection";
import { isSameOrigin, returnPath } from "./origin";

freshDataFolder();
afterEach(() => vi.unstubAllEnvs());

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

test("a visit is local only while the app listens on loopback, and a local proxy's last hop names the client", async () => {
  watchConnections();
  const origin = await serve((request, response) => {
    const headers = new Headers(request.headers);
    response.end(JSON.stringify([isLocalVisit(headers), clientAddress(headers)]));
  });
  const ask = async (headers = {}) =>
    JSON.parse(await text(await new Promise((resolve) => http.get(origin, { headers }, resolve))));

  vi.stubEnv("MAPWRIGHT_HOST", "127.0.0.1");
  expect(await ask()).toEqual([true, "127.0.0.1"]);
  expect(await ask({ "x-forwarded-for": "192.0.2.1, 192.0.2.2" })).toEqual([false, "192.0.2.2"]);
  expect(await ask({ host: "127.0.0.1.evil.example" })).toEqual([false, "127.0.0.1"]);
  vi.stubEnv("MAPWRIGHT_HOST", "0.0.0.0");
  expect(await ask()).toEqual([false, "127.0.0.1"]);
});
