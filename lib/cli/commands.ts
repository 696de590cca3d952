import { VERSION } from "../base/version";
import { asksForHelp, type CommandModule, execute } from "./execute";
import { print, report } from "./usage";

interface Command {
  summary: string;
  /** Loaded on demand, so that no command pays for another's libraries. */
  load(): Promise<CommandModule>;
}

const COMMANDS: Record<string, Command> = {
  start: { summary: "Serve the dashboard and run its worker", load: () => import("./start") },
  generate: { summary: "Crawl a site and write its sitemaps and feeds to a folder", load: () => import("./generate") },
  run: { summary: "Do one whole cycle for a site, as the schedule would", load: () => import("./run") },
  status: { summary: "Show where each site stands", load: () => import("./status") },
  sites: { summary: "List the sites", load: () => import("./sites") },
  add: { summary: "Add a site", load: () => import("./add") },
  user: { summary: "Reset a user's password or two-factor sign-in", load: () => import("./user") },
  worker: { summary: "Inspect pages for a server on another machine, through Redis", load: () => import("./worker") },
  backup: { summary: "Write everything to one file, even while running", load: () => import("./backup") },
  restore: { summary: "Bring everything back from a backup", load: () => import("./restore") },
  resume: { summary: "Review a restored backup, and end its pause", load: () => import("./resume") },
  check: { summary: "Look for damage in the database and the secret key", load: () => import("./check") },
  "reset-key": { summary: "Start over with a new secret key", load: () => import("./reset-key") },
  dev: { summary: "The same from a checkout, reloading on change", load: () => import("./dev") },
};

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`);
  const footer = "Run `mapwright <command> --help` for a command's options.";
  return ["Usage: mapwright <command> [options]", "", ...rows, "", footer].join("\n");
}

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
  return execute(name, await command.load(), args);
}
