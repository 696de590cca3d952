// npm run bench [-- NAME... --pages N]. Run it on an idle machine. docs/performance.md says what each measures.
import { parseArgs } from "node:util";
import { ensureBuilt } from "../scripts/build/ensure.mjs";

const BENCHMARKS = {
  real: ["./crawl.mjs", "real"],
  "start-up": ["./crawl.mjs", "startUp"],
  crawl: ["./crawl.mjs", "crawl"],
  wordpress: ["./wordpress.mjs", "wordPress"],
  slow: ["./crawl.mjs", "slow"],
  "large-pages": ["./large-pages.mjs", "largePages"],
  publish: ["./publish.mjs", "publish"],
  "url-list": ["./url-list.mjs", "urlList"],
  bulk: ["./url-list.mjs", "bulk"],
  "many-sites": ["./many-sites.mjs", "manySites"],
  coverage: ["./coverage.mjs", "coverage"],
  day: ["./day.mjs", "day"],
  render: ["./machines.mjs", "render"],
  workers: ["./machines.mjs", "workers"],
  migration: ["./migration.mjs", "migration"],
  scale: ["./crawl.mjs", "scale"],
};

const { values, positionals } = parseArgs({
  options: { pages: { type: "string" }, sites: { type: "string" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
if (
  !names.every((name) => Object.hasOwn(BENCHMARKS, name)) ||
  !Object.values(values).every((value) => /^[1-9]\d*$/.test(value))
) {
  console.error(`Usage: npm run bench [-- ${Object.keys(BENCHMARKS).join(" | ")}]... [--pages N] [--sites N]`);
  process.exit(2);
}
const showsScreens = ["wordpress", "url-list", "bulk", "many-sites", "day"].some((name) => names.includes(name));
if (!(await ensureBuilt(showsScreens ? ["driver", "cli", "web"] : ["driver", "cli"]))) process.exit(1);
for (const name of names) {
  const [file, benchmark] = BENCHMARKS[name];
  console.log(`\n── ${name} ──`);
  await (await import(file))[benchmark]({
    pages: values.pages && Number(values.pages),
    sites: values.sites && Number(values.sites),
  });
}
