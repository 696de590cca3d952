import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { startMailServer } from "@/e2e/support/mail-server";
import { selfSigned } from "@/e2e/support/servers/certificate";
import { spawnSource } from "@/e2e/support/source-process";
import { sendMail } from "./smtp";

const MAIL = { from: "mapwright@example.test", to: ["team@example.test"], subject: "Hello", text: "Text" };

async function serverNamed(host, options) {
  const { settings, messages, close } = await startMailServer(options);
  onTestFinished(close);
  return { messages, server: { ...settings, host, password: "right", clientUrl: "https://mapwright.example.test" } };
}

test("mail goes to whichever of the server's addresses answers", async () => {
  const { server, messages } = await serverNamed("mail.example.test");
  await sendMail(server, MAIL, async () => ["127.0.0.2", "127.0.0.1"]);
  expect(messages).toMatchObject([{ subject: "Hello" }]);
});

test("a server that answers at no address is tried again later", async () => {
  const { server } = await serverNamed("mail.example.test");
  await expect(sendMail(server, MAIL, async () => ["127.0.0.2"])).rejects.toMatchObject({
    problem: { kind: "mail", retry: true, message: expect.stringContaining("ECONNREFUSED") },
  });
});

test.each([
  { security: "tls", host: "mail.example.test", outcome: "sent" },
  { security: "starttls", host: "mail.example.test", outcome: "sent" },
  { security: "tls", host: "other.example.test", outcome: "No encrypted connection" },
  { security: "starttls", host: "other.example.test", outcome: "No encrypted connection" },
])("$security to $host, with a certificate for mail.example.test: $outcome", async ({ security, host, outcome }) => {
  const { key, cert, file } = selfSigned("mail.example.test");
  const options = { key, cert, secure: security === "tls", disabledCommands: [], allowInsecureAuth: false };
  const { server, messages } = await serverNamed(host, options);
  // Node reads its extra authorities only at its start.
  vi.stubEnv("NODE_EXTRA_CA_CERTS", file);
  onTestFinished(vi.unstubAllEnvs);
  const { stdout } = spawnSource(`
    import { sendMail } from "./lib/http/smtp";
    const sending = sendMail(${JSON.stringify({ ...server, security })}, ${JSON.stringify(MAIL)}, async () => ["127.0.0.1"]);
    console.log(await sending.then(() => "sent", ({ problem }) => problem.message));`);
  expect(await text(stdout)).toContain(outcome);
  expect(messages).toHaveLength(outcome === "sent" ? 1 : 0);
});
