import fs from "node:fs";
import path from "node:path";
import { inRoot } from "./parts.mjs";
import { BuildError, mustSucceed, runTool } from "./shell.mjs";

const STANDALONE = inRoot(".next/standalone");
const remove = (target) => fs.rmSync(target, { recursive: true, force: true });

/** Turbopack reaches each external package through a link, which `npm pack` would drop. */
function replaceLink(link) {
  const name = /\/\.next\/node_modules\/(.+)-[0-9a-f]+$/.exec(link.replaceAll(path.sep, "/"))?.[1];
  if (!name) throw new BuildError(`The build holds a link, which a package cannot: ${link}`);
  fs.unlinkSync(link);
  fs.mkdirSync(link);
  fs.writeFileSync(path.join(link, "package.json"), '{"type":"commonjs"}\n');
  fs.writeFileSync(path.join(link, "index.js"), `module.exports = require(${JSON.stringify(name)});\n`);
}

function replaceLinks(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isSymbolicLink()) replaceLink(path.join(folder, entry.name));
    else if (entry.isDirectory()) replaceLinks(path.join(folder, entry.name));
  }
}

/** Cuts Next.js's standalone output down to the server, and moves it to dist/web. */
function assemble() {
  // Tracing copies whatever a path might mean, which can be a data folder or an .env file.
  const wanted = ["server.js", ".next", "node_modules"];
  for (const name of fs.readdirSync(STANDALONE)) if (!wanted.includes(name)) remove(path.join(STANDALONE, name));
  const { dependencies } = JSON.parse(fs.readFileSync(inRoot("package.json"), "utf8"));
  for (const name of [...Object.keys(dependencies), "sharp", "@img"])
    remove(path.join(STANDALONE, "node_modules", name));
  replaceLinks(STANDALONE);
  fs.writeFileSync(path.join(STANDALONE, "package.json"), '{"type":"module"}\n');
  fs.cpSync(inRoot(".next/static"), path.join(STANDALONE, ".next/static"), { recursive: true });
  if (fs.existsSync(inRoot("public")))
    fs.cpSync(inRoot("public"), path.join(STANDALONE, "public"), { recursive: true });
  remove(inRoot("dist/web"));
  fs.renameSync(STANDALONE, inRoot("dist/web"));
}

export async function buildWeb() {
  const building = runTool("next", "next", ["build"], { env: { NODE_ENV: "production" } });
  await mustSucceed(building, "The dashboard could not be built.");
  assemble();
}
