import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { inRoot } from "./build/parts.mjs";

/** Compiles a file of the repository with all that it imports, and loads a fresh copy into this process. */
export async function importTypeScript(file) {
  // A fresh clone has esbuild only after the caller's build has installed it.
  const { build } = await import("esbuild");
  const outfile = inRoot("node_modules/.cache", `${randomUUID()}.mjs`);
  await build({
    entryPoints: [inRoot(file)],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  return import(pathToFileURL(outfile)).finally(() => fs.rmSync(outfile));
}
