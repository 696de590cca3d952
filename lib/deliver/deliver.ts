import { SECOND } from "../base/clock";
import { AppError, problemOf } from "../base/errors";
import { withLock } from "../jobs/lock";
import { reloadSite, type Site } from "../sites/site";
import { saveReplacedFile } from "../store/deliver/replaced-files";
import { failure, recordProblem, recordSuccess } from "../store/statuses";
import { write } from "../store/transaction";
import { type Delivery, getDelivery, isStillChosen, recordOutcome } from "./delivery";
import { checkNotExposingData } from "./exposure";
import { liveFiles } from "./live-files";
import { isSent, isUpload, type UploadMethod } from "./method";
import { ownerOf } from "./ownership/owner";
import { type Conflict, conflictError } from "./plan";
import { type SyncResult, sync } from "./sync";
import { placeOf } from "./targets/adapters";
import { openTarget } from "./targets/open";
import { withTarget } from "./targets/session";
import type { Target } from "./targets/target";
import { pushToWordPress } from "./wordpress/push";

interface DeliverOptions {
  signal?: AbortSignal;
  /** Another attempt follows a failure that may pass. */
  willRetry?: boolean;
}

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
      "Choose another folder, rename this site's files in its settings, or agree to the replacement on the Delivery screen.";
    throw conflictError(refused, target.place, remedy);
  }
  for (const name of names) await saveReplacedFile(delivery.siteId, name, await target.read(name));
}

function upload(site: Site, delivery: Delivery, method: UploadMethod, signal?: AbortSignal): Promise<SyncResult> {
  const owner = ownerOf(site);
  return withTarget(
    { owner, signal },
    (options) => openTarget(delivery, method, options),
    (target) => sync(target, owner, liveFiles(site), (found) => resolveConflicts(delivery, target, found)),
  );
}

async function deliverLive(site: Site, { signal, willRetry }: DeliverOptions): Promise<SyncResult> {
  const delivery = getDelivery(site);
  const { method } = delivery;
  if (site.liveVersion === null || !isSent(method)) return { written: [], removed: [] };
  const key = { siteId: site.id, subject: "delivery" } as const;
  try {
    const result = await (isUpload(method) ? upload(site, delivery, method, signal) : pushToWordPress(site, signal));
    const done = { deliveredVersion: site.liveVersion, deliveredAt: Date.now(), conflicts: [] };
    await recordOutcome(delivery, () => done);
    await write(() => isStillChosen(delivery) && recordSuccess(key, site.liveVersion));
    return result;
  } catch (error) {
    const problem = failure(problemOf(error), { willRetry });
    if (!signal?.aborted) await write(() => isStillChosen(delivery) && recordProblem(key, problem));
    throw error;
  }
}

/** Uploads what differs of the live version. A failure is stored for the screens, and thrown. */
export function deliverSite(site: Site, options: DeliverOptions = {}): Promise<SyncResult> {
  // Read again under the lock, so that a delivery which had to wait never puts back an older version.
  return withLock(lockName(site), () => deliverLive(reloadSite(site), options), { signal: options.signal });
}

/** Logs in, then lists, writes, reads and removes a file, as a delivery would. Returns the folder's address. */
export async function testConnection(site: Site, delivery: Delivery = getDelivery(site)): Promise<string> {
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
  const test = (): Promise<string> => withTarget({ owner }, (options) => openTarget(delivery, method, options), probe);
  const saved = getDelivery(site).method;
  // A delivery that hangs at the old place must not keep a new one from being tried.
  if (!isUpload(saved) || placeOf(saved) !== placeOf(method)) return test();
  return withLock(lockName(site), test, { wait: 10 * SECOND });
}
