import { afterEach, expect, test, vi } from "vitest";
import { log } from "./log";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function logged(write, level = "info") {
  vi.stubEnv("MAPWRIGHT_LOG", level);
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  write();
  return stderr.mock.calls.map(([text]) => text).join("");
}

test("an event is one line of JSON, whatever its fields hold", () => {
  const text = logged(() => log.warn("crawl.slow", { siteId: 3, title: 'a\n{"level":"error"}' }));
  expect(text.trimEnd().split("\n")).toHaveLength(1);
  expect(JSON.parse(text)).toMatchObject({ level: "warn", event: "crawl.slow", siteId: 3, time: expect.any(String) });
});

test.each([
  ["a password", { password: "hunter2" }],
  ["a nested header", { request: { headers: { Authorization: "Basic hunter2", "set-cookie": ["s=hunter2"] } } }],
  ["a header's API key", { headers: { "x-api-key": "hunter2" } }],
  ["keys", { apiKey: "hunter2", private_key: "hunter2", secretAccessKey: "hunter2", refreshToken: "hunter2" }],
  ["an address's user info", { url: "sftp://editor:hunter2@127.0.0.1/" }],
  ["user info that holds an @", { url: "http://editor:p@hunter2@127.0.0.1/" }],
  ["an address's parameters", { url: "http://127.0.0.1/?a=1&apikey=hunter2&access_token=hunter2&api_key=hunter2" }],
  ["a URL object", { url: new URL("http://editor:hunter2@127.0.0.1/") }],
  ["an error", { error: new Error("GET http://127.0.0.1/?token=hunter2 failed") }],
  ["an error's cause", { error: new Error("failed", { cause: new Error("proxy http://a:hunter2@127.0.0.1") }) }],
])("%s stays out of the log", (_, fields) => {
  const text = logged(() => log.error("failed", fields));
  expect(text).toContain("[hidden]");
  expect(text).not.toContain("hunter2");
});

test("levels below MAPWRIGHT_LOG are dropped", () => {
  const text = logged(() => [log.debug("one"), log.info("two"), log.warn("three")], "warn");
  expect(JSON.parse(text).event).toBe("three");
});

test("fields that JSON cannot hold do not turn a log line into a crash", () => {
  const cause = { size: 1n, self: {} };
  cause.self = cause;
  const text = logged(() => log.error("job.failed", { error: new Error("refused", { cause }) }));
  expect(JSON.parse(text).event).toBe("job.failed");
  expect(text).toContain("refused");
});
