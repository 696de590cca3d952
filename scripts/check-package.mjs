// Packs Mapwright, installs it outside the checkout, and does the main job with what was installed.
// `npm run check:package -- git` does the same from this repository's last commit, which takes minutes.
// MAPWRIGHT_TEST_OLD_NODE names another Node, under which one of the two installations is run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startLinkedSite } from "../e2e/support/linked-site.mjs";
import { mapwright, startProgram, until } from "../e2e/support/program.mjs";
import { ensureBuilt } from "./build/ensure.mjs";
import { inRoot, ROOT } from "./build/parts.mjs";

const fromGit = process.argv[2] === "git";
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-package-"));
const locations = (xml) => [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => url).sort();

function npm(cwd, ...args) {
  fs.mkdirSync(cwd, { recursive: true });
  // A repository is built by its own install script.
  return execFileSync("npm", [...args, `--ignore-scripts=${!fromGit}`, "--loglevel=error"], { cwd, encoding: "utf8" });
}

function pack() {
  const [{ filename, files, size }] = JSON.parse(npm(ROOT, "pack", "--json", "--pack-destination", scratch));
  const strays = files.filter((file) => /(^|\/)\.env|\.db$|secret\.key|\.node$/.test(file.path));
  assert.deepEqual(strays, [], "The package holds private or machine-made files.");
  assert.ok(
    files.some((file) => file.path === "CHANGELOG.md"),
    "The package lacks the changelog.",
  );
  assert.ok(
    files.some((file) => file.path === "integrations/wordpress/mapwright/mapwright.php"),
    "The package lacks the WordPress plugin.",
  );
  console.log(`Packed ${files.length} files, ${(size / 2 ** 20).toFixed(1)} MiB.`);
  return path.join(scratch, filename);
}

/** Install scripts are skipped, and the checkout's compiled driver stands in for two minutes of compiling. */
function lendDriver(command) {
  const driver = path.dirname(createRequire(fs.realpathSync(command)).resolve("better-sqlite3/package.json"));
  const binary = "build/Release/better_sqlite3.node";
  fs.cpSync(inRoot("node_modules/better-sqlite3", binary), path.join(driver, binary));
}

/** Compiles the driver for another Node, unoptimised, which takes seconds. */
function compileDriverFor(node, folder) {
  const prefix = path.resolve(node, "../..");
  const PATH = `${path.dirname(node)}${path.delimiter}${process.env.PATH}`;
  const env = { ...process.env, PATH, npm_config_nodedir: prefix, CFLAGS: "-O0", CXXFLAGS: "-O0", JOBS: "max" };
  const args = ["rebuild", "better-sqlite3", "--ignore-scripts=false", "--loglevel=error"];
  execFileSync("npm", ["pkg", "set", "allowScripts.better-sqlite3=true", "--json"], { cwd: folder, env });
  execFileSync("npm", args, { cwd: folder, env });
}

function carriesNotices(command) {
  const notices = fs.readFileSync(path.join(fs.realpathSync(command), "../../dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["htmlparser2", "domhandler", "react-dom", "next", "@prisma/client"])
    assert.match(notices, new RegExp(`^${name} \\d`, "m"), `The package lacks the licence of ${name}.`);
}

const WAYS = {
  globally(folder, source) {
    npm(scratch, "install", "--global", "--install-links", "--prefix", folder, source);
    return path.join(folder, "bin/mapwright");
  },
  "as a dependency"(folder, source) {
    npm(folder, "init", "--yes");
    npm(folder, "install", source);
    return path.join(folder, "node_modules/.bin/mapwright");
  },
};

function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true })
    .map((name) => `${name} ${fs.lstatSync(path.join(folder, name)).mtimeMs}`);
}

async function succeeds(args, options) {
  const { code, stdout, stderr } = await mapwright(args, options);
  assert.equal(code, 0, `mapwright ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

async function fetchText(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200, `${url} answered ${response.status}.`);
  return response.text();
}

async function generates(site, options) {
  const out = path.join(options.cwd, "out");
  await succeeds(["generate", site.origin, "--out", out, "--data", path.join(options.cwd, "own-data")], options);
  assert.deepEqual(locations(fs.readFileSync(path.join(out, "sitemap-pages-1.xml"), "utf8")), site.urls.toSorted());
}

/** The worker crawls a new site, `run` publishes it, and the dashboard serves its files and its own screens. */
async function serves(site, options) {
  const app = await startProgram(["--port", "0"], options);
  try {
    await fetchText(`${app.url}/healthz`);
    const assets = [...(await fetchText(app.url)).matchAll(/"(\/_next\/static\/[^"\\]+)"/g)];
    assert.ok(assets.length > 0, "The first screen names no script or style.");
    for (const [, asset] of assets) await fetchText(app.url + asset);

    const status = async () => JSON.parse(await succeeds(["status", "1", "--json"], options)).sites[0];
    await succeeds(["add", site.origin], options);
    await until("the worker's crawl", async () => (await status()).crawl?.state === "finished");
    await succeeds(["run", "1", "--force"], options);
    const [pages] = locations(await fetchText((await status()).sitemap));
    assert.deepEqual(locations(await fetchText(pages)), site.urls.toSorted());
  } finally {
    await app.signalAll("SIGTERM");
  }
}

/** The browser test that walks the whole job, against the installed copy. */
function walks(command) {
  const playwright = [inRoot("node_modules/@playwright/test/cli.js"), "test", "e2e/walk.spec.ts"];
  execFileSync(process.execPath, playwright, {
    cwd: ROOT,
    stdio: "inherit",
    env: { ...process.env, MAPWRIGHT_TEST_COMMAND: command },
  });
}

if (!(await ensureBuilt(["driver", "cli", "web", "notices"]))) process.exit(1);
const site = await startLinkedSite(12);
try {
  const source = fromGit ? `git+${pathToFileURL(ROOT)}` : pack();
  for (const [way, install] of Object.entries(WAYS)) {
    const folder = fs.mkdtempSync(path.join(scratch, "installed-"));
    const home = fs.mkdtempSync(path.join(scratch, "home-"));
    const command = install(folder, source);
    const node = (way === "as a dependency" && process.env.MAPWRIGHT_TEST_OLD_NODE) || process.execPath;
    if (node !== process.execPath) compileDriverFor(node, folder);
    else if (!fromGit) lendDriver(command);
    carriesNotices(command);
    const installed = filesIn(folder);
    const options = {
      node,
      command,
      cwd: home,
      env: { HOME: home, XDG_DATA_HOME: "", MAPWRIGHT_DATA: "" },
    };
    await generates(site, options);
    await serves(site, options);
    if (way === "globally") walks(command);
    const written = fs.readdirSync(home, { recursive: true });
    assert.ok(
      written.some((name) => name.endsWith("mapwright/mapwright.db")),
      "No data in the user's data folder.",
    );
    assert.deepEqual(filesIn(folder), installed, "Something was written into the package.");
    console.log(`Installed ${way}: generate, start and run work with ${node}.`);
  }
} finally {
  site.close();
  fs.rmSync(scratch, { recursive: true, force: true });
}
