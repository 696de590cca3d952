// Compiling its own code is a good part of a short command's time, so what V8 compiled is kept for the next run.
import { createRequire } from "node:module";

// Not `import`, which would load every lazy part of these modules.
const require = createRequire(import.meta.url);
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

function attempt(work) {
  try {
    return work();
  } catch {
    // The cache is missing or cannot be written, which only costs time.
    return undefined;
  }
}

function writeWhole(file, bytes) {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, bytes, { flush: true });
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function userCacheFolder() {
  return path.join(process.env.XDG_CACHE_HOME || path.join(require("node:os").homedir(), ".cache"), "mapwright");
}

/** Runs a CommonJS bundle from its cache. Where that is missing or outdated, it is written when the process ends well. */
export function runCached(file, cacheFolder) {
  const cacheFile = () => path.join(cacheFolder ?? userCacheFolder(), `${path.basename(file)}.v8`);
  const source = fs.readFileSync(file, "utf8");
  // V8 tells sources apart only by their length, so the cache begins with the bundle's first line: its hash.
  const mark = Buffer.from(source.slice(0, source.indexOf("\n")));
  const stored = attempt(() => fs.readFileSync(cacheFile()));
  const cachedData = stored?.subarray(0, mark.length).equals(mark) ? stored.subarray(mark.length) : undefined;
  const script = new vm.Script(`(function(require,__filename,__dirname){${source}\n})`, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    const save = () => writeWhole(cacheFile(), Buffer.concat([mark, script.createCachedData()]));
    process.once("exit", (code) => code === 0 && attempt(save));
  }
  script.runInThisContext()(createRequire(file), file, path.dirname(file));
}
