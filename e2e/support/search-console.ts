import { afterEach, beforeEach, vi } from "vitest";
import { googleStandIn } from "@/e2e/engines/google";
import { EDITOR, GOOGLE_ACCOUNT } from "@/e2e/engines/website";
import { JobRunner } from "@/lib/jobs/runner";
import { queueDueCoverage } from "@/lib/pipeline/coverage";
import { PIPELINE_HANDLERS } from "@/lib/pipeline/handlers";
import { addCredential } from "@/lib/submit/accounts/credentials";
import { setServiceAddresses } from "@/lib/submit/engines/change-endpoints";
import { turnOnEngine } from "@/lib/submit/engines/manage";
import { serve } from "./loopback";

/** Noon in Pacific time. */
export const NOON = Date.parse("2027-01-04T20:00Z");

export function fakeClock() {
  beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: NOON }));
  afterEach(() => void vi.useRealTimers());
}

/** Connects these sites to one property of the strict stand-in. */
export async function searchConsoleFor(sites, property = sites[0].url) {
  const google = googleStandIn({ account: GOOGLE_ACCOUNT, properties: { [property]: "siteFullUser" } });
  await setServiceAddresses({ google: { address: await serve(google.handle), allowPrivate: true } }, EDITOR);
  const credentialId = await addCredential({ kind: "google", secret: GOOGLE_ACCOUNT.file }, EDITOR);
  const engineIds = [];
  for (const { id } of sites)
    engineIds.push(await turnOnEngine(id, { kind: "google", credentialId, property }, EDITOR));
  return { ...google, engineIds };
}

/** Lets so much time pass, and has the worker do what is then due. */
export async function workAfter(time = 0) {
  vi.setSystemTime(Date.now() + time);
  await queueDueCoverage();
  await new JobRunner(PIPELINE_HANDLERS).drain();
}
