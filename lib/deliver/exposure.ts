import fs from "node:fs";
import path from "node:path";
import { dataExposedError, foldersHoldingData } from "../files/data-exposure";
import type { FolderEntry } from "../files/output-folder";
import type { Owner } from "./ownership/owner";
import type { Target } from "./targets/target";

/**
 * A server may be this machine under any name, and show its folders under any path. So where its listing resembles a
 * folder that holds the data, a hidden file is sent, and looked for on the local disk.
 */
export async function checkNotExposingData(
  target: Target,
  entries: Map<string, FolderEntry>,
  { newDraftName }: Owner,
): Promise<void> {
  const holders = foldersHoldingData();
  const resembles = entries.has("mapwright.db") || holders.some((folder) => entries.has(path.basename(folder)));
  if (target.isLocal || !resembles) return;
  const name = newDraftName();
  await (
    await target.stage({
      name,
      contentType: "text/plain",
      read: () => Buffer.from("Mapwright is testing where this folder is.\n"),
    })
  )();
  const isHere = holders.some((folder) => fs.existsSync(path.join(/*turbopackIgnore: true*/ folder, name)));
  await target.remove(name);
  if (isHere) throw dataExposedError(target.place);
}
