import { execFile } from "node:child_process";
import { appFolder } from "../base/folders";

/**
 * Runs one of Mapwright's commands in a process of its own, and gives what it said if it failed. It is for work that
 * reads a whole database in one call, during which the caller could answer nobody.
 */
export function runInBackground(args: string[], signal: AbortSignal): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [appFolder("dist/cli.js"), ...args], { signal }, (error, _, stderr) => {
      if (error && typeof error.code !== "number") reject(error);
      else resolve(error ? stderr.trim().split("\n").at(-1) : undefined);
    });
  });
}
