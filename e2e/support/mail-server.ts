import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

const reply = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/**
 * A real SMTP server on loopback that takes the password "right", and keeps what it is sent. It greylists each address
 * in `greylisted` once, refuses those in `unknown`, and gives `busy` as its greeting while that is set. With
 * `hangsUp` it takes a message and cuts the connection without a reply.
 */
export async function startMailServer(options = {}) {
  const messages: { to: string[]; subject: string; body: string }[] = [];
  /** The same messages, whole and as they were sent. */
  const sources: string[] = [];
  const rules = {
    greylisted: new Set<string>(),
    unknown: new Set<string>(),
    busy: undefined as string | undefined,
    hangsUp: false,
  };
  const seen = { connections: 0, names: [] as string[] };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 50,
    onConnect(_session, done) {
      seen.connections++;
      done(rules.busy ? reply(421, rules.busy) : undefined);
    },
    // Some servers repeat what they were sent.
    onAuth: ({ username, password }, _session, done) =>
      password === "right" ? done(null, { user: username }) : done(new Error(`Invalid login: ${password}`)),
    onMailFrom(_address, { hostNameAppearsAs }, done) {
      seen.names.push(hostNameAppearsAs);
      done();
    },
    onRcptTo({ address }, _session, done) {
      if (rules.greylisted.delete(address)) return done(reply(451, "4.7.1 Greylisted, try again later"));
      done(rules.unknown.has(address) ? reply(550, "5.1.1 No such user") : undefined);
    },
    async onData(stream, { envelope }, done) {
      const source = await text(stream);
      sources.push(source);
      const [head, ...body] = source.split("\r\n\r\n");
      messages.push({
        to: envelope.rcptTo.map(({ address }) => address),
        subject: /^Subject: (.*)/m.exec(head.replace(/\r\n\s+/g, " "))[1],
        body: body.join("\n\n").replaceAll("=\r\n", ""),
      });
      if (rules.hangsUp) for (const connection of server.connections) connection.close();
      else done();
    },
    ...options,
  });
  // A client that distrusts the certificate hangs up.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address();
  const settings = { host: "127.0.0.1", port, security: "none", user: "mapwright", from: "mapwright@example.test" };
  return {
    messages,
    sources,
    rules,
    seen,
    settings: { ...settings, allowPrivate: true, digest: true, recipients: [] },
    close: () => server.close(),
  };
}
