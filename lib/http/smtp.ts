import { isIP } from "node:net";
import { AppError, errorCode, type Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { shorten } from "../base/words";
import { type Resolver, resolveAllowed } from "./addresses";

export interface SmtpServer {
  host: string;
  port: number;
  /** "starttls" refuses to go on unencrypted. */
  security: "starttls" | "tls" | "none";
  user: string;
  password: string;
  allowPrivate: boolean;
}

export interface Mail {
  from: string;
  to: string[];
  subject: string;
  text: string;
}

function describe(error: unknown, { host, port }: SmtpServer): Problem {
  const code = errorCode(error);
  const { response = "", message = "" } = error as { response?: string; message?: string };
  const answer = response && ` It said: “${shorten(response, 200)}”`;
  if (code === "EAUTH" || response.startsWith("530")) {
    return { message: `${host} refused the sign-in.${answer}`, remedy: "Check the user name and password." };
  }
  if (code === "EENVELOPE" || code === "EMESSAGE") {
    return { message: `${host} refused the message.${answer}`, remedy: "Check the sender and the recipients." };
  }
  if (code === "ETLS" || /certificate|SSL|TLS/.test(message)) {
    const remedy = "Check the kind of encryption and the port, and that the server has a valid certificate.";
    return { message: `No encrypted connection to ${host} could be made.`, remedy };
  }
  const remedy = "Check the server's name and port, and that no firewall is in the way.";
  return { message: `No mail server answers at ${host}, port ${port}.`, remedy, retry: true };
}

/** Sends plain text, through the same address rules as every other request. */
export async function sendMail(server: SmtpServer, mail: Mail, resolver?: Resolver): Promise<void> {
  const addresses = await resolveAllowed(server.host, server.allowPrivate, resolver);
  const { createTransport } = await import("nodemailer");
  const transport = createTransport({
    // Many servers have an IPv6 address and no route to it, or listen on IPv4 alone.
    host: addresses.find((address) => isIP(address) === 4) ?? addresses[0],
    port: server.port,
    secure: server.security === "tls",
    requireTLS: server.security === "starttls",
    ignoreTLS: server.security === "none",
    tls: isIP(server.host) ? undefined : { servername: server.host },
    auth: server.user ? { user: server.user, pass: server.password } : undefined,
    connectionTimeout: LIMITS.requestTime,
    greetingTimeout: LIMITS.requestTime,
    socketTimeout: LIMITS.requestTime,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  try {
    await transport.sendMail({
      ...mail,
      from: { name: "Mapwright", address: mail.from },
      headers: { "auto-submitted": "auto-generated" },
    });
  } catch (cause) {
    throw new AppError("mail", describe(cause, server), { cause });
  } finally {
    transport.close();
  }
}
