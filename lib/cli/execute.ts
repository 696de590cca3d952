import { describeProblem, exitCodeOf, problemOf } from "../base/errors";
import { log } from "../base/log";
import { print, report } from "./usage";

export interface CommandModule {
  HELP: string;
  run(args: string[]): Promise<number>;
}

export function asksForHelp(word: string): boolean {
  return word === "--help" || word === "-h";
}

function fail(name: string, error: unknown): number {
  const problem = problemOf(error);
  if (problem.kind === "unexpected") log.error("command.failed", { command: name, error });
  report(describeProblem(problem));
  if (problem.kind === "usage") report(`Run \`mapwright ${name} --help\` for the options.`);
  return exitCodeOf(problem.kind);
}

/** Returns the exit code: 0 done, 1 failed, 2 wrong usage, 3 held by the guard. */
export async function execute(name: string, command: CommandModule, args: string[]): Promise<number> {
  try {
    if (!args.some(asksForHelp)) return await command.run(args);
    print(command.HELP);
    return 0;
  } catch (error) {
    return fail(name, error);
  }
}
