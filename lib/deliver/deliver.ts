import { SECOND } from "../base/clock";
import { AppError, isAppError, problemOf } from "../base/errors";
import { withLock } from "../jobs/lock";
import { reloadSite, type Site } from "../sites/site";
import { saveReplacedFile } from "../store/deliver/replaced-files";
import { type Delivery, getDelivery, recordOutcome } from "./delivery";
import { checkNotExposingData } from "./exposure";
import { liveFiles } from "./live-files";
import { isUpload } from "./method";
import { ownerOf } from "./ownership/owner";
import { type Conflict, conflictError } from "./plan";
import { type SyncResult, sync } from "./sync";
import { openTarget } from "./targets/open";
import { withTarget } from "./targets/session";
import type { Target } from "./targets/target";

const lockName = (site: Site): string => `deliver-${site.id}`;

/** Stops the delivery unless an editor has agreed to lose each file, and then keeps a copy of it. */
async function resolveConflicts(delivery: Delivery, target: Target, found: Conflict[]): Promise<void> {
  const names = found.map(({ name }) => name);
  const isAgreed = ({ conflicts }: Delivery, name: string): boolean =>
    conflicts.some((one) => one.name === name && one.agreed);
  const refused = found.filter(({ name }) => !isAgreed(delivery, name));
  if (refused.length > 0) {
    await recordOutcome(delivery, (now) => ({
      conflicts: names.map((name) => ({ name, agreed: isAgreed(now, name) })),
    }));
    const remedy =
      "Choose another folder, rename this site's files in the file settings, or agree to the replacement on the Delivery screen.";
    throw conflictError(refused, target.place, remedy);
  }
  for (const name of names) await saveReplacedFile(delivery.siteId, name, await target.read(name));
}

async function deliverLive(site: Site, signal?: AbortSignal): Promise<SyncResult> {
  const delivery = getDelivery(site);
  const { method } = delivery;
  if (site.liveVersion === null || !isUpload(method)) return { written: [], removed: [] };
  try {
    const owner = ownerOf(site);
    const result = await withTarget(
      { owner, signal },
      (options) => openTarget(delivery, method, options),
      (target) => sync(target, owner, liveFiles(site), (found) => resolveConflicts(delivery, target, found)),
    );
    const done = { deliveredVersion: site.liveVersion, deliveredAt: Date.now(), problem: null, conflicts: [] };
    await recordOutcome(delivery, () => done);
    return result;
  } catch (error) {
    if (!signal?.aborted && !isAppError(error, "no-such-site"))
      await recordOutcome(delivery, () => ({ problem: problemOf(error) }));
    throw error;
  }
}

/** Uploads what differs of the live version. A failure is stored for the screens, and thrown. */
export function deliverSite(site: Site, { signal }: { signal?: AbortSignal } = {}): Promise<SyncResult> {
  // Read again under the lock, so that a delivery which had to wait never puts back an older version.
  return withLock(lockName(site), () => deliverLive(reloadSite(site), signal), { signal });
}

/** Logs in, then lists, writes, reads and removes a file, as a delivery would. Returns the folder's address. */
export async function testConnection(site: Site): Promise<string> {
  const delivery = getDelivery(site);
  const { method } = delivery;
  if (!isUpload(method)) throw new AppError("nothing-to-test");
  // Named as a draft, so that the next delivery clears it away if this test is cut short.
  const owner = ownerOf(site);
  const name = owner.newDraftName();
  const body = Buffer.from("Mapwright is testing whether it may write here.\n");
  const probe = async (target: Target): Promise<string> => {
    await checkNotExposingData(target, await target.list(), owner);
    const putInPlace = await target.stage({ name, contentType: "text/plain", read: () => body });
    await putInPlace();
    await target.read(name);
    await target.remove(name);
    return target.place;
  };
  return withLock(
    lockName(site),
    () => withTarget({ owner }, (options) => openTarget(delivery, method, options), probe),
    { wait: 10 * SECOND },
  );
}
