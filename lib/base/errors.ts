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
  kind: string;
}

/** An expected failure: `problem` is safe to show, `detail` is for the log alone. */
export class AppError extends Error {
  override readonly name = "AppError";
  readonly problem: NamedProblem;

  constructor(kind: string, problem: Problem, options: ErrorOptions & { detail?: string } = {}) {
    super(`${kind}: ${options.detail ?? problem.message}`, options);
    this.problem = { ...problem, kind };
  }
}

/** By name, because each of Next.js's bundles has its own copy of the class. */
export function isAppError(error: unknown, kind?: string): error is AppError {
  if (!(error instanceof Error) || error.name !== "AppError") return false;
  return kind === undefined || (error as AppError).problem.kind === kind;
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

const DISK_FULL: NamedProblem = {
  kind: "disk-full",
  message: "The disk is full.",
  remedy: "Free some space on the server, then try again. The published files are as they were.",
};
const UNWRITABLE: NamedProblem = {
  kind: "unwritable",
  message: "Mapwright may not write to a folder that it needs.",
  remedy: "Give the account that runs Mapwright write access to it, then try again.",
};
const BUSY: NamedProblem = {
  kind: "database-busy",
  message: "The database is busy.",
  remedy: "Try again in a moment.",
  retry: true,
};
const UNEXPECTED: NamedProblem = {
  kind: "unexpected",
  message: "Something went wrong inside Mapwright.",
  remedy: "Try again. If it happens again, the server's log has the details.",
  retry: true,
};

/** The face of any error that a person may see. Raw error text never passes. */
export function problemOf(error: unknown): NamedProblem {
  if (isAppError(error)) return error.problem;
  const code = errorCode(error) ?? "";
  if (/^(ENOSPC|EDQUOT|SQLITE_FULL)$/.test(code)) return DISK_FULL;
  if (/^(EACCES|EPERM|EROFS|ENOTDIR|SQLITE_READONLY.*|SQLITE_CANTOPEN.*)$/.test(code)) {
    const { path } = error as { path?: string };
    return path ? { ...UNWRITABLE, message: `Mapwright may not write to ${path}.` } : UNWRITABLE;
  }
  if (code.startsWith("SQLITE_BUSY")) return BUSY;
  return error instanceof Error && error.cause ? problemOf(error.cause) : UNEXPECTED;
}

export function describeProblem({ message, remedy }: Problem): string {
  return `${message} ${remedy}`.trim();
}
