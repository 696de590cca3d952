import { once } from "node:events";
import http from "node:http";
import { onTestFinished } from "vitest";

/** Serves `handler` on a free loopback port until the running test ends, and returns the origin. */
export async function serve(handler) {
  const server = http.createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
