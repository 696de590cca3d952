import { describeProblem, problemOf } from "../base/errors";
import { log } from "../base/log";
import { VERSION } from "../base/version";
import { print, report } from "./usage";

interface Command {
  summary: string;
  /** Loaded on demand, so that no command pays for another's libraries. Without `HELP`, `run` answers `--help`. */
  load(): Promise<{ run(args: string[]): Promise<number>; HELP?: string }>;
}

const COMMANDS: Record<string, Command> = {
  start: { summary: "Serve the dashboard and run its worker", load: () => import("./start") },
  generate: { summary: "Crawl a site and write its sitemaps and feeds to a folder", load: () => import("./generate") },
  run: { summary: "Do one whole cycle for a site, as the schedule would", load: () => import("./run") },
  status: { summary: "Show where each site stands", load: () => import("./status") },
  sites: { summary: "List the sites", load: () => import("./sites") },
  add: { summary: "Add a site", load: () => import("./add") },
  user: { summary: "Reset a user's password", load: () => import("./user") },
  backup: { summary: "Write everything to one file, even while running", load: () => import("./backup") },
  restore: { summary: "Bring everything back from a backup", load: () => import("./restore") },
  dev: { summary: "The same from a checkout, reloading on change", load: () => import("./dev") },
};

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`);
  const footer = "Run `mapwright <command> --help` for a command's options.";
  return ["Usage: mapwright <command> [options]", "", ...rows, "", footer].join("\n");
}

const asksForHelp = (word: string): boolean => word === "--help" || word === "-h";

function fail(name: string, error: unknown): number {
  const problem = problemOf(error);
  if (problem.kind === "unexpected") log.error("command.failed", { command: name, error });
  report(describeProblem(problem));
  if (problem.kind !== "usage") return 1;
  report(`Run \`mapwright ${name} --help\` for the options.`);
  return 2;
}

/** Returns the exit code: 0 done, 1 failed, 2 wrong usage, 3 held by the guard. */
export async function runCommand([name = "", ...args]: string[]): Promise<number> {
  if (name === "help") return runCommand([...args, "--help"]);
  if (asksForHelp(name) || name === "--version" || name === "-v") {
    print(asksForHelp(name) ? overview() : VERSION);
    return 0;
  }
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) {
    report(name ? `There is no command called '${name}'.\n\n${overview()}` : overview());
    return 2;
  }
  try {
    const { run, HELP } = await command.load();
    if (!HELP || !args.some(asksForHelp)) return await run(args);
    print(HELP);
    return 0;
  } catch (error) {
    return fail(name, error);
  }
}
