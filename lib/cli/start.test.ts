import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { mapwright, startProgram, until } from "@/e2e/support/program.mjs";
import { setupToken } from "../auth/setup-token";
import { isListening } from "../http/ports";
import { restarts } from "../jobs/restarts";
import { workerIsAlive } from "../jobs/status";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

freshDataFolder();

async function start(args = ["--port", "0"], options = {}) {
  const app = await startProgram(args, options);
  onTestFinished(() => app.signalAll("SIGKILL"));
  return app;
}

const health = (app) =>
  fetch(`${app.url}/healthz`).then(
    (response) => response.status,
    () => "no answer",
  );

test("it serves on loopback with its worker, prints the set-up link, and Ctrl-C stops everything", async () => {
  const app = await start();
  expect(app.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await (await fetch(`${app.url}/healthz`)).json()).toEqual({ status: "ok", database: true, worker: true });
  expect(app.printed.stdout).toContain(`${app.url}/setup?token=${setupToken()}\n`);

  const { code, stderr } = await app.signalAll("SIGINT");
  expect(code).toBe(0);
  expect(stderr).not.toMatch(/"level":"(warn|error)"|Warning/);
  expect([await isListening(app.url), workerIsAlive()]).toEqual([false, false]);
});

test("settings come from the environment, and a relative data folder from where it was started", async () => {
  const cwd = scratchFolder();
  const app = await start([], {
    cwd,
    env: { MAPWRIGHT_PORT: "0", MAPWRIGHT_HOST: "localhost", MAPWRIGHT_DATA: "here" },
  });
  expect(app.url).toMatch(/^http:\/\/localhost:(?!3000$)\d+$/);
  expect(await health(app)).toBe(200);
  expect(fs.readdirSync(`${cwd}/here`)).toContain("mapwright.db");
});

test("a dead worker or dashboard is started again, and /healthz tells meanwhile", async () => {
  const app = await start();
  // With the launcher frozen, the gap lasts long enough to look at.
  process.kill(app.pidOf("launcher"), "SIGSTOP");
  process.kill(app.pidOf("worker"), "SIGKILL");
  await until("the worker's end", () => !workerIsAlive());
  expect(await health(app)).toBe(503);
  process.kill(app.pidOf("launcher"), "SIGCONT");
  await until("a new worker", async () => (await health(app)) === 200);

  const dashboard = app.pidOf("dashboard");
  process.kill(dashboard, "SIGKILL");
  await until("a new dashboard", async () => app.pidOf("dashboard") !== dashboard && (await health(app)) === 200);
  const killed = expect.stringContaining("It was killed");
  expect(restarts.get()).toMatchObject(["Dashboard", "Worker"].map((name) => ({ name, cause: killed })));
});

test.each(["SIGKILL", "SIGTERM"])("%s to the launcher alone ends its children", async (signal) => {
  const app = await start();
  process.kill(app.pidOf("launcher"), signal);
  await app.ended;
  expect([await isListening(app.url), workerIsAlive()]).toEqual([false, false]);
});

test("a second server on the same data folder stands by, then takes over the work", async () => {
  const [first, second] = [await start(), await start()];
  await first.signalAll("SIGKILL");
  await until("the second worker to take over", async () => (await health(second)) === 200);
  expect(second.printed.stderr).not.toContain("process.restarted");
});

test("a taken port is a plain message", async () => {
  const { port } = new URL(await serve(() => {}));
  const { code, stderr } = await mapwright(["start", "--port", port]);
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^Port ${port} on 127.0.0.1 is already in use. Choose another with --port.*\n$`));
});

test("a newer database is a plain message", async () => {
  await write(() => sql("INSERT INTO _migration VALUES ('99990101000000_later', 0)").run());
  const { code, stderr } = await mapwright(["start", "--port", "0"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^The database .* was written by a newer Mapwright.*\n$/);
});

test("a data folder that is a file is a plain message", async () => {
  const file = `${scratchFolder()}/notes.txt`;
  fs.writeFileSync(file, "mine");
  const { code, stderr } = await mapwright(["start", "--port", "0", "--data", file]);
  expect(code).toBe(1);
  expect(stderr).toBe(`${file} is not a folder. Name a folder with --data or MAPWRIGHT_DATA.\n`);
});
