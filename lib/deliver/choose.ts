import { changesBetween, type Fields, Hidden } from "../activity/changes";
import { type Actor, recordActivity } from "../activity/record";
import { AppError, isAppError } from "../base/errors";
import { seal } from "../settings/secrets";
import { getSite, type Site } from "../sites/site";
import { listDeliveries } from "../store/deliver/deliveries";
import { forgetStatus, recordInconclusive } from "../store/statuses";
import { write } from "../store/transaction";
import { testConnection } from "./deliver";
import { type Delivery, getDelivery, UNTRIED, updateDelivery } from "./delivery";
import { describeDelivery } from "./kinds";
import { liveFiles, sitemapNames } from "./live-files";
import { deliveryMethod, isSent, isUpload, type Method, type Secret, serverOf, type UploadMethod } from "./method";
import { addressFiles } from "./served";
import { adapterFor, placeOf } from "./targets/adapters";
import { requirePairing } from "./wordpress/client";

export interface DeliveryChoice {
  method: Method;
  /** Left empty, the stored one stays, as long as the server is the same. */
  secret?: Partial<Secret>;
  allowPrivate?: boolean;
}

/** Says at once what the first delivery would find: that another site has files of the same names there. */
async function checkNotShared(site: Site, method: UploadMethod): Promise<void> {
  const namesOf = (one: Site): string[] => [...sitemapNames(one), ...liveFiles(one).map(({ name }) => name)];
  for (const delivery of await listDeliveries()) {
    const theirs = deliveryMethod.parse(delivery.method);
    if (delivery.siteId === site.id || !isUpload(theirs) || placeOf(theirs) !== placeOf(method)) continue;
    const other = getSite(delivery.siteId);
    const shared = namesOf(other).find((name) => namesOf(site).includes(name));
    if (!shared) continue;
    throw new AppError("target-path", {
      message: `Another site's files are already delivered to this folder: ${other.name} has a ${shared} too.`,
      remedy: "Give each site a folder of its own, or first give this site's files other names, and publish them.",
      field: "method.path",
    });
  }
}

/** A secret, a pinned key and the tick belong to one host and port, so none follows to another. */
function accessFor(current: Delivery, choice: DeliveryChoice): Partial<Delivery> {
  const server = serverOf(choice.method);
  if (!server) return { secret: null, hostKey: null, allowPrivate: false };
  const same = server === serverOf(current.method);
  const { password = "", privateKey = "" } = choice.secret ?? {};
  const secret = password || privateKey ? seal({ password, privateKey }) : same && current.secret;
  if (!secret) {
    const what = describeDelivery(choice.method).fields.password?.label.toLowerCase();
    const remedy = current.secret ? "The saved one belongs to the old server, and is never sent to another." : "";
    throw new AppError("no-secret", { message: `Enter the ${what}.`, remedy, field: "secret.password" });
  }
  return { secret, hostKey: same ? current.hostKey : null, allowPrivate: choice.allowPrivate ?? false };
}

function loggedFields(site: Site): Fields {
  const { method, secret, allowPrivate } = getDelivery(site);
  const { label, fields } = describeDelivery(method);
  const labelled = ([name, value]: [string, unknown]): [string, unknown] => {
    const option = fields[name]?.options?.find((one) => one.value === String(value));
    return [fields[name]?.label ?? name, option?.label ?? value];
  };
  const { kind: _, ...values } = method;
  return {
    Delivery: label,
    ...Object.fromEntries(Object.entries(values).map(labelled)),
    "Password or key": new Hidden(secret),
    "Private address": allowPrivate,
  };
}

async function checkPlace(site: Site, method: Method): Promise<void> {
  if (method.kind === "wordpress") requirePairing(site.id);
  if (!isUpload(method)) return;
  adapterFor(method).check?.(method);
  await checkNotShared(site, method);
}

/** Tests the connection with settings that need not be saved. Returns the folder's address. For administrators only. */
export async function testChoice(site: Site, choice: DeliveryChoice): Promise<string> {
  await checkPlace(site, choice.method);
  const current = getDelivery(site);
  return testConnection(site, { ...current, ...accessFor(current, choice), method: choice.method });
}

/** Saves an upload only once its connection has worked, so that a mistake leaves the old delivery running. */
export async function chooseTestedDelivery(
  site: Site,
  choice: DeliveryChoice,
  actor: Actor,
): Promise<{ moved: boolean }> {
  try {
    if (isUpload(choice.method)) await testChoice(site, choice);
  } catch (error) {
    if (!isAppError(error) || error.problem.field) throw error;
    const message = `Nothing was saved, because the connection test failed. ${error.problem.message}`;
    throw new AppError(error.problem.kind, { ...error.problem, message });
  }
  return chooseDelivery(site, choice, actor);
}

/** For administrators only: it can name a folder on this server, and allow a private address. */
export async function chooseDelivery(site: Site, choice: DeliveryChoice, actor: Actor): Promise<{ moved: boolean }> {
  const { method } = choice;
  await checkPlace(site, method);
  const before = loggedFields(site);
  const isSame = (current: Delivery): boolean => JSON.stringify(method) === JSON.stringify(current.method);
  const isUnchanged = isSame(getDelivery(site));
  await updateDelivery(site.id, (current) => ({
    ...(isSame(current) ? {} : UNTRIED),
    ...accessFor(current, choice),
    method,
  }));
  const changes = changesBetween(before, loggedFields(site));
  await write(() => {
    (isSent(method) ? recordInconclusive : forgetStatus)({ siteId: site.id, subject: "delivery" });
    if (!isUnchanged) recordInconclusive({ siteId: site.id, subject: "live" });
  });
  const summary = `Saved the delivery: ${describeDelivery(method).label}${isUpload(method) ? ` (${placeOf(method)})` : ""}.`;
  await recordActivity({ siteId: site.id, actor, kind: "delivery.chosen", summary, changes });
  return { moved: await addressFiles(site.id) };
}

/** Lets the next delivery replace these files, which are in its way, once. */
export async function agreeToReplace(site: Site, names: string[], actor: Actor): Promise<void> {
  await updateDelivery(site.id, ({ conflicts }) => ({
    conflicts: conflicts.map(({ name, agreed }) => ({ name, agreed: agreed || names.includes(name) })),
  }));
  const summary = `Agreed to replace ${names.join(", ")}.`;
  await recordActivity({ siteId: site.id, actor, kind: "delivery.agreed", summary });
}

/** The next connection pins whatever key the SFTP server then shows. */
export async function forgetHostKey(site: Site, actor: Actor): Promise<void> {
  await updateDelivery(site.id, () => ({ hostKey: null }));
  await recordActivity({
    siteId: site.id,
    actor,
    kind: "delivery.key-forgotten",
    summary: "Forgot the SFTP server's key.",
  });
}
