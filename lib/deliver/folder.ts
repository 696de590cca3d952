import fs from "node:fs";
import path from "node:path";
import { GENERATOR_MARK } from "../base/version";
import { indexedNames } from "../sitemaps/read-published";
import type { Site } from "../sites/site";
import { ownerOf } from "./ownership/owner";
import { type Ownership, readOwnership } from "./ownership/ownership";
import { conflictError, type OutgoingFile } from "./plan";
import { type SyncResult, sync } from "./sync";
import { folderTarget } from "./targets/folder";
import { withTarget } from "./targets/session";

/** Brings `generate --out` up to date, whole or not at all. The folder is created if need be. */
export function syncFolder(
  folder: string,
  site: Site,
  files: OutgoingFile[],
  { overwrite, guardState, signal }: { overwrite: boolean; guardState?: string; signal?: AbortSignal },
): Promise<SyncResult> {
  const owner = { ...ownerOf(site), guardState };
  return withTarget(
    { owner, signal },
    async (options) => folderTarget(folder, { ...options, create: true }),
    (target) =>
      sync(target, owner, files, async (conflicts) => {
        if (overwrite) return;
        const remedy = "Choose another folder, or add --overwrite to replace what is there.";
        throw conflictError(conflicts, target.place, remedy);
      }),
  );
}

/** The sitemaps that an index of Mapwright's names, if the folder has one that no record lists. */
function unrecordedSitemaps(site: Site, found: Ownership, read: (name: string) => Buffer): string[] {
  const isUnrecorded = (name: string): boolean =>
    found.entries.get(name)?.kind === "file" && found.otherSiteOf(name) === undefined;
  const name = `${site.settings.files.stems.index}.xml`;
  const index = isUnrecorded(name) ? read(name).toString() : "";
  return index.includes(GENERATOR_MARK) ? indexedNames(index).filter(isUnrecorded) : [];
}

/**
 * The files that this site left in a folder, and what the guard noted with them. A missing folder has none. With
 * `overwrite` they include sitemaps whose record was lost, since those will be replaced too.
 */
export async function ownFilesIn(
  folder: string,
  site: Site,
  { overwrite = false } = {},
): Promise<{ files: { name: string; read(): Buffer }[]; guardState: string }> {
  const owner = ownerOf(site);
  const target = folderTarget(folder, { newDraftName: owner.newDraftName, create: true });
  const found = await readOwnership(target, owner);
  const read = (name: string): Buffer => fs.readFileSync(path.join(/*turbopackIgnore: true*/ target.place, name));
  const names = new Set([...found.ownNames, ...(overwrite ? unrecordedSitemaps(site, found, read) : [])]);
  return { files: [...names].map((name) => ({ name, read: () => read(name) })), guardState: found.guardState };
}
