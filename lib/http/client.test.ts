import { once } from "node:events";
import https from "node:https";
import { setImmediate as nextTurn } from "node:timers/promises";
import zlib from "node:zlib";
import { gzipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { serve } from "@/e2e/support/loopback";
import { selfSigned } from "@/e2e/support/servers/certificate";
import { MINUTE } from "../base/clock";
import { createClient } from "./client";
import { networkError } from "./failures";
import { retryAfter } from "./headers";

function clientFor(url, options = {}, headers = {}) {
  const client = createClient({ trusted: { url, allowPrivate: true, headers }, ...options });
  onTestFinished(() => client.close());
  return client;
}

async function counting(handler = (_request, response) => response.end("ok")) {
  const seen = [];
  const origin = await serve((request, response) => {
    seen.push(request);
    handler(request, response);
  });
  return { origin, seen };
}

const redirectTo = (location) => (_request, response) => response.writeHead(302, { location }).end();
const named = (origin, name) => origin.replace("127.0.0.1", name);

describe("address rules", () => {
  test.each(["127.0.0.1", "2130706433", "0x7f.0.0.1", "127.1", "[::ffff:127.0.0.1]"])(
    "%s is not asked without the tick",
    async (host) => {
      const { origin, seen } = await counting();
      const client = clientFor("http://elsewhere.test/");
      await expect(client.send({ url: named(origin, host) })).rejects.toThrow(/private-address/);
      expect(seen).toEqual([]);
    },
  );

  test("a redirect to another private port inherits neither the tick nor the secrets", async () => {
    const other = await counting();
    const own = await counting(redirectTo(other.origin));
    const client = clientFor(own.origin, {}, { authorization: "Basic c2VjcmV0" });
    await expect(client.follow({ url: own.origin })).rejects.toThrow(/private-address/);
    expect(own.seen[0].headers.authorization).toBe("Basic c2VjcmV0");
    expect(other.seen).toEqual([]);
  });

  test("it connects to the address that it checked, and checks again for each connection", async () => {
    const { origin, seen } = await counting((_request, response) =>
      response.writeHead(200, { connection: "close" }).end(),
    );
    const answers = [["127.0.0.1"], ["not an address that may be asked"]];
    const url = named(origin, "changing.test");
    const client = clientFor(url, { resolver: async () => answers.shift() });
    expect((await client.send({ url })).status).toBe(200);
    expect(answers).toHaveLength(1);
    await expect(client.send({ url })).rejects.toThrow(/forbidden-address/);
    expect(seen.map(({ headers }) => headers.host)).toEqual([new URL(url).host]);
  });

  test("a proxy carries the request, after the same check", async () => {
    const proxy = await counting();
    const options = { proxy: proxy.origin, resolver: async () => ["127.0.0.1"] };
    const client = clientFor("http://site.test/", options);
    expect((await client.send({ url: "http://site.test/a?b" })).body.toString()).toBe("ok");
    await expect(client.send({ url: "http://other.test/" })).rejects.toThrow(/private-address/);
    expect(proxy.seen.map(({ url }) => url)).toEqual(["http://site.test/a?b"]);
  });
});

describe("bodies", () => {
  const text = "é".repeat(5000);
  test.each([
    ["gzip", zlib.gzipSync(text)],
    ["br", zlib.brotliCompressSync(text)],
    ["deflate", zlib.deflateSync(text)],
    ["deflate", zlib.deflateRawSync(text)],
    ["gzip", Buffer.from(text)],
    ["X-GZIP", zlib.gzipSync(text)],
    ["gzip", Buffer.concat([zlib.gzipSync(text), Buffer.from("\n<!-- cached -->")])],
    ["gzip", Buffer.concat([zlib.gzipSync(text), Buffer.from("\n")])],
    ["gzip", Buffer.concat([zlib.gzipSync(text.slice(0, 9)), zlib.gzipSync(text.slice(9)), Buffer.from("end")])],
    ["gzip", Buffer.concat([gzipSync(Buffer.from(text), { filename: "page.html" }), Buffer.from("end")])],
    ["br", Buffer.concat([zlib.brotliCompressSync(text), Buffer.from("end")])],
    ["deflate", Buffer.concat([zlib.deflateSync(text), Buffer.from("end")])],
    ["gzip, br", zlib.brotliCompressSync(zlib.gzipSync(text))],
    [["gzip", "gzip"], zlib.gzipSync(zlib.gzipSync(text))],
    ["gzip, gzip", zlib.gzipSync(text)],
    ["identity, deflate", zlib.deflateSync(text)],
  ])("%s is unpacked (%#)", async (encoding, bytes) => {
    const url = await serve((_request, response) =>
      response.writeHead(200, { "content-encoding": encoding }).end(bytes),
    );
    expect((await clientFor(url).send({ url })).body.toString()).toBe(text);
  });

  test.each([
    [1000, false],
    [1001, true],
    [50_000_000, true],
  ])("%i unpacked bytes against a limit of 1,000: truncated is %s", async (size, truncated) => {
    const bytes = zlib.gzipSync(Buffer.alloc(size), { level: 1 });
    const url = await serve((_request, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(bytes));
    const response = await clientFor(url).send({ url, maxBytes: 1000 });
    expect([response.body.length, response.truncated]).toEqual([1000, truncated]);
  });

  test("a body that passes the limit in its last chunk ends cleanly, and keeps the connection", async () => {
    const { origin: url, seen } = await counting();
    const client = clientFor(url);
    for (let turn = 0; turn < 3; turn++) {
      expect((await client.send({ url, maxBytes: 0 })).truncated).toBe(true);
      await nextTurn();
    }
    expect(new Set(seen.map(({ socket }) => socket)).size).toBe(1);
  });

  test("a repeated header keeps its lines apart", async () => {
    const url = await serve((_request, response) =>
      response.writeHead(200, { "x-robots-tag": ["a: none", "b"] }).end(),
    );
    expect((await clientFor(url).send({ url })).headers["x-robots-tag"]).toEqual(["a: none", "b"]);
  });
});

describe("failures", () => {
  const kindOf = (promise) =>
    promise.then(
      ({ status }) => status,
      ({ problem }) => problem.kind,
    );

  test.each([
    [10, 200],
    [11, "too-many-redirects"],
  ])("%i redirects end in %s", async (count, outcome) => {
    const url = await serve((request, response) => {
      const hop = Number(request.url.slice(1));
      return hop < count ? redirectTo(`/${hop + 1}`)(request, response) : response.end();
    });
    expect(await kindOf(clientFor(url).follow({ url }))).toBe(outcome);
  });

  test.each([
    ["timeout", (_request, response) => response.write("never ends")],
    ["reset", (request) => request.socket.destroy()],
    [
      "reset",
      (request, response) => response.writeHead(200, { "content-length": 99 }).write("cut", () => request.socket.end()),
    ],
    [
      "reset",
      (_request, response) =>
        response.writeHead(200, { "content-encoding": "gzip" }).end(zlib.gzipSync("cut").subarray(0, 14)),
    ],
  ])("%s (%#)", async (kind, handler) => {
    const url = await serve(handler);
    expect(await kindOf(clientFor(url, kind === "timeout" ? { timeout: 100 } : {}).send({ url }))).toBe(kind);
  });

  test.each([
    ["Content-Length: 2\r\nContent-Length: 3", /Content-Length headers that disagree/],
    ["Transfer-Encoding: chunked", /malformed body/],
    ["Content-Encoding: br\r\nContent-Length: 12", /not compressed as its Content-Encoding says/],
  ])("a response with %j is named as malformed", async (lines, message) => {
    const url = await serve(({ socket }) => void socket.end(`HTTP/1.1 200 OK\r\n${lines}\r\n\r\n<p>plain</p>`));
    await expect(clientFor(url).send({ url })).rejects.toMatchObject({
      problem: { kind: "malformed-response", message: expect.stringMatching(message) },
    });
  });

  test("an untrusted certificate, and then a closed port", async () => {
    const server = https.createServer(selfSigned("localhost")).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `https://127.0.0.1:${server.address().port}/`;
    expect(await kindOf(clientFor(url).send({ url }))).toBe("bad-certificate");
    await once(server.close(), "close");
    expect(await kindOf(clientFor(url).send({ url }))).toBe("refused");
  });

  test("an unknown error is given in its own words, without secrets", () => {
    expect(networkError(new Error("Odd reply from ftp://me:hunter2@site.test"), "site.test").problem).toMatchObject({
      kind: "connection-failed",
      message: expect.stringMatching(/^(?!.*hunter2).*failed: “Odd reply from/),
    });
  });

  test("an expired certificate is told apart", () => {
    expect(networkError({ code: "CERT_HAS_EXPIRED" }, "site.test").problem.message).toMatch(/site\.test has expired/);
  });

  test.each([
    ["2", 2000],
    ["600", 10 * MINUTE],
    ["601", 10 * MINUTE],
    ["Thu, 01 Jan 1970 00:00:05 GMT", 5000],
    ["soon", undefined],
  ])("Retry-After: %s is a wait of %s ms", (value, wait) => {
    expect(retryAfter({ "retry-after": value }, 0)).toBe(wait);
  });
});
