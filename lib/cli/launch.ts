import * as z from "zod";
import { needsSetup, setupToken } from "../auth/setup-token";
import { appFolder, dataFolder } from "../base/folders";
import { checkPort, listenUrl } from "../http/ports";
import { appAddress, recordServerAddresses } from "../settings/app-settings";
import { restorePause } from "../settings/restore-pause";
import { closeDatabase } from "../store/database/connection";
import { describePause } from "./resume";
import { Supervisor } from "./supervisor";
import { print, readArguments, usageError } from "./usage";

export const LAUNCH_OPTIONS = `  --port N      The port to listen on (MAPWRIGHT_PORT or PORT; 3000)
  --host HOST   The address to listen on (MAPWRIGHT_HOST; 127.0.0.1)
  --data DIR    The data folder (MAPWRIGHT_DATA)`;

const portNumber = z.string().trim().regex(/^\d+$/).transform(Number).pipe(z.int().max(65535));

function readAddress(args: string[]): { host: string; port: number } {
  const { values } = readArguments(args, { port: { type: "string" }, host: { type: "string" } });
  const typed = values.port ?? (process.env.MAPWRIGHT_PORT || process.env.PORT || "3000");
  const { data: port } = portNumber.safeParse(typed);
  if (port === undefined) throw usageError(`The port must be a number from 0 to 65535, not '${typed}'.`);
  return { host: (values.host || process.env.MAPWRIGHT_HOST || "127.0.0.1").replace(/^\[|\]$/g, ""), port };
}

function readPublicAddress(): string | undefined {
  const typed = process.env.MAPWRIGHT_PUBLIC_URL;
  if (!typed || z.url({ protocol: /^https?$/ }).safeParse(typed).success) return typed;
  throw usageError(`MAPWRIGHT_PUBLIC_URL must start with https:// or http://, and '${typed}' does not.`);
}

function webServer(host: string, port: number, dev: boolean): Supervisor {
  return new Supervisor("dashboard", appFolder("dist/web-server.js"), {
    args: dev ? ["dev", "--hostname", host, "--port", String(port)] : [],
    cwd: appFolder(),
    env: { ...process.env, HOSTNAME: host, PORT: String(port), NEXT_TELEMETRY_DISABLED: "1" },
    // In production, Next.js's standard output is only its banner.
    stdio: ["ignore", dev ? "inherit" : "ignore", "inherit", "ipc"],
  });
}

async function startMessage(url: string): Promise<string> {
  const lines = [`Mapwright is running at ${url}`, `Its data is in ${dataFolder()}. Press Ctrl-C to stop.`];
  if (await needsSetup())
    lines.push(`To create the first administrator, open ${appAddress()}/setup?token=${setupToken()}`);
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
  await recordServerAddresses({ listenUrl: url, publicUrl });
  const message = await startMessage(url);
  closeDatabase();

  const stopRequested = new Promise<false>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve(false));
  });
  const worker = new Supervisor("worker", appFolder("dist/worker.js"));
  const children = [webServer(host, port, dev !== undefined), worker];
  try {
    if (await Promise.race([Promise.all(children.map((child) => child.start())), stopRequested])) {
      dev?.watch(worker);
      print(message);
    }
    await stopRequested;
    return 0;
  } finally {
    await Promise.all(children.map((child) => child.stop()));
  }
}
