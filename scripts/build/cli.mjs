import fs from "node:fs";
import path from "node:path";
import { inRoot, ROOT } from "./parts.mjs";
import { BuildError } from "./shell.mjs";

/** A server that is running still loads chunks of the build that it started from. */
const OLD_CHUNKS_KEPT = 7 * 24 * 60 * 60 * 1000;

/** Each group is bundled apart, so that it is shaken down to what it uses itself. */
const GROUPS = [
  { cli: "lib/cli/main.ts" },
  { worker: "lib/worker/main.ts", "web-server": "lib/cli/web-server.ts" },
  { "inspect-thread": "lib/inspect/thread.ts" },
].filter((group) => Object.values(group).every((source) => fs.existsSync(inRoot(source))));

async function bundle(entryPoints) {
  const esbuild = await import("esbuild");
  const { dependencies } = JSON.parse(fs.readFileSync(inRoot("package.json"), "utf8"));
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: ROOT,
      entryPoints,
      outdir: "dist",
      chunkNames: "chunks/[name]-[hash]",
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20.19",
      // The last two are ssh2's optional native speed-ups.
      external: [...Object.keys(dependencies), "cpu-features", "*.node"],
      // For the CommonJS packages in the bundle.
      banner: {
        js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
      },
      define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
      // Names stay, so that the log's stack traces can be read.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
      write: false,
      logLevel: "silent",
    });
    return outputFiles;
  } catch (error) {
    if (!error.errors) throw error;
    throw new BuildError((await esbuild.formatMessages(error.errors, { kind: "error" })).join("").trim());
  }
}

function replaceFile({ path: file, contents }) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.new`, contents);
  fs.renameSync(`${file}.new`, file);
}

export async function buildCli() {
  const files = (await Promise.all(GROUPS.map(bundle))).flat();
  const isEntry = (file) => path.dirname(file.path) === inRoot("dist");
  // Entries go last, so that a command starting now never meets a missing chunk.
  for (const file of files.toSorted((a, b) => isEntry(a) - isEntry(b))) replaceFile(file);
  for (const name of fs.readdirSync(inRoot("dist/chunks"))) {
    const chunk = inRoot("dist/chunks", name);
    if (Date.now() - fs.statSync(chunk).mtimeMs > OLD_CHUNKS_KEPT) fs.rmSync(chunk);
  }
}
