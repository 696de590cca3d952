import { ERROR_KINDS, type ErrorKind, type KindProperties } from "./error-kinds";

/** What went wrong, in words for the person who has to act on it. */
export interface Problem {
  message: string;
  remedy: string;
  /** Whether the same attempt may succeed later. */
  retry?: boolean;
  /** The form field that the message belongs beside. */
  field?: string;
}

export interface NamedProblem extends Problem {
  kind: ErrorKind;
}

/** The words that the catalogue lacks for a kind, and any that this occurrence replaces. */
type Wording<Kind extends ErrorKind> = Partial<Problem> &
  Pick<Problem, Exclude<"message" | "remedy", keyof (typeof ERROR_KINDS)[Kind]>>;

/** The wording is optional where the catalogue has all of it. */
type WordingAnd<Kind extends ErrorKind, Rest extends unknown[] = []> =
  Partial<Problem> extends Wording<Kind>
    ? [wording?: Wording<Kind>, ...Partial<Rest>]
    : [wording: Wording<Kind>, ...Partial<Rest>];

function complete(kind: ErrorKind, wording?: Partial<Problem>): NamedProblem {
  const { message = "", remedy = "", retry }: KindProperties = ERROR_KINDS[kind];
  return { message, remedy, ...(retry && { retry }), ...wording, kind };
}

/** A problem that is returned or stored, not thrown. */
export function namedProblem<Kind extends ErrorKind>(kind: Kind, ...[wording]: WordingAnd<Kind>): NamedProblem {
  return complete(kind, wording);
}

/** An expected failure: `problem` is safe to show, `detail` is for the log alone. */
export class AppError<Kind extends ErrorKind = ErrorKind> extends Error {
  override readonly name = "AppError";
  readonly problem: NamedProblem;

  constructor(kind: Kind, ...[wording, options]: WordingAnd<Kind, [options: ErrorOptions & { detail?: string }]>) {
    const problem = complete(kind, wording);
    super(`${kind}: ${options?.detail ?? problem.message}`, options);
    this.problem = problem;
  }
}

/** Whether it is an AppError, of one of `kinds` if any are given. */
export function isAppError(error: unknown, ...kinds: ErrorKind[]): error is AppError {
  // By name, because each of Next.js's bundles has its own copy of the class.
  if (!(error instanceof Error) || error.name !== "AppError") return false;
  return kinds.length === 0 || kinds.includes((error as AppError).problem.kind);
}

export function httpStatusOf(kind: ErrorKind): number {
  const { status = 400 }: KindProperties = ERROR_KINDS[kind];
  return status;
}

export function exitCodeOf(kind: ErrorKind): number {
  const { exitCode = 1 }: KindProperties = ERROR_KINDS[kind];
  return exitCode;
}

interface CodedError {
  code?: unknown;
  cause?: { originalCode?: unknown };
  meta?: { driverAdapterError?: CodedError };
}

/** Node's or SQLite's code for an error, also where Prisma has wrapped it. */
export function errorCode(error: unknown): string | undefined {
  const wrapper = error as CodedError | null | undefined;
  const inner = wrapper?.meta?.driverAdapterError ?? wrapper;
  const code = inner?.cause?.originalCode ?? wrapper?.code;
  return typeof code === "string" ? code : undefined;
}

/** Describes any error in words that are safe to show. Raw error text is never included. */
export function problemOf(error: unknown): NamedProblem {
  if (isAppError(error)) return error.problem;
  const code = errorCode(error) ?? "";
  // SQLite reports a quota, or a limit on a file's size, only as a failed write.
  if (/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE))$/.test(code)) return namedProblem("disk-full");
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return namedProblem("damaged-database");
  if (/^(EACCES|EPERM|EROFS|ENOTDIR|SQLITE_READONLY.*|SQLITE_CANTOPEN.*)$/.test(code)) {
    const { path } = error as { path?: string };
    return namedProblem("unwritable", path ? { message: `Mapwright may not write to ${path}.` } : {});
  }
  if (code.startsWith("SQLITE_BUSY")) return namedProblem("database-busy");
  return error instanceof Error && error.cause ? problemOf(error.cause) : namedProblem("unexpected");
}

export function describeProblem({ message, remedy }: Problem): string {
  return `${message} ${remedy}`.trim();
}
