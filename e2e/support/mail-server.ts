import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

/** A real SMTP server on loopback that takes the password "right", and keeps what it is sent. */
export async function startMailServer() {
  const messages: { to: string[]; subject: string; body: string }[] = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 50,
    onAuth: ({ username, password }, _session, done) =>
      password === "right" ? done(null, { user: username }) : done(new Error("Invalid login")),
    async onData(stream, { envelope }, done) {
      const [head, ...body] = (await text(stream)).split("\r\n\r\n");
      messages.push({
        to: envelope.rcptTo.map(({ address }) => address),
        subject: /^Subject: (.*)/m.exec(head.replace(/\r\n\s+/g, " "))[1],
        body: body.join("\n\n").replaceAll("=\r\n", ""),
      });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address();
  const settings = { host: "127.0.0.1", port, security: "none", user: "mapwright", from: "mapwright@example.test" };
  return { messages, settings: { ...settings, allowPrivate: true, digest: true }, close: () => server.close() };
}
