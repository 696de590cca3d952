import { once } from "node:events";
import net from "node:net";

/**
 * Until a dashboard has started, served files are verified on the port that it would take. This holds that port for
 * the unit tests and answers nobody, so that none of them asks whatever the developer runs on port 3000.
 */
export default async function holdDashboardPort() {
  const server = net.createServer((socket) => socket.resetAndDestroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  process.env.MAPWRIGHT_PORT = String(server.address().port);
  return () => void server.close();
}
