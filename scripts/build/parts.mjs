// What is built from what. Every command in a checkout loads this, so it only lists and stats files.
import "../../bin/node-version.cjs";
import fs from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const inRoot = (...parts) => path.join(ROOT, ...parts);

const SCHEMA = ["package-lock.json", "prisma/schema"];
const SHARED = [...SCHEMA, "package.json", "tsconfig.json", "scripts/build", "lib"];

/** Each part's stamp lies with its output, and records the sources that it was built from. */
export const PARTS = {
  driver: { stamp: "node_modules/better-sqlite3/build/driver.stamp", sources: [] },
  client: { stamp: "lib/generated/client.stamp", sources: SCHEMA },
  cli: { stamp: "dist/cli.stamp", sources: SHARED },
  web: {
    stamp: "dist/web/web.stamp",
    sources: [
      ...SHARED,
      "app",
      "components",
      "public",
      "proxy.ts",
      "instrumentation.ts",
      "next.config.ts",
      "tsconfig.next.json",
    ],
  },
  notices: { stamp: "dist/notices.stamp", sources: [...SHARED, "app", "components"] },
};

function describe(source) {
  if (source === "lib/generated" || /\.test\.\w+$/.test(source)) return "";
  const file = `${ROOT}/${source}`;
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? `${source} ${stats.size} ${stats.mtimeMs}\n` : "";
  return fs
    .readdirSync(file)
    .map((name) => describe(`${source}/${name}`))
    .join("");
}

/** Node's ABI is part of it, because another Node needs the SQLite driver compiled again. */
export function signature({ sources }) {
  return `${process.platform} ${process.arch} ${process.versions.modules}\n${sources.map(describe).join("")}`;
}

export function isFresh(part) {
  const stamp = inRoot(part.stamp);
  return fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === signature(part);
}
