import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { createClient } from "./client";

/** Answers every request with these bytes, `size` at a time, and keeps the connection open. */
async function rawServer(text, size = text.length) {
  const sockets = [];
  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.push(socket.on("error", () => {}));
    socket.on("data", async () => {
      for (let at = 0; at < text.length; at += size) {
        if (at > 0) await sleep(1);
        socket.write(text.slice(at, at + size), "latin1");
      }
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const client = createClient({ trusted: { url, allowPrivate: true }, timeout: 5000 });
  onTestFinished(() => client.close().then(() => void server.close()));
  return { sockets, get: () => client.send({ url }) };
}

const ok = (lines, body = "ok") => `HTTP/1.1 200 OK\r\n${lines}\r\n\r\n${body}`;
const USUAL = "X-Note: a b\r\nContent-Length: 2";
const CHUNKS = "2\r\nok\r\n0\r\n\r\n";

describe.each([
  ["at once", undefined],
  ["in pieces", 3],
])("sent %s", (_how, size) => {
  test.each([
    ["a folded header (RFC 9112 §5.2)", ok("X-Note: a\r\n b\r\nContent-Length: 2")],
    ["a folded header after the length", ok("Content-Length: 2\r\nX-Note: a\r\n\tb")],
    ["a space in a name", ok(`Bad Name: 1\r\n${USUAL}`)],
    ["a space after a name", ok("X-Note : a b\r\nContent-Length: 2")],
    ["lines that are no headers", ok(`${USUAL}\r\nnosniff\r\n: x`)],
    ["a control character", ok("X-Note: a\u0001b\r\nContent-Length: 2")],
    ["a repeated length (RFC 9110 §8.6)", ok(`${USUAL}\r\nContent-Length: 2`)],
    ["a list of equal lengths", ok("X-Note: a b\r\nContent-Length: 2, 2")],
    ["chunks with a length (RFC 9112 §6.3)", ok(`${USUAL}\r\nTransfer-Encoding: chunked`, CHUNKS)],
    ["chunks named twice", ok("X-Note: a b\r\nTransfer-Encoding: chunked\r\nTransfer-Encoding: chunked", CHUNKS)],
    ["bare line feeds (RFC 9112 §2.2)", ok(USUAL).replaceAll("\r", "")],
    ["empty lines first", `\r\n\r\n${ok(USUAL)}`],
    ["no reason phrase", ok(USUAL).replace(" OK", "")],
    [
      "a stray 100 and a 103 (RFC 9110 §15.2)",
      `HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\nLink: </a>\r\n\r\n${ok(USUAL)}`,
    ],
  ])("a response with %s is read, and so is the next on its connection", async (_name, text) => {
    const { get, sockets } = await rawServer(text, size);
    for (let turn = 0; turn < 2; turn++) {
      const { status, headers, body } = await get();
      expect([status, headers["x-note"], body.toString()]).toEqual([200, "a b", "ok"]);
      await sleep(5);
    }
    expect(sockets).toHaveLength(1);
  });

  test("a body that looks like a head is left alone", async () => {
    const body = "HTTP/1.1 100 Continue\n\nBad Name: 1\n\n";
    const { get } = await rawServer(ok(`Content-Length: ${body.length}`, body), size);
    expect((await get()).body.toString()).toBe(body);
  });
});

test.each([204, 304])("a %i may give the length of a body that it lacks (RFC 9110 §8.6)", async (status) => {
  const { get } = await rawServer(`HTTP/1.1 ${status} Nothing\r\nContent-Length: 500\r\n\r\n`);
  expect([(await get()).status, (await get()).status]).toEqual([status, status]);
});

test.each([
  ["another protocol", "SSH-2.0-OpenSSH_9.2\r\n", /malformed header \(Expected HTTP/],
  ["two lengths", ok("Content-Length: 2\r\nContent-Length: 3"), /disagree/],
  ["endless headers", ok(`X-Note: ${"a".repeat(200_000)}`), /too large/],
])("%s is refused for good", async (_name, text, message) => {
  await expect((await rawServer(text)).get()).rejects.toMatchObject({
    problem: { kind: "malformed-response", message: expect.stringMatching(message), retry: false },
  });
});
