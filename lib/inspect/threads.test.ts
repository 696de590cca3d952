import { expect, test, vi } from "vitest";
import { READ_OPTIONS } from "@/e2e/support/reading";
import { threadReader } from "./threads";

test("a thread that cannot start fails its pages, and takes no more", async () => {
  vi.stubEnv("MAPWRIGHT_ROOT", import.meta.dirname);
  const threads = threadReader({ scope: {}, read: READ_OPTIONS, pageTypes: [] });
  vi.unstubAllEnvs();
  const response = { url: "https://site.test/", status: 200, headers: {}, body: Buffer.from("<p>Text") };
  await expect(threads.read(response, { path: "/" })).rejects.toThrow();
  expect(threads.hasRoom()).toBe(false);
  await threads.close();
});
