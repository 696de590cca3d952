import { posix } from "node:path";
import { parseSync, Visitor } from "oxc-parser";

/** A folder of lib/ imports only from those before it. */
const ORDER = [
  ["base"],
  ["urls"],
  ["xml", "robots", "extract", "changes", "listing", "sitemaps", "feeds"],
  ["generated", "store", "http", "files"],
  ["settings", "activity", "auth", "jobs"],
  ["sites", "pages"],
  ["inspect", "crawl", "publish", "deliver", "submit"],
  ["health", "alerts", "status"],
  ["pipeline", "sample"],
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

/** Every module that a file names, and whether loading the file can load it. */
function importsOf(file, text) {
  const found = [];
  const note = ({ source, importKind, exportKind }) => {
    if (typeof source?.value === "string")
      found.push({ name: source.value, loads: (importKind ?? exportKind) !== "type" });
  };
  const visits = ["ImportDeclaration", "ImportExpression", "ExportNamedDeclaration", "ExportAllDeclaration"];
  new Visitor(Object.fromEntries(visits.map((node) => [node, note]))).visit(parseSync(file, text).program);
  return found.map(({ name, loads }) => {
    const local = name.startsWith(".") ? posix.join(posix.dirname(file), name) : /^@\/(.*)/.exec(name)?.[1];
    return { target: local ? `${local}.ts` : name, local: local !== undefined, loads };
  });
}

function directFault(file, { target, local }) {
  const [top, folder] = file.split("/");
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

/** One line for each fault in `sources`, which maps a file's path to its text. */
export function layerFaults(sources) {
  const graph = new Map(Object.entries(sources).map(([file, text]) => [file, importsOf(file, text)]));
  const faults = [];
  for (const [file, imports] of graph) {
    const [top, folder] = file.split("/");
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
