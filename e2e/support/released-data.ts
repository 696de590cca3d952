import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";

/** Lays out the data folder that version 1.0 left: the sample site, published, with admin@example.com. */
export function unpackReleasedData(folder: string) {
  const archive = fs.readFileSync(path.resolve(import.meta.dirname, "../fixtures/data-1.0.zip"));
  for (const [name, bytes] of Object.entries(unzipSync(archive))) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), bytes);
  }
}
