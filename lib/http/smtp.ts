import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import { AppError, errorCode, type NamedProblem, namedProblem, type Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { hideSecrets } from "../base/log";
import { shorten } from "../base/words";
import { type Resolver, resolveAllowed } from "./addresses";
import { connectToFirst } from "./connect";
import { quote } from "./failures";

export interface SmtpServer {
  host: string;
  port: number;
  /** "starttls" refuses to go on unencrypted. */
  security: "starttls" | "tls" | "none";
  user: string;
  password: string;
  allowPrivate: boolean;
  /** Mapwright's own address, by whose host it introduces itself. */
  clientUrl: string;
}

/** What a message may have besides plain text. */
export interface MailParts {
  html?: string;
  /** The images that the HTML names by `cid:`. */
  attachments?: { cid: string; filename: string; content: Buffer }[];
  fromName?: string;
}

export interface Mail extends MailParts {
  from: string;
  to: string[];
  subject: string;
  text: string;
}

/** The recipients that a server did not take, each with why. */
export type Refusals = Map<string, NamedProblem>;

/** What nodemailer adds to its errors. */
interface SmtpError {
  message?: string;
  response?: string;
  responseCode?: number;
  recipient?: string;
  rejectedErrors?: SmtpError[];
}

const TRY_LATER = "That usually passes. Only what Mapwright sends by itself is tried again.";
/** Exim and Postfix also refuse each recipient of a sender who has not signed in. */
const CHECK_RECIPIENT = "Check the address, and whether the mail server needs a user name and password.";

const forGood = (step: string): string => `Waiting will not help. ${step}`;

/** A 4xx reply asks for a later try, and a 5xx one is final (RFC 5321 §4.2.1). */
function mayPass({ responseCode = 0 }: SmtpError): boolean {
  return responseCode >= 400 && responseCode < 500;
}

/** The server's reply, which may repeat the sign-in that it refuses. */
function quoteReply({ response }: SmtpError, { user, password }: SmtpServer): string {
  const encoded = [`\0${user}\0${password}`, password].map((text) => Buffer.from(text).toString("base64"));
  return response ? ` It said: “${shorten(hideSecrets(response, password ? [...encoded, password] : []), 300)}”` : "";
}

function describeRefusal(error: SmtpError, server: SmtpServer): NamedProblem {
  const retry = mayPass(error);
  const verdict = retry ? "is not taking mail for" : "refused mail for";
  const message = `${server.host} ${verdict} ${error.recipient}${retry ? " yet" : ""}.${quoteReply(error, server)}`;
  return namedProblem("mail", { message, remedy: retry ? TRY_LATER : forGood(CHECK_RECIPIENT), retry });
}

function describe(error: SmtpError, server: SmtpServer): Problem {
  const { host, port } = server;
  const code = errorCode(error);
  const answer = quoteReply(error, server);
  if (mayPass(error))
    return { message: `${host} is not taking mail for now.${answer}`, remedy: TRY_LATER, retry: true };
  if (code === "EAUTH" || error.responseCode === 530) {
    return { message: `${host} refused the sign-in.${answer}`, remedy: forGood("Check the user name and password.") };
  }
  if (code === "EENVELOPE" || code === "EMESSAGE") {
    return {
      message: `${host} refused the message.${answer}`,
      remedy: forGood("Check the sender and the recipients."),
    };
  }
  if (code === "ETLS" || (!answer && /certificate|SSL|TLS/.test(error.message ?? ""))) {
    const remedy = forGood("Check the kind of encryption and the port, and that the server has a valid certificate.");
    return { message: `No encrypted connection to ${host} could be made.${answer}`, remedy };
  }
  if (answer) {
    const remedy = forGood("Check the server's name and port, and that it takes mail from this machine.");
    return { message: `${host} refused the connection.${answer}`, remedy };
  }
  const words = quote(error.message ?? "", [server.password]);
  const remedy = "It is tried again. If it goes on, check the server's name and port, and any firewall.";
  return { message: `The connection to ${host}, port ${port}, failed: ${words}.`, remedy, retry: true };
}

/** Relays turn away a greeting of [127.0.0.1], which is nodemailer's choice on a machine whose name has no dot. */
function greetingName({ clientUrl }: SmtpServer, { from }: Mail): string {
  const { hostname } = new URL(clientUrl);
  return hostname.includes(".") && !isIP(hostname) ? hostname : domainToASCII(from.slice(from.lastIndexOf("@") + 1));
}

/** Sends a message, through the same address rules as every other request. Throws unless only recipients failed. */
export async function sendMail(server: SmtpServer, mail: Mail, resolver?: Resolver): Promise<Refusals> {
  const addresses = await resolveAllowed(server.host, server.allowPrivate, resolver);
  const limits = { timeout: LIMITS.requestTime, signal: new AbortController().signal };
  let hasConnected = false;
  const { createTransport } = await import("nodemailer");
  const transport = createTransport({
    host: server.host,
    port: server.port,
    getSocket: (_options, done) =>
      void connectToFirst(addresses, server.port, limits).then(
        (connection) => {
          hasConnected = true;
          done(null, { connection });
        },
        (error: Error) => done(error, undefined),
      ),
    name: greetingName(server, mail),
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
  // nodemailer writes an address's domain in lower case.
  const asGiven = ({ recipient = "" }: SmtpError): string[] =>
    mail.to.filter((address) => address.toLowerCase() === recipient.toLowerCase());
  const refusalsOf = (errors: SmtpError[] = []): Refusals =>
    new Map(errors.flatMap((error) => asGiven(error).map((to) => [to, describeRefusal(error, server)] as const)));
  try {
    const { rejectedErrors } = await transport.sendMail({
      ...mail,
      from: { name: mail.fromName || "Mapwright", address: mail.from },
      headers: { "auto-submitted": "auto-generated" },
    });
    return refusalsOf(rejectedErrors);
  } catch (cause) {
    const error = cause as SmtpError;
    // A server that wants a sign-in says so at each recipient.
    if (error.rejectedErrors && error.responseCode !== 530) return refusalsOf(error.rejectedErrors);
    const problem = describe(error, server);
    // A connection that is cut with no reply may have carried the whole message (RFC 1047).
    const isInterrupted = hasConnected && problem.retry && !error.response;
    // Without the cause, whose text holds the reply as it came.
    throw new AppError(isInterrupted ? "mail-interrupted" : "mail", problem);
  } finally {
    transport.close();
  }
}
