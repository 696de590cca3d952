import { createHash } from "node:crypto";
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

/** A script, because V8 caches compiled code only for those (see bin/run-cached.js). */
const SCRIPT = {
  format: "cjs",
  supported: { "dynamic-import": false },
  banner: { js: '"use strict";const __fileUrl=require("node:url").pathToFileURL(__filename).href;' },
  define: { "import.meta.dirname": "__dirname", "import.meta.url": "__fileUrl" },
};

/** Each is one file, so a rebuild takes nothing from under a running server. What is imported lazily runs lazily. */
const BUNDLES = {
  "dist/worker.js": { entry: "lib/worker/main.ts", kind: ES_MODULE },
  "dist/web-server.js": { entry: "lib/cli/web-server.ts", kind: ES_MODULE },
  "dist/inspect-thread.js": { entry: "lib/inspect/thread.ts", kind: ES_MODULE },
  "dist/cli.js": { entry: "lib/cli/main.ts", kind: ES_MODULE },
  "dist/generate.cjs": { entry: "lib/cli/generate-main.ts", kind: SCRIPT },
};

async function bundle([outfile, { entry, kind }]) {
  const esbuild = await import("esbuild");
  const { dependencies } = JSON.parse(fs.readFileSync(inRoot("package.json"), "utf8"));
  try {
    const { outputFiles } = await esbuild.build({
      ...kind,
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
    // The first line tells one build from the next.
    fs.writeFileSync(`${path}.new`, `// ${createHash("sha256").update(text).digest("hex")}\n${text}`);
    fs.renameSync(`${path}.new`, path);
  }
}
