import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import tls from "node:tls";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./data-folder";
import { selfSigned } from "./servers/certificate";
import { nssWrapper } from "./servers/program";

const TLS_HANDSHAKE = 0x16;

/**
 * Serves `handler` on one loopback port, over both http and https, under each of `names`. A program that is started with
 * `env` resolves those names, and trusts a certificate for the ones in `certified`. A client that sends no name gets none.
 */
export async function namedHosts({ names, certified = names }, handler) {
  const { key, cert, file } = selfSigned(...certified);
  const hosts = path.join(scratchFolder(), "hosts");
  fs.writeFileSync(hosts, names.map((name) => `127.0.0.1 ${name}\n`).join(""));

  const context = tls.createSecureContext({ key, cert });
  const answer = (asked, response) =>
    handler(
      new URL(`${asked.socket.encrypted ? "https" : "http"}://${asked.headers.host}${asked.url}`),
      response,
      asked,
    );
  const secure = https.createServer({ SNICallback: (_name, done) => done(null, context) }, answer);
  const plain = http.createServer(answer);
  const server = net.createServer((socket) => {
    socket.on("error", () => socket.destroy());
    socket.once("data", (first) => {
      socket.pause().unshift(first);
      (first[0] === TLS_HANDSHAKE ? secure : plain).emit("connection", socket);
      process.nextTick(() => socket.resume());
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const env = { LD_PRELOAD: nssWrapper, NSS_WRAPPER_HOSTS: hosts, NODE_EXTRA_CA_CERTS: file };
  return { port: server.address().port, env };
}
