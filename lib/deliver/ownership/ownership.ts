import type { FolderEntry } from "../../files/output-folder";
import { hashBytes } from "../../files/store";
import { LARGEST_FILE, type Target } from "../targets/target";
import { adoptFirstRelease } from "./first-release";
import type { Owner } from "./owner";
import { hashesFor, type OwnershipRecord, parseRecord, RECORD_NAME, type RecordedFile, recordedFile } from "./record";

/** Who wrote what in one folder, as one site sees it. */
export interface Ownership {
  entries: Map<string, FolderEntry>;
  /** The record as it was found; empty if there was none. */
  text: string;
  own: RecordedFile[];
  guardState: string;
  /** The names of the files in the folder that the site wrote, whether or not they have been edited since. */
  ownNames: string[];
  /** The record without this site's part. */
  others: OwnershipRecord;
  /** The public address of another site that wrote a file of this name. */
  otherSiteOf(name: string): string | undefined;
}

export async function readRecord(target: Target, entries: Map<string, FolderEntry>): Promise<string> {
  return entries.has(RECORD_NAME) ? (await target.read(RECORD_NAME)).toString() : "";
}

/** Files of a kept version, which came without the record: in a ZIP, or by a copy that skips hidden files. */
async function adoptPublished(target: Target, names: string[], { published }: Owner): Promise<RecordedFile[]> {
  const files: RecordedFile[] = [];
  for (const name of names) {
    const hash = hashBytes(await target.read(name));
    if (published.get(name)?.has(hash)) files.push(recordedFile({ name, hash }));
  }
  return files;
}

export async function readOwnership(target: Target, owner: Owner): Promise<Ownership> {
  const entries = await target.list();
  const names = [...entries].filter(([, { kind, bytes }]) => kind === "file" && bytes <= LARGEST_FILE).map(([n]) => n);
  const text = await readRecord(target, entries);
  const { unattributed, sections } = parseRecord(text);
  const guardState = sections.find(owner.wrote)?.guardState ?? "";
  const own = sections.filter(owner.wrote).flatMap(({ files }) => files);
  const others = { unattributed, sections: sections.filter((section) => !owner.wrote(section)) };
  const claims: { publicUrl: string; files: RecordedFile[] }[] = [...others.sections];
  const otherSiteOf = (name: string): string | undefined =>
    claims.find(({ files }) => hashesFor(files, name).length > 0)?.publicUrl;

  if (unattributed.length > 0) {
    const adopted = await adoptFirstRelease(target, names, unattributed, owner);
    if ("otherSite" in adopted) claims.push({ publicUrl: adopted.otherSite, files: unattributed });
    else {
      own.push(...adopted.files);
      others.unattributed = [];
    }
  }
  if (own.length === 0) {
    const unclaimed = names.filter((name) => owner.published.has(name) && otherSiteOf(name) === undefined);
    own.push(...(await adoptPublished(target, unclaimed, owner)));
  }
  const ownHashes = new Set(own.map(({ nameHash }) => nameHash));
  const ownNames = names.filter((name) => ownHashes.has(hashBytes(name)));
  return { entries, text, own, ownNames, guardState, others, otherSiteOf };
}
