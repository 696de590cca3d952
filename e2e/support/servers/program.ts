import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "vitest";
import { checkPort } from "@/lib/http/ports";

/** Servers run without root's powers, so that permissions count and they can change nothing on the machine. */
export const account =
  process.getuid() === 0 ? { uid: 65534, gid: 65534 } : { uid: process.getuid(), gid: process.getgid() };

export function findProgram(name, folders = []) {
  const places = [...folders, ...process.env.PATH.split(path.delimiter), "/usr/sbin", "/usr/local/sbin"];
  return places.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

const libraries = fs.existsSync("/usr/lib") ? fs.readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`) : [];
/** Shows a program accounts and host names that the machine does not have. */
export const nssWrapper = findProgram("libnss_wrapper.so", libraries);

/** A suite that needs a real server. Without it the suite is skipped, saying how to get it; in CI it fails instead. */
export function describeWith(title, { found, install }, suite) {
  if (found) return describe(title, suite);
  const message = `The tests of “${title}” need a program that is not installed. Get it with: ${install}`;
  if (!process.env.CI) console.warn(`Skipped. ${message}`);
  return test(title, ({ skip }) => {
    if (process.env.CI) throw new Error(message);
    skip(message);
  });
}

export const freePort = () => checkPort("127.0.0.1", 0);

/** A folder that the servers' account owns. */
export function ownedFolder(parent = os.tmpdir()) {
  const folder = fs.mkdtempSync(path.join(parent, "mapwright-server-"));
  fs.chownSync(folder, account.uid, account.gid);
  return folder;
}

export function writeOwned(file, content) {
  fs.writeFileSync(file, content, { mode: 0o600 });
  fs.chownSync(file, account.uid, account.gid);
  return file;
}

function accepts(port) {
  return new Promise((resolve) => {
    const socket = net.connect(port, "127.0.0.1", () => resolve(Boolean(socket.destroy())));
    socket.on("error", () => resolve(false));
  });
}

/** Starts a server that lives in `folder`, waits for its port, and returns the function that removes both. */
export async function startServer(program, args, { folder, port, env, user = account }) {
  const child = spawn(program, args, {
    ...user,
    cwd: folder,
    detached: true,
    env: { PATH: process.env.PATH, HOME: folder, ...env },
  });
  let printed = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => (printed = (printed + chunk).slice(-2000)));
  const exited = once(child, "close");
  while (!(await accepts(port))) {
    if (child.exitCode !== null) throw new Error(`${program} did not start (${await exited}): ${printed}`);
    await sleep(50);
  }
  return async () => {
    process.kill(-child.pid, "SIGKILL");
    await exited;
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
