// Fails when a file imports against the layers that docs/architecture.md describes.
import fs from "node:fs";
import path from "node:path";
import { layerFaults } from "./layers.mjs";

const sources = Object.fromEntries(
  ["lib", "app", "components"]
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)))
    .map((file) => file.replaceAll(path.sep, "/"))
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|^lib\/generated\//.test(file))
    .map((file) => [file, fs.readFileSync(file, "utf8")]),
);
const faults = layerFaults(sources);
console.log(
  faults.length > 0 ? faults.join("\n") : `The imports of ${Object.keys(sources).length} files keep to the layers.`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
