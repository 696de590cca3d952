import path from "node:path";
import { type ParseArgsConfig, parseArgs } from "node:util";
import { AppError, errorCode } from "../base/errors";
import { checkDataFolder } from "../files/default-data";

type Options = NonNullable<ParseArgsConfig["options"]>;
type Values<Own extends Options> = ReturnType<typeof parseArgs<{ options: Own; allowPositionals: true }>>["values"];

/** Wrong usage: the command exits with 2, and points to its help. */
export function usageError(message: string): AppError {
  return new AppError("usage", { message, remedy: "" });
}

/** Names and messages can hold crawled text, which must not steer the terminal. */
function asLine(text: string): string {
  return `${text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd")}\n`;
}

export function print(text: string): void {
  process.stdout.write(asLine(text));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Progress and errors, which stay out of a pipe's way. */
export function report(text: string): void {
  process.stderr.write(asLine(text));
}

/** Lines up cells in columns. */
export function columns(rows: string[][]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function parseOptions(args: string[], options: Options): ReturnType<typeof parseArgs> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    if (!errorCode(error)?.startsWith("ERR_PARSE_ARGS")) throw error;
    const [firstSentence] = (error as Error).message.split(/\.(?:\s|$)/);
    throw usageError(`${firstSentence}.`);
  }
}

/**
 * Reads a command's options and its `wanted` arguments (a name in square brackets is optional), and applies `--data`,
 * which every command takes.
 */
export function readArguments<const Own extends Options>(
  args: string[],
  options: Own,
  wanted: string[] = [],
): { values: Values<Own>; positionals: string[] } {
  const { values, positionals } = parseOptions(args, { ...options, data: { type: "string" } });
  const missing = wanted.find((name, index) => !positionals[index] && !name.startsWith("["));
  if (missing) throw usageError(`${missing} is missing.`);
  if (positionals.length > wanted.length) throw usageError(`Unexpected argument '${positionals[wanted.length]}'.`);
  if (values.data === "") throw usageError("--data needs a folder.");
  if (typeof values.data === "string") process.env.MAPWRIGHT_DATA = path.resolve(values.data);
  checkDataFolder();
  return { values: values as Values<Own>, positionals };
}
