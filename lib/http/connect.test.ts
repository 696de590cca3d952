import { getEventListeners, once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "./client";
import { connectToFirst } from "./connect";

/**
 * A server on 127.0.0.1 that accepts nobody until it is released. Its queue is full, so the kernel drops a SYN, which
 * is sent again after a second: a distant host, as far as the caller can tell.
 */
async function distantServer() {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const code = `const { parentPort, workerData } = require("node:worker_threads");
    const server = require("node:http").createServer((_request, response) => response.end("distant"));
    server.listen({ port: 0, host: "127.0.0.1", backlog: 1 }, () => {
      parentPort.postMessage(server.address().port);
      Atomics.wait(workerData, 0, 0);
    });`;
  const thread = new Worker(code, { eval: true, workerData: gate });
  const [port] = await once(thread, "message");
  const queued = [1, 2].map(() => net.connect(port, "127.0.0.1").on("error", () => {}));
  await Promise.all(queued.map((socket) => once(socket, "connect")));
  const release = () => {
    Atomics.store(gate, 0, 1);
    Atomics.notify(gate, 0);
  };
  onTestFinished(async () => {
    release();
    await thread.terminate();
  });
  return { port, release };
}

function get(port, options = {}) {
  const url = `http://site.test:${port}/`;
  const resolver = async () => ["127.0.0.1", "127.0.0.2"];
  const client = createClient({ trusted: { url, allowPrivate: true }, resolver, ...options });
  onTestFinished(() => client.close());
  return client.send({ url }).then(
    ({ body }) => body.toString(),
    ({ problem }) => problem.kind,
  );
}

test("a slow address is waited for when the last one is unusable", async () => {
  const { port, release } = await distantServer();
  const answer = get(port);
  await sleep(400);
  release();
  expect(await answer).toBe("distant");
});

test("an address that never answers holds up no other", async () => {
  const { port } = await distantServer();
  const near = net.createServer((socket) => socket.once("data", () => socket.end("HTTP/1.1 200 OK\r\n\r\nnear")));
  await once(near.listen(port, "127.0.0.2"), "listening");
  onTestFinished(() => void near.close());
  expect(await get(port)).toBe("near");
});

test("the time limit covers connecting", async () => {
  expect(await get((await distantServer()).port, { timeout: 300 })).toBe("timeout");
});

test("a client holds on to no connection that has closed, and closing it ends those that are open", async () => {
  const server = net.createServer((socket) => socket.on("error", () => {}).resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const closing = new AbortController();
  const connect = () => connectToFirst(["127.0.0.1"], server.address().port, { timeout: 5000, signal: closing.signal });
  await once((await connect()).destroy(), "close");
  expect(getEventListeners(closing.signal, "abort")).toEqual([]);
  const open = await connect();
  closing.abort();
  expect(open.destroyed).toBe(true);
  await expect(connect()).rejects.toThrow("aborted");
});
