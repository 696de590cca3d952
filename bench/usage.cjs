// Preloaded into a measured process: reports its CPU time and peak memory, threads included, as it exits.
if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => require("node:fs").writeSync(2, `\nusage ${JSON.stringify(process.resourceUsage())}\n`));
}
