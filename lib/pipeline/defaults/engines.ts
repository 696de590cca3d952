import * as z from "zod";
import { type Actor, actorSchema, recordActivity } from "../../activity/record";
import { AppError, describeProblem, isAppError, type NamedProblem } from "../../base/errors";
import { type Handler, handle } from "../../jobs/handler";
import { defineJob } from "../../jobs/queue";
import { isPausedAfterRestore } from "../../settings/restore-pause";
import { getSite, type Site } from "../../sites/site";
import { accountProperties, propertiesFor } from "../../submit/accounts/account-sites";
import { listCredentials } from "../../submit/accounts/credentials";
import { serviceEndpoint } from "../../submit/engines/endpoints";
import { type EngineKind, isService, needsOwnFiles, shortLabel } from "../../submit/engines/kinds";
import { listEngines } from "../../submit/engines/lookup";
import { type EngineSetup, turnOnEngine } from "../../submit/engines/manage";
import { assertSuits } from "../../submit/engines/set-up";
import { queueEngineFiles } from "../requests";
import type { SiteDefaults } from "./defaults";

type AccountLists = typeof accountProperties;

export interface EnginePlan {
  turnOn: EngineSetup[];
  /** Why each of the others stays off. */
  staysOff: Map<EngineKind, NamedProblem>;
}

/** Asks each account for its list of sites once, however many sites are planned for. */
export function sharedAccountLists(): AccountLists {
  const lists = new Map<number, ReturnType<AccountLists>>();
  return (id) => {
    const list = lists.get(id) ?? accountProperties(id);
    lists.set(id, list);
    return list;
  };
}

async function checkedSetup(
  site: Site,
  { kind, credentialId }: EngineSetup,
  lists: AccountLists,
): Promise<EngineSetup> {
  if (isService(kind)) await assertSuits(site, { kind, ...serviceEndpoint(kind) });
  if (credentialId === undefined) return { kind };
  const [closest] = await propertiesFor(site, credentialId, lists);
  if (closest && !closest.blocker) return { kind, credentialId, property: closest.id };
  throw new AppError("bad-property", {
    message: `Nothing can be submitted for ${closest?.id}.`,
    remedy: closest?.blocker ?? "",
  });
}

/** Which default engines a site would get. One that it has is left as it is, even if somebody turned it off. */
export async function planEngines(
  site: Site,
  { engines, accountIds }: Pick<SiteDefaults, "engines" | "accountIds">,
  lists: AccountLists = accountProperties,
): Promise<EnginePlan> {
  const plan: EnginePlan = { turnOn: [], staysOff: new Map() };
  if (engines.length + accountIds.length === 0) return plan;
  const accounts = (await listCredentials()).filter(({ id }) => accountIds.includes(id));
  const wanted = [
    ...engines.map((kind) => ({ kind })),
    ...accounts.map(({ kind, id }) => ({ kind, credentialId: id })),
  ];
  const own = await listEngines(site.id);
  for (const setup of wanted) {
    const { kind } = setup;
    if ([...own.filter(({ enabled }) => enabled), ...plan.turnOn].some((engine) => engine.kind === kind)) continue;
    try {
      if (own.some((engine) => engine.kind === kind))
        throw new AppError("engine-unavailable", { message: "Somebody turned it off for this site.", remedy: "" });
      plan.turnOn.push(await checkedSetup(site, setup, lists));
      plan.staysOff.delete(kind);
    } catch (error) {
      if (!isAppError(error)) throw error;
      plan.staysOff.set(kind, error.problem);
    }
  }
  return plan;
}

export function describeStayingOff({ staysOff }: EnginePlan): string[] {
  return [...staysOff].map(([kind, problem]) => `${shortLabel(kind)} stays off. ${describeProblem(problem)}`.trim());
}

export async function turnOnEngines(site: Site, { turnOn }: EnginePlan, actor: Actor): Promise<void> {
  for (const setup of turnOn) await turnOnEngine(site.id, setup, actor);
  if (site.liveVersion !== null && turnOn.some(({ kind }) => needsOwnFiles(kind)))
    await queueEngineFiles(site.id, actor);
}

/** No preview comes before a new site's defaults, so its activity says what it did not get. */
export async function giveEngines(site: Site, plan: EnginePlan, actor: Actor): Promise<void> {
  await turnOnEngines(site, plan, actor);
  for (const summary of describeStayingOff(plan))
    await recordActivity({ siteId: site.id, actor, kind: "engine", summary });
}

/** Finding a site in an account takes a request to the engine, which adding the site does not wait for. */
export const linkAccountsJob = defineJob({
  kind: "link-accounts",
  payload: z.object({ accountIds: z.array(z.int()), actor: actorSchema }),
  waits: true,
});

export const linkAccountsHandler: Handler = {
  ...handle(linkAccountsJob, async ({ siteId, payload: { accountIds, actor }, signal, lastAttempt }) => {
    const plan = await planEngines(getSite(siteId), { engines: [], accountIds });
    signal.throwIfAborted();
    const passing = [...plan.staysOff.values()].find(({ retry }) => retry);
    if (!passing || lastAttempt) return giveEngines(getSite(siteId), plan, actor);
    await turnOnEngines(getSite(siteId), plan, actor);
    throw new AppError(passing.kind, passing);
  }),
  isSuspended: isPausedAfterRestore,
};
