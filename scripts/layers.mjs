import { posix } from "node:path";
import { parseSync, Visitor } from "oxc-parser";

/** A folder of lib/ imports only from those before it. */
const ORDER = [
  ["base"],
  ["urls"],
  ["xml", "robots", "extract", "changes", "listing", "cleanup", "sitemaps", "feeds"],
  ["generated", "store", "http", "files"],
  ["settings", "activity", "auth", "jobs"],
  ["sites", "pages"],
  ["inspect", "crawl", "publish", "deliver", "submit", "coverage", "redirects"],
  ["health", "monitor", "alerts", "status", "reports"],
  ["pipeline", "sample", "wordpress"],
  ["worker", "cli", "web"],
].flat();

/** What must not be loaded even by way of other files. */
const OUT_OF_REACH = [
  { from: /^lib\/inspect\//, banned: /^lib\/store\//, why: "inspecting runs where there is no database" },
  {
    from: /^lib\/cli\/generate\.ts$/,
    banned: /^(better-auth|next(\/|$))/,
    why: "generate has to start quickly",
  },
];

/** What runs queries. Only the store may hold these. */
const DATABASE_ACCESS =
  /^(lib\/store\/database\/(sql|prisma|scan|repeat)\.ts|lib\/generated\/|better-sqlite3$|@prisma\/)/;
const SQL =
  /\b(SELECT\s[^;]*\bFROM|INSERT (OR \w+ )?INTO|UPDATE\s[^;]*\bSET|DELETE FROM|PRAGMA|(ORDER|GROUP) BY|IS (NOT )?NULL|(LEFT|CROSS) JOIN)\b/;

/** The file of `sources` that an import names, or else the name of a package. */
function resolve(file, name, sources) {
  const local = name.startsWith(".") ? posix.join(posix.dirname(file), name) : /^@\/(.*)/.exec(name)?.[1];
  if (local === undefined) return { target: name, local: false };
  return { target: `${local}.tsx` in sources ? `${local}.tsx` : `${local}.ts`, local: true };
}

/** Every module that a file names, with whether loading the file can load it, and the first SQL in its strings. */
function read(file, sources) {
  const imports = [];
  const strings = [];
  const note = ({ source, importKind, exportKind }) => {
    if (typeof source?.value === "string")
      imports.push({ ...resolve(file, source.value, sources), loads: (importKind ?? exportKind) !== "type" });
  };
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    ExportNamedDeclaration: note,
    ExportAllDeclaration: note,
    TSImportType: ({ source }) => note({ source, importKind: "type" }),
    Literal: ({ value }) => strings.push(String(value)),
    TemplateLiteral: ({ quasis }) => strings.push(quasis.map(({ value }) => value.raw).join(" ")),
  }).visit(parseSync(file, sources[file]).program);
  return { imports, sql: strings.find((text) => SQL.test(text)) };
}

const inStore = (file) => /^lib\/(store|generated)\//.test(file);

function directFault(file, { target, local }) {
  const [top, folder] = file.split("/");
  if (DATABASE_ACCESS.test(target) && !inStore(file)) return "only lib/store runs queries";
  if (top === "components" && target.startsWith("app/")) return "components/ imports nothing from app/";
  if (top !== "lib")
    return local && /^(e2e|scripts)\//.test(target) ? "the product imports no test or script" : undefined;
  // lib/web needs React's cache(), for what a page and its layouts share.
  if (/^react(-dom)?(\/|$)/.test(target) && folder !== "web") return "lib/ knows nothing of React";
  if (/^(next(\/|$)|better-auth\/next-js)/.test(target) && folder !== "web") return "only lib/web knows Next.js";
  if (!local || target.startsWith("package.json")) return undefined;
  const [targetTop, targetFolder] = target.split("/");
  if (targetTop !== "lib") return "lib/ imports only from lib/";
  return ORDER.indexOf(targetFolder) > ORDER.indexOf(folder) ? `${targetFolder} comes after ${folder}` : undefined;
}

/** The shortest chain of imports from `start` to something banned. */
function chainTo(graph, start, banned) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (banned.test(file)) return chain;
    for (const { target, loads } of graph.get(file) ?? []) {
      if (loads && !chains.has(target)) chains.set(target, [...chain, target]);
    }
  }
  return undefined;
}

/** Chains of imports, type imports included, that lead back to where they start. */
function circlesIn(graph) {
  const circles = [];
  const done = new Set();
  const visit = (file, chain) => {
    if (chain.includes(file)) circles.push([...chain.slice(chain.indexOf(file)), file]);
    else if (graph.has(file) && !done.has(file)) {
      for (const target of new Set(graph.get(file).map(({ target }) => target))) visit(target, [...chain, file]);
      done.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

/** One line for each fault in `sources`, which maps a file's path to its text. */
export function layerFaults(sources) {
  const files = Object.keys(sources).map((file) => ({ file, ...read(file, sources) }));
  const graph = new Map(files.map(({ file, imports }) => [file, imports]));
  const faults = circlesIn(graph).map((circle) => `${circle.join(" → ")}: files import each other in a circle`);
  for (const { file, imports, sql } of files) {
    const [top, folder] = file.split("/");
    if (sql && !inStore(file)) faults.push(`${file}: SQL belongs in lib/store: ${sql.trim().split("\n")[0]}`);
    if (top === "lib" && !ORDER.includes(folder))
      faults.push(`${file}: give lib/${folder} a place in scripts/layers.mjs`);
    if (top === "lib" && file.endsWith(".tsx")) faults.push(`${file}: lib/ knows nothing of React`);
    for (const imported of imports) {
      const why = directFault(file, imported);
      if (why) faults.push(`${file} imports ${imported.target}: ${why}`);
    }
    for (const { from, banned, why } of OUT_OF_REACH) {
      const chain = from.test(file) && chainTo(graph, file, banned);
      if (chain) faults.push(`${chain.join(" → ")}: ${why}`);
    }
  }
  return faults;
}
