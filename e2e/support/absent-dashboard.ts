import { once } from "node:events";
import http from "node:http";

/**
 * Until a dashboard has started, served files are verified on the port that it would take. This holds that port for
 * the unit tests, so that none of them asks whatever the developer runs on port 3000.
 */
export default async function holdDashboardPort() {
  const server = http.createServer((_, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  process.env.MAPWRIGHT_PORT = String(server.address().port);
  return () => server.close().closeAllConnections();
}
