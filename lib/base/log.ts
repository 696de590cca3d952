const LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
type Level = Exclude<(typeof LEVELS)[number], "silent">;
type Fields = Record<string, unknown>;

const SECRET_FIELD = /password|passphrase|secret|token|authorization|cookie|(api|private)_?key/i;

/** Hides credentials that stand in addresses: user info, and key-like parameters. */
export function redact(text: string): string {
  return text
    .replace(/(:\/\/)[^/\s@]+@/g, "$1[hidden]@")
    .replace(/([?&][\w-]{0,40}(?:apikey|token|secret|password|signature)=)[^&\s"]+/gi, "$1[hidden]");
}

function withoutSecrets(name: string, value: unknown): unknown {
  if (SECRET_FIELD.test(name)) return "[hidden]";
  if (value instanceof Error) return { stack: value.stack ?? value.message, cause: value.cause };
  return typeof value === "string" ? redact(value) : value;
}

function write(level: Level, event: string, fields?: Fields): void {
  const lowest = (LEVELS as readonly string[]).indexOf(process.env.MAPWRIGHT_LOG ?? "info");
  if (LEVELS.indexOf(level) < lowest) return;
  const line = { time: new Date().toISOString(), level, event, ...fields };
  process.stderr.write(`${JSON.stringify(line, withoutSecrets)}\n`);
}

/** One JSON object a line, on standard error. */
export const log = {
  debug: (event: string, fields?: Fields): void => write("debug", event, fields),
  info: (event: string, fields?: Fields): void => write("info", event, fields),
  warn: (event: string, fields?: Fields): void => write("warn", event, fields),
  error: (event: string, fields?: Fields): void => write("error", event, fields),
};
