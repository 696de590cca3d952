import { SECOND } from "../base/clock";
import { AppError, problemOf } from "../base/errors";
import { withLock } from "../jobs/lock";
import { reloadSite, type Site } from "../sites/site";
import { type Delivery, getDelivery, recordOutcome } from "./delivery";
import { liveFiles, publishedHashes } from "./live-files";
import { isUpload } from "./method";
import { keepCopy } from "./replaced";
import { foreignFilesError, type SyncResult, sync } from "./sync";
import { withTarget } from "./targets/open";
import { draftName, type Target } from "./targets/target";

const lockName = (site: Site): string => `deliver-${site.id}`;

/** Stops the delivery unless an editor has agreed to lose each file, and then keeps a copy of it. */
async function clearTheWay(delivery: Delivery, target: Target, names: string[]): Promise<void> {
  const isAgreed = ({ conflicts }: Delivery, name: string): boolean =>
    conflicts.some((one) => one.name === name && one.agreed);
  const refused = names.filter((name) => !isAgreed(delivery, name));
  if (refused.length > 0) {
    await recordOutcome(delivery, (now) => ({
      conflicts: names.map((name) => ({ name, agreed: isAgreed(now, name) })),
    }));
    const remedy = "Agree to the replacement on the Delivery screen, or rename Mapwright's file in the file settings.";
    throw foreignFilesError(refused, target.place, remedy);
  }
  for (const name of names) await keepCopy(delivery.siteId, name, await target.read(name));
}

async function deliverLive(site: Site, signal?: AbortSignal): Promise<SyncResult> {
  const delivery = getDelivery(site);
  const { method } = delivery;
  if (site.liveVersion === null || !isUpload(method)) return { written: [], removed: [] };
  try {
    const result = await withTarget(delivery, method, (target) =>
      sync(target, liveFiles(site), {
        knownHashes: publishedHashes(site.id),
        onForeign: (names) => clearTheWay(delivery, target, names),
        signal,
      }),
    );
    const done = { deliveredVersion: site.liveVersion, deliveredAt: Date.now(), problem: null, conflicts: [] };
    await recordOutcome(delivery, () => done);
    return result;
  } catch (error) {
    if (!signal?.aborted) await recordOutcome(delivery, () => ({ problem: problemOf(error) }));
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
  if (!isUpload(method)) {
    throw new AppError("nothing-to-test", {
      message: "This delivery connects to nothing.",
      remedy: "Use “Check Now”.",
    });
  }
  // Named as a draft, so that the next delivery clears it away if this test is cut short.
  const name = draftName(Date.now());
  const body = Buffer.from("Mapwright is testing whether it may write here.\n");
  const probe = async (target: Target): Promise<string> => {
    await target.list();
    const putInPlace = await target.stage({ name, contentType: "text/plain", read: () => body });
    await putInPlace();
    await target.read(name);
    await target.remove(name);
    return target.place;
  };
  return withLock(lockName(site), () => withTarget(delivery, method, probe), { wait: 10 * SECOND });
}
