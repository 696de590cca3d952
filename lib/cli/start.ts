import { LAUNCH_OPTIONS, launch } from "./launch";

export const HELP = `Usage: mapwright start [options]

Serves the dashboard and runs its worker until Ctrl-C. The database is migrated first.

${LAUNCH_OPTIONS}`;

export function run(args: string[]): Promise<number> {
  return launch(args);
}
