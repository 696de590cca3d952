import { AppError } from "../base/errors";
import { log } from "../base/log";
import { readStored } from "../files/store";
import { addDeliveredAsUrl } from "../store/deliver/ownership";
import { write } from "../store/transaction";
import { checkNotExposingData } from "./exposure";
import { originalOf } from "./originals";
import type { Owner } from "./ownership/owner";
import { type Ownership, readOwnership, readRecord } from "./ownership/ownership";
import {
  formatRecord,
  type OwnershipRecord,
  parseRecord,
  RECORD_NAME,
  type RecordedFile,
  recordedFile,
  withoutNames,
} from "./ownership/record";
import { type Conflict, type OutgoingFile, type Plan, planSync } from "./plan";
import type { Target, Upload } from "./targets/target";

export interface SyncResult {
  written: string[];
  removed: string[];
}

function recordText(
  others: OwnershipRecord,
  { fingerprint, publicUrl, guardState }: Owner,
  files: RecordedFile[],
): string {
  return formatRecord({ ...others, sections: [...others.sections, { fingerprint, publicUrl, guardState, files }] });
}

function recordUpload(text: string): Upload {
  return { name: RECORD_NAME, contentType: "text/plain; charset=utf-8", read: () => Buffer.from(text) };
}

/** Locks don't reach other sites or installations, which may have claimed the same names since the plan was made. */
async function checkRecordUnchanged(target: Target, { text }: Ownership): Promise<void> {
  if ((await readRecord(target, await target.list())) === text) return;
  const message = `Another delivery is writing to ${target.place}.`;
  throw new AppError("locked", { message });
}

async function apply(target: Target, owner: Owner, files: OutgoingFile[], found: Ownership, plan: Plan): Promise<void> {
  for (const name of found.entries.keys()) if (owner.leftDraft(name)) await target.remove(name);

  // Until the end the record lists the old files and the new, so a delivery that is cut short disowns neither.
  const recorded = files.map(recordedFile);
  const interim = recordText(found.others, { ...owner, guardState: found.guardState }, [...found.own, ...recorded]);
  const uploads = plan.write.map((file): Upload => ({ ...file, read: () => readStored(file.hash) }));
  if (interim !== found.text) uploads.unshift(recordUpload(interim));
  const steps: (() => Promise<void>)[] = [];
  for (const upload of uploads) steps.push(await target.stage(upload));
  if (steps.length > 0) await checkRecordUnchanged(target, found);
  for (const putInPlace of steps) await putInPlace();
  for (const name of plan.stale) {
    const original = await originalOf(owner.site.id, name);
    await (original ? (await target.stage(original))() : target.remove(name));
  }

  // Read again, to keep what another site has added meanwhile.
  const text = (await target.read(RECORD_NAME)).toString();
  const { unattributed, sections } = parseRecord(text);
  const others = { unattributed, sections: sections.filter((section) => !owner.wrote(section)) };
  const names = files.map(({ name }) => name);
  const final = recordText(withoutNames(others, names), owner, recorded);
  if (final !== text) await (await target.stage(recordUpload(final)))();
}

/**
 * Makes a target hold `files`, which come children before the index, and no other file of this site's. `onConflict`
 * is called before anything is written: it throws to stop the delivery, or returns to have those files replaced.
 * A file that is no longer published gives its place back to the one that it replaced, if a copy was kept.
 */
export async function sync(
  target: Target,
  owner: Owner,
  files: OutgoingFile[],
  onConflict: (conflicts: Conflict[]) => Promise<void>,
): Promise<SyncResult> {
  const found = await readOwnership(target, owner);
  await checkNotExposingData(target, found.entries, owner);
  const plan = await planSync(target, files, owner, found);
  if (plan.conflicts.length > 0) await onConflict(plan.conflicts);
  await write(() => addDeliveredAsUrl(owner.site.id, owner.site.url));
  try {
    await apply(target, owner, files, found, plan);
  } catch (error) {
    await target.abandon?.().catch((cause: unknown) => log.warn("delivery.not-undone", { error: cause }));
    throw error;
  }
  return { written: plan.write.map(({ name }) => name), removed: plan.stale };
}
