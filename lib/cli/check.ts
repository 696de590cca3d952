import { dataFolder } from "../base/folders";
import { checkData, requireDatabase } from "./data-check";
import { print, readArguments } from "./usage";

export const HELP = `Usage: mapwright check [--data DIR]

Reads the whole database, however large, and tries the secret key. It exits with 1 if either is damaged.
Mapwright may be running.`;

export async function run(args: string[]): Promise<number> {
  readArguments(args, {});
  requireDatabase();
  checkData({ whole: true });
  print(`The database and the secret key in ${dataFolder()} are sound.`);
  return 0;
}
