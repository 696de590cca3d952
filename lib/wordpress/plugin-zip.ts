import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { appFolder } from "../base/folders";

/** As WordPress's “Upload Plugin” takes it. It is the same for every site, and holds no secret. */
export function pluginZip(): Uint8Array<ArrayBuffer> {
  const parent = appFolder("integrations/wordpress");
  const files = fs
    .readdirSync(appFolder("integrations/wordpress/mapwright"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(/*turbopackIgnore: true*/ entry.parentPath, entry.name))
    .map((file) => [path.relative(parent, file).replaceAll(path.sep, "/"), fs.readFileSync(file)]);
  return new Uint8Array(zipSync(Object.fromEntries(files)));
}
