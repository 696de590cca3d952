import * as z from "zod";
import { needsSetup, setupToken } from "../auth/setup-token";
import { problemOf } from "../base/errors";
import { appFolder, dataFolder } from "../base/folders";
import { log } from "../base/log";
import { readSecretKey } from "../files/secret-key";
import { checkPort, listenUrl } from "../http/ports";
import { recordRestart } from "../jobs/restarts";
import { appAddress, defaultPort, recordServerAddresses } from "../settings/app-settings";
import { restorePause } from "../settings/restore-pause";
import { closeDatabase, databaseFile } from "../store/database/connection";
import { damagedDatabase, isKnownDamaged, isQuickToCheck } from "../store/database/damage";
import { runInBackground } from "../worker/background-command";
import { checkData } from "./data-check";
import { describePause } from "./resume";
import { Supervisor } from "./supervisor";
import { print, readArguments, usageError } from "./usage";

export const LAUNCH_OPTIONS = `  --port N      The port to listen on (MAPWRIGHT_PORT or PORT; 3000)
  --host HOST   The address to listen on (MAPWRIGHT_HOST; 127.0.0.1)
  --data DIR    The data folder (MAPWRIGHT_DATA)`;

const portNumber = z.string().trim().regex(/^\d+$/).transform(Number).pipe(z.int().max(65535));

function readAddress(args: string[]): { host: string; port: number } {
  const { values } = readArguments(args, { port: { type: "string" }, host: { type: "string" } });
  const typed = values.port ?? defaultPort();
  const { data: port } = portNumber.safeParse(typed);
  if (port === undefined) throw usageError(`The port must be a number from 0 to 65535, not '${typed}'.`);
  return { host: (values.host || process.env.MAPWRIGHT_HOST || "127.0.0.1").replace(/^\[|\]$/g, ""), port };
}

function readPublicAddress(): string | undefined {
  const typed = process.env.MAPWRIGHT_PUBLIC_URL;
  if (!typed || z.url({ protocol: /^https?$/ }).safeParse(typed).success) return typed;
  throw usageError(`MAPWRIGHT_PUBLIC_URL must start with https:// or http://, and '${typed}' does not.`);
}

function noteRestart(name: string): (cause: string) => void {
  const record = async (cause: string): Promise<void> => recordRestart(name, cause);
  // Whatever ended the child may have made the database unusable too, and must not end the launcher.
  return (cause) => void record(cause).catch((error) => log.warn("restart.not-recorded", { error }));
}

/** A large database is read through while the server is already answering. It rejects if that finds damage. */
async function checkInBackground(signal: AbortSignal): Promise<void> {
  if (isQuickToCheck(databaseFile())) return;
  await runInBackground(["check"], signal).catch((error) => log.debug("check.interrupted", { error }));
  if (isKnownDamaged()) throw damagedDatabase(databaseFile());
}

function webServer(host: string, port: number, dev: boolean): Supervisor {
  return new Supervisor("dashboard", appFolder("dist/web-server.js"), {
    args: dev ? ["dev", "--hostname", host, "--port", String(port)] : [],
    cwd: appFolder(),
    onRestart: noteRestart("Dashboard"),
    env: { ...process.env, HOSTNAME: host, PORT: String(port), NEXT_TELEMETRY_DISABLED: "1" },
    // In production, Next.js's standard output is only its banner.
    stdio: ["ignore", dev ? "inherit" : "ignore", "inherit", "ipc"],
  });
}

function startMessage(url: string): string {
  const lines = [`Mapwright is running at ${url}`, `Its data is in ${dataFolder()}. Press Ctrl-C to stop.`];
  if (needsSetup()) lines.push(`To create the first administrator, open ${appAddress()}/setup?token=${setupToken()}`);
  const pause = restorePause.get();
  if (pause) lines.push(describePause(pause.backupAt));
  return lines.join("\n");
}

/** Migrates, then runs the dashboard and the worker until told to stop. */
export async function launch(args: string[], dev?: { watch(worker: Supervisor): void }): Promise<number> {
  const { host, port: wanted } = readAddress(args);
  const publicUrl = readPublicAddress();
  const port = await checkPort(host, wanted);
  const url = listenUrl(host, port);
  process.env.MAPWRIGHT_LISTEN_URL = url;
  // Opening the database migrates it.
  checkData();
  await recordServerAddresses({ listenUrl: url, publicUrl }).catch((error) => {
    // The published files can be served even so.
    if (problemOf(error).kind !== "disk-full") throw error;
    log.error("start.disk-full", { error });
  });
  // Made now, so that the children don't each make one.
  readSecretKey();
  const message = startMessage(url);
  closeDatabase();

  const stopRequested = new Promise<false>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve(false));
  });
  const worker = new Supervisor("worker", appFolder("dist/worker.js"), { onRestart: noteRestart("Worker") });
  const children = [webServer(host, port, dev !== undefined), worker];
  const checking = new AbortController();
  try {
    if (await Promise.race([Promise.all(children.map((child) => child.start())), stopRequested])) {
      dev?.watch(worker);
      print(message);
      await Promise.race([checkInBackground(checking.signal), stopRequested]);
    }
    await stopRequested;
    return 0;
  } finally {
    checking.abort();
    await Promise.all(children.map((child) => child.stop()));
    closeDatabase();
  }
}
