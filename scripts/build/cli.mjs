import fs from "node:fs";
import { inRoot, ROOT } from "./parts.mjs";
import { BuildError } from "./shell.mjs";

/** The bundled CommonJS packages expect these of an ES module too. */
const ES_MODULE = {
  format: "esm",
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
};

/** Each is one file, so a rebuild takes nothing from under a running server. What is imported lazily runs lazily. */
const BUNDLES = {
  "dist/worker.js": "lib/worker/main.ts",
  "dist/web-server.js": "lib/cli/web-server.ts",
  "dist/inspect-thread.js": "lib/inspect/thread.ts",
  "dist/cli.js": "lib/cli/main.ts",
};

async function bundle([outfile, entry]) {
  const esbuild = await import("esbuild");
  const { dependencies } = JSON.parse(fs.readFileSync(inRoot("package.json"), "utf8"));
  try {
    const { outputFiles } = await esbuild.build({
      ...ES_MODULE,
      absWorkingDir: ROOT,
      entryPoints: [entry],
      outfile,
      bundle: true,
      platform: "node",
      target: "node20.19",
      // The last two are ssh2's optional native speed-ups.
      external: [...Object.keys(dependencies), "cpu-features", "*.node"],
      // Names stay, so that the log's stack traces can be read.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
      write: false,
      logLevel: "silent",
    });
    return outputFiles[0];
  } catch (error) {
    if (!error.errors) throw error;
    throw new BuildError((await esbuild.formatMessages(error.errors, { kind: "error" })).join("").trim());
  }
}

export async function buildCli() {
  fs.mkdirSync(inRoot("dist"), { recursive: true });
  for (const { path, text } of await Promise.all(Object.entries(BUNDLES).map(bundle))) {
    fs.writeFileSync(`${path}.new`, text);
    fs.renameSync(`${path}.new`, path);
  }
}
