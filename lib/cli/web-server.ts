// Built to dist/web-server.js, which the launcher starts. It runs Next.js under supervision.
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { appFolder } from "../base/folders";
import { isListening } from "../http/ports";
import { supervised } from "../worker/supervised";

const { signal, ready } = supervised();
// With the launcher gone, the port is wanted at once by the next one. On a signal, Next.js finishes its requests.
process.on("disconnect", () => process.exit(0));

const server = process.argv[2] === "dev" ? "node_modules/next/dist/bin/next" : "dist/web/server.js";
await import(pathToFileURL(appFolder(server)).href);
while (!signal.aborted && !(await isListening(process.env.MAPWRIGHT_LISTEN_URL ?? ""))) await sleep(25);
ready();
