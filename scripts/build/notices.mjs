// The package bundles its libraries, so it has to carry their licences.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { inRoot } from "./parts.mjs";

const LICENCE_FILE = /^(licen[cs]e|notice|copying)(?!.*\.[cm]?[jt]s$)/i;
const manifestOf = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));

function filesUnder(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) return file;
    return entry.name === "node_modules" ? [] : filesUnder(file);
  });
}

/** The folders of the packages that the product's source imports and npm does not install beside it, and of theirs. */
function bundledPackages() {
  const source = ["lib", "app", "components"]
    .flatMap((folder) => filesUnder(inRoot(folder)))
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .map((file) => fs.readFileSync(file, "utf8"))
    .join("\n");
  const imported = Object.keys(manifestOf(inRoot()).devDependencies).filter(
    (name) => name === "react-dom" || new RegExp(`(from |import\\()["']${name}["'/]`).test(source),
  );
  const folders = new Set(imported.map((name) => inRoot("node_modules", name)));
  for (const folder of folders) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
      const candidates = createRequire(path.join(folder, "package.json")).resolve.paths(`${name}/`);
      folders.add(candidates.map((modules) => path.join(modules, name)).find(fs.existsSync));
    }
  }
  return [...folders].sort();
}

/** Some packages hold copies of others, each with its licence in a subfolder. Some have only a line in package.json. */
function noticesOf(folder) {
  const { name, version, license } = manifestOf(folder);
  const files = filesUnder(folder).filter((file) => LICENCE_FILE.test(path.basename(file)));
  if (files.length === 0) return [{ title: `${name} ${version}`, text: `Licence: ${license}` }];
  return files.map((file) => ({
    title: `${name} ${version}: ${path.relative(folder, file)}`,
    text: fs.readFileSync(file, "utf8").trim(),
  }));
}

export function buildNotices() {
  const titlesByText = new Map();
  for (const { title, text } of bundledPackages().flatMap(noticesOf))
    titlesByText.set(text, [...(titlesByText.get(text) ?? []), title]);
  const sections = [...titlesByText].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`);
  const heading = "Mapwright bundles code from these packages, under these licences.";
  fs.mkdirSync(inRoot("dist"), { recursive: true });
  fs.writeFileSync(
    inRoot("dist/THIRD-PARTY-NOTICES.txt"),
    `${[heading, ...sections].join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
  );
}
