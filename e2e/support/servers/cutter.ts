import { once } from "node:events";
import net from "node:net";
import { onTestFinished } from "vitest";

/**
 * A relay to a loopback port. Once clients have sent `limit` bytes through it, it passes nothing on and calls
 * `atLimit`, which by default drops every connection.
 */
export async function startCutter(toPort) {
  const sockets = new Set<net.Socket>();
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const relay = { port: 0, sent: 0, limit: Infinity, atLimit: cut, clients: 0 };
  const server = net.createServer({ noDelay: true }, (client) => {
    const upstream = net.connect({ port: toPort, host: "127.0.0.1", noDelay: true });
    for (const socket of [client, upstream]) sockets.add(socket.on("error", () => socket.destroy()));
    client.on("data", (chunk) => {
      relay.sent += chunk.length;
      if (relay.sent > relay.limit) relay.atLimit();
      else upstream.write(chunk);
    });
    relay.clients++;
    client.on("close", () => {
      relay.clients--;
      upstream.end();
    });
    upstream.pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  relay.port = server.address().port;
  onTestFinished(() => {
    cut();
    server.close();
  });
  return relay;
}
