import { AppError } from "../base/errors";
import { hashBytes, readStored } from "../files/store";
import type { PublishedFile } from "../publish/versions/versions";
import type { Owner } from "./ownership/owner";
import type { Ownership } from "./ownership/ownership";
import { hashesFor } from "./ownership/record";
import { LARGEST_FILE, type Target } from "./targets/target";

export type OutgoingFile = Pick<PublishedFile, "name" | "hash" | "contentType">;

/** A file that has the name of one to be written, and is not this site's to replace. */
export interface Conflict {
  name: string;
  /** The public address of the other site that wrote it. */
  otherSite?: string;
  /** This site wrote it, and somebody has changed it since. */
  edited?: boolean;
}

export interface Plan {
  write: OutgoingFile[];
  /** The site's own, unedited files that it no longer publishes. */
  stale: string[];
  conflicts: Conflict[];
}

function describeConflict({ otherSite, edited }: Conflict, place: string, many: boolean): string {
  const [is, was, it] = many ? ["are", "were", "them"] : ["is", "was", "it"];
  if (otherSite !== undefined) return `in ${place} ${was} written for another site (${otherSite}).`;
  if (edited) return `in ${place} ${was} changed after Mapwright wrote ${it}.`;
  return `${is} already in ${place}, and Mapwright did not write ${it}.`;
}

export function conflictError(conflicts: Conflict[], place: string, remedy: string): AppError {
  const cause = (conflict: Conflict, many = false): string => describeConflict(conflict, place, many);
  const sentences = conflicts.map((conflict) => {
    const names = conflicts.filter((other) => cause(other) === cause(conflict)).map(({ name }) => name);
    return `${names.join(", ")} ${cause(conflict, names.length > 1)}`;
  });
  return new AppError("foreign-file", { message: [...new Set(sentences)].join(" "), remedy });
}

/** What a full disk or a power cut leaves, and no editor: zeros, or the file cut off in the middle of a line. */
function isDamaged(found: Buffer, { hash }: OutgoingFile): boolean {
  if (found.every((byte) => byte === 0)) return true;
  return found.at(-1) !== 0x0a && readStored(hash).subarray(0, found.length).equals(found);
}

/** Compares the folder with the files that it should hold. It only reads. */
export async function planSync(
  target: Target,
  files: OutgoingFile[],
  owner: Owner,
  { entries, own, ownNames, otherSiteOf }: Ownership,
): Promise<Plan> {
  function conflictWith(file: OutgoingFile, body: Buffer, hash: string): Conflict | undefined {
    const { name } = file;
    const recorded = hashesFor(own, name);
    if (recorded.includes(hash)) return undefined;
    const otherSite = otherSiteOf(name);
    if (otherSite !== undefined) return { name, otherSite };
    if (hash === file.hash || owner.published.get(name)?.has(hash)) return undefined;
    if (recorded.length === 0) return { name };
    return isDamaged(body, file) ? undefined : { name, edited: true };
  }

  const plan: Plan = { write: [], stale: [], conflicts: [] };
  for (const file of files) {
    const { name } = file;
    const entry = entries.get(name);
    if (entry && (entry.kind === "other" || entry.bytes > LARGEST_FILE)) {
      const message = `${name} in ${target.place} is a folder, or something else that Mapwright cannot replace.`;
      throw new AppError("in-the-way", { message, remedy: "Move it away, or give Mapwright's file another name." });
    }
    if (entry) {
      const body = await target.read(name);
      const hash = hashBytes(body);
      const conflict = entry.kind === "link" && hash !== file.hash ? { name } : conflictWith(file, body, hash);
      if (conflict) plan.conflicts.push(conflict);
      else if (hash === file.hash) continue;
    }
    plan.write.push(file);
  }

  const wanted = new Set(files.map(({ name }) => name));
  for (const name of ownNames.filter((one) => !wanted.has(one))) {
    if (hashesFor(own, name).includes(hashBytes(await target.read(name)))) plan.stale.push(name);
  }
  return plan;
}
