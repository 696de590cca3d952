import { foreignFilesError, type OutgoingFile, type SyncOptions, type SyncResult, sync } from "./sync";
import { folderTarget } from "./targets/folder";

/** Brings `generate --out` up to date, whole or not at all. The folder is created if need be. */
export async function syncFolder(
  folder: string,
  files: OutgoingFile[],
  { overwrite, knownHashes }: { overwrite: boolean } & Pick<SyncOptions, "knownHashes">,
): Promise<SyncResult> {
  const target = folderTarget(folder, { create: true });
  try {
    return await sync(target, files, {
      knownHashes,
      async onForeign(names) {
        if (overwrite) return;
        throw foreignFilesError(
          names,
          target.place,
          "Choose another folder, or add --overwrite to replace what is there.",
        );
      },
    });
  } finally {
    await target.close();
  }
}
