const LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
type Level = Exclude<(typeof LEVELS)[number], "silent">;
type Fields = Record<string, unknown>;

const SECRET_FIELD = /password|passphrase|secret|token|authorization|cookie|(api|private)[_-]?key/i;

/** Hides credentials that stand in addresses: user info, key-like parameters, and the token of a report's link. */
export function redact(text: string): string {
  return text
    .replace(/(:\/\/)[^/\s]+@/g, "$1[hidden]@")
    .replace(/\/r\/[\w-]{43}(?![\w-])/g, "/r/[hidden]")
    .replace(/([?&][\w-]{0,40}(?:api[_-]?key|token|secret|password|signature)=)[^&\s"]+/gi, "$1[hidden]");
}

/** A replacer that hides secrets, and that no value can make throw: errors from libraries hold cycles and BigInts. */
function safely(): (name: string, value: unknown) => unknown {
  const met = new WeakSet<object>();
  return (name, value) => {
    if (SECRET_FIELD.test(name)) return "[hidden]";
    if (typeof value === "string" || typeof value === "bigint") return redact(String(value));
    if (typeof value !== "object" || value === null) return value;
    if (met.has(value)) return "[repeated]";
    met.add(value);
    return value instanceof Error ? { stack: value.stack ?? value.message, cause: value.cause } : value;
  };
}

function write(level: Level, event: string, fields?: Fields): void {
  const lowest = (LEVELS as readonly string[]).indexOf(process.env.MAPWRIGHT_LOG ?? "info");
  if (LEVELS.indexOf(level) < lowest) return;
  const line = { time: new Date().toISOString(), level, event, ...fields };
  process.stderr.write(`${JSON.stringify(line, safely())}\n`);
}

/** One JSON object a line, on standard error. */
export const log = {
  debug: (event: string, fields?: Fields): void => write("debug", event, fields),
  info: (event: string, fields?: Fields): void => write("info", event, fields),
  warn: (event: string, fields?: Fields): void => write("warn", event, fields),
  error: (event: string, fields?: Fields): void => write("error", event, fields),
};

/** Another program's words without these secrets, which it may have repeated, or anything else that looks like one. */
export function hideSecrets(text: string, secrets: Iterable<string>): string {
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  return redact(longestFirst.reduce((clean, secret) => clean.replaceAll(secret, "[hidden]"), text));
}
