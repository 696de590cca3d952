import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { serve } from "@/e2e/support/loopback";
import { selfSigned } from "@/e2e/support/reverse-proxy";
import {
  describeWith,
  findProgram,
  freePort,
  ownedFolder,
  startServer,
  writeOwned,
} from "@/e2e/support/servers/program";
import { withClient } from "./client";

const TINYPROXY = findProgram("tinyproxy");
// The client sends nothing for loopback to a proxy, so the site needs a name: this one only the proxy can look up.
const HOST = "site.test";

const get = (url, proxy) =>
  withClient({ trusted: { url, allowPrivate: true }, proxy, resolver: async () => ["127.0.0.1"] }, (client) =>
    client.send({ url }),
  ).catch(({ problem }) => problem);

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** Node reads its trusted certificates once, at start-up, so a test's own is added to each connection. */
function trust(pem) {
  const { connect } = tls;
  const spy = vi.spyOn(tls, "connect").mockImplementation((options) => connect({ ...options, ca: pem }));
  onTestFinished(() => spy.mockRestore());
}

describeWith("through tinyproxy", { found: TINYPROXY, install: "apt-get install tinyproxy-bin libnss-wrapper" }, () => {
  const pem = selfSigned([HOST, "localhost"]).cert;
  const ports = {};
  const answer = (request, response) =>
    response
      .writeHead(200, { "x-long": "a".repeat(40_000) })
      .end(`${request.url} ${request.headers["proxy-authorization"]}`);
  const sites = { http: http.createServer(answer), https: https.createServer({ key: pem, cert: pem }, answer) };
  const proxy = (login = "editor:right") => `http://${login}@127.0.0.1:${ports.proxy}`;
  const site = (scheme, port = ports[scheme]) => `${scheme}://${HOST}:${port}/a?b`;
  let stop = async () => {};

  beforeAll(async () => {
    for (const [scheme, server] of Object.entries(sites)) {
      await once(server.listen(0, "127.0.0.1"), "listening");
      ports[scheme] = server.address().port;
    }
    Object.assign(ports, { proxy: await freePort(), closed: await freePort() });
    const folder = ownedFolder();
    const lines = [`Port ${ports.proxy}`, "Listen 127.0.0.1", "BasicAuth editor right"];
    const tunnels = [ports.https, ports.closed].map((port) => `ConnectPort ${port}`);
    const config = writeOwned(`${folder}/conf`, `${[...lines, ...tunnels].join("\n")}\n`);
    const NSS_WRAPPER_HOSTS = writeOwned(`${folder}/hosts`, `127.0.0.1 ${HOST}\n`);
    const env = { LD_PRELOAD: "libnss_wrapper.so", NSS_WRAPPER_HOSTS };
    stop = await startServer(TINYPROXY, ["-d", "-c", config], { folder, port: ports.proxy, env });
  });
  afterAll(async () => {
    for (const server of Object.values(sites)) server.close();
    await stop();
  });

  test.each(["http", "https"])("%s arrives with 40 KB of headers, and the site sees no login", async (scheme) => {
    trust(pem);
    const { body, headers } = await get(site(scheme), proxy());
    expect([body.toString(), headers["x-long"].length]).toEqual(["/a?b undefined", 40_000]);
  });

  test.each(["http", "https"])("%s arrives where the proxy itself is behind TLS", async (scheme) => {
    trust(pem);
    const front = tls.createServer({ key: pem, cert: pem }, (socket) => {
      const back = net.connect(ports.proxy, "127.0.0.1").on("error", () => {});
      socket
        .on("error", () => {})
        .pipe(back)
        .pipe(socket);
    });
    expect((await get(site(scheme), `https://editor:right@localhost:${await listening(front)}`)).status).toBe(200);
  });

  test("the site's certificate is checked through the tunnel", async () => {
    expect((await get(site("https"), proxy())).kind).toBe("bad-certificate");
  });

  test.each([
    ["http", "editor:wrong-one"],
    ["https", "editor:wrong-one"],
    ["http", ""],
    ["https", ""],
  ])("%s with the login %j is the proxy's refusal, and final", async (scheme, login) => {
    const { kind, message, retry } = await get(site(scheme), proxy(login));
    expect([kind, retry]).toEqual(["proxy-refused", undefined]);
    expect(message).toMatch(/needs another user name or password\. It returned “40[17] \w+/);
  });

  test("a port that the proxy forbids is final", async () => {
    expect(await get(site("https", ports.http), proxy())).toMatchObject({
      kind: "proxy-refused",
      message: expect.stringMatching(/does not allow site\.test.*“403 Access violation”/),
    });
  });

  test.each(["http", "https"])("an %s site that is down may come back", async (scheme) => {
    expect(await get(site(scheme, ports.closed), proxy())).toMatchObject({
      kind: "proxy-failed",
      message: expect.stringMatching(/could not reach site\.test.*Unable to connect/),
      retry: true,
    });
  });
});

test.each(["http", "https"])("a proxy that is down is named, not the %s site", async (scheme) => {
  const port = await freePort();
  expect((await get(`${scheme}://${HOST}/`, `http://127.0.0.1:${port}`)).message).toBe(
    `The proxy cannot be used. 127.0.0.1:${port} refused the connection.`,
  );
});

// tinyproxy cannot be given an empty password.
test.each(["http", "https"])("a key as the user name is sent for %s, and is not shown", async (scheme) => {
  let asked = "";
  const port = await listening(
    net.createServer((socket) =>
      socket.once("data", (bytes) => {
        asked = bytes.toString();
        socket.end("HTTP/1.1 407 No credit for k@y-1\r\n\r\n<title>No credit for k@y-1</title>");
      }),
    ),
  );
  const { message } = await get(`${scheme}://${HOST}/`, `http://k%40y-1@127.0.0.1:${port}`);
  expect(asked).toContain(`proxy-authorization: Basic ${btoa("k@y-1:")}`);
  expect(message).toContain("“407 No credit for …”");
});

test("a site's own 403 is passed on", async () => {
  const proxy = await serve((_request, response) => response.writeHead(403).end());
  expect((await get(`http://${HOST}/`, proxy)).status).toBe(403);
});
