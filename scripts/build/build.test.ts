import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "@/e2e/support/data-folder";
import { mapwright } from "@/e2e/support/program.mjs";
import { compilerAdvice, missingCompilerTools } from "./compiler.mjs";
import { inRoot } from "./parts.mjs";

/** A checkout with its packages and Prisma client, and nothing built. */
function unbuiltCheckout() {
  const folder = scratchFolder();
  for (const part of [
    "bin",
    "lib",
    "prisma",
    "scripts",
    "package.json",
    "package-lock.json",
    "prisma.config.ts",
    "tsconfig.json",
  ]) {
    fs.cpSync(inRoot(part), path.join(folder, part), { recursive: true });
  }
  fs.symlinkSync(inRoot("node_modules"), path.join(folder, "node_modules"));
  const run = (...args) =>
    mapwright(args, { command: path.join(folder, "bin/mapwright.js"), env: { MAPWRIGHT_DATA: "" } });
  return { folder, run };
}

test("a checkout builds once for all who ask, only what they need, and again after a change", async () => {
  const { folder, run } = unbuiltCheckout();
  const first = await Promise.all([1, 2, 3].map(() => run("sites", "--json")));
  expect(first.map(({ code, stdout }) => [code, stdout])).toEqual(Array(3).fill([0, "[]\n"]));
  expect(first.filter(({ stderr }) => stderr.includes("Building the command line"))).toHaveLength(1);
  expect(["dist/web", "data/mapwright.db"].map((made) => fs.existsSync(path.join(folder, made)))).toEqual([
    false,
    true,
  ]);
  expect((await run("sites")).stderr).toBe("");

  const source = path.join(folder, "lib/cli/sites.ts");
  const text = fs.readFileSync(source, "utf8");
  fs.writeFileSync(source, `${text}\nconst = ;`);
  expect(await run("sites")).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("lib/cli/sites.ts:") });
  fs.writeFileSync(source, text.replace("There are no sites yet", "Nothing here"));
  expect((await run("sites")).stdout).toContain("Nothing here");
}, 600_000);

test("the build's lock admits one process at a time, and a killed holder blocks nobody", async () => {
  const folder = scratchFolder();
  const holder = (work) => {
    const source = `import fs from "node:fs"; import { alone } from "${pathToFileURL(inRoot("scripts/build/lock.mjs"))}";
      await alone("claims", async () => { ${work} });`;
    return promisify(execFile)(process.execPath, ["--input-type=module", "-e", source], { cwd: folder });
  };
  await expect(holder('process.kill(process.pid, "SIGKILL")')).rejects.toMatchObject({ signal: "SIGKILL" });
  const work =
    'fs.appendFileSync("log", "("); await new Promise((end) => setTimeout(end, 50)); fs.appendFileSync("log", ")");';
  await Promise.all([1, 2, 3, 4].map(() => holder(work)));
  expect(fs.readFileSync(path.join(folder, "log"), "utf8")).toBe("()()()()");
});

test.runIf(process.platform === "linux")(
  "a missing compiler is named, with this system's command to install it",
  () => {
    const bin = scratchFolder();
    for (const program of ["python3", "dnf"]) fs.writeFileSync(path.join(bin, program), "#!/bin/sh\n", { mode: 0o755 });
    vi.stubEnv("PATH", bin);
    const advice = compilerAdvice(missingCompilerTools());
    vi.unstubAllEnvs();
    expect(advice).toContain("lacks make and a C++ compiler (g++).");
    expect(advice).toContain("sudo dnf install -y python3 make gcc-c++");
  },
);
