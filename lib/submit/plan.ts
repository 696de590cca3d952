import type { Problem } from "../base/errors";
import { type DeliveryState, deliveryState } from "../deliver/state";
import type { Site } from "../sites/site";
import type { EngineFailure } from "../store/submit/engines";
import { countOutbox, outboxFiles } from "../store/submit/outbox";
import { type Change, listedCount } from "../store/submit/pages";
import { publicUrl } from "../urls/scope";
import { type Blocker, blockerFor } from "./engines/blockers";
import type { EngineKind } from "./engines/kinds";
import { longUrlWarning } from "./engines/long-urls";
import { type Engine, enabledEngines } from "./engines/lookup";
import { engineProblem } from "./engines/status";
import { changedFiles, changedPages, isFirstSubmit, takesChanges } from "./outbox/changes";
import { isVerified, lacksEngineFiles, notLive, siteFiles } from "./site-files";

const SHOWN = 10;
/** Counting stops here, so that the screen stays quick after a change to a million pages. */
const COUNTED = 10_000;

export interface PlannedItem {
  url: string;
  change: Change;
}

/** What the next Submit would send to one engine. Safe to send to a browser. */
export interface EnginePlan {
  id: number;
  kind: EngineKind;
  name: string;
  standIn: boolean;
  blocker?: Blocker;
  /** What the engine will find fault with, though it takes the files. */
  warning?: Problem;
  failure: EngineFailure | null;
  first: boolean;
  hasChanges: boolean;
  /** A Submit waits for the files to be live. */
  asked: boolean;
  files: PlannedItem[];
  /** `more` says that counting stopped. */
  pages: { count: number; more: boolean; sample: PlannedItem[] };
  /** The baseline's pages, while they are on offer. */
  offered: number;
  /** In the outbox already. */
  queued: number;
  refused: number;
  retryAt: number | null;
  acceptedAt: number | null;
}

export interface SubmitPlan {
  engines: EnginePlan[];
  /** Why a Submit would have to wait, as of the last check. */
  notLive?: Problem;
  published: boolean;
  /** The site keeps its own sitemap, whose changes show only when it is checked. */
  ownSitemap: boolean;
  /** Set when IndexNow waits for its key file. */
  keyFile?: DeliveryState["keyFile"];
  hasChanges: boolean;
}

async function planPages(site: Site, engine: Engine, counted: number): Promise<EnginePlan["pages"]> {
  const version = site.liveVersion;
  const pages: EnginePlan["pages"] = { count: 0, more: false, sample: [] };
  if (!takesChanges(engine) || version === null) return pages;
  if (engine.backfill === "wanted" || engine.backfill === "again")
    return { ...pages, count: listedCount(site.id, version) };
  for await (const batch of changedPages(site, engine, version)) {
    const shown = batch.slice(0, SHOWN - pages.sample.length);
    pages.sample.push(...shown.map((page) => ({ url: publicUrl(site.scope, page), change: page.change })));
    pages.count += batch.length;
    if (pages.count > counted) return { ...pages, count: counted, more: true };
  }
  return pages;
}

/** A key file that has not been looked for yet is no blocker: Submit adds it and looks. */
export function knownBlocker(site: Site, engine: Engine, delivery: DeliveryState): Blocker | undefined {
  const blocker = blockerFor(site, engine, delivery);
  const unlooked = delivery.keyFile.state === "unchecked" || (delivery.onSiteHost && lacksEngineFiles(site));
  return blocker?.kind === "key-file" && unlooked ? undefined : blocker;
}

export async function planEngine(
  site: Site,
  engine: Engine,
  delivery: DeliveryState,
  counted = COUNTED,
): Promise<EnginePlan> {
  const { id, kind, name, standIn, acceptedAt } = engine;
  const failure = engineProblem(engine) ?? engine.failure;
  const blocker = knownBlocker(site, engine, delivery);
  const usable = blocker?.kind !== "unavailable";
  const files = usable ? changedFiles(engine, siteFiles(site, delivery)) : [];
  const pages = usable ? await planPages(site, engine, counted) : { count: 0, more: false, sample: [] };
  const inOutbox = new Map(outboxFiles(id).map(({ url, fingerprint }) => [url, fingerprint]));
  const queued = usable ? countOutbox(id, "queued") : 0;
  return {
    ...{ id, kind, name, standIn, blocker, failure, acceptedAt, pages, queued },
    first: isFirstSubmit(site, engine),
    hasChanges: pages.count > 0 || files.some(({ url, fingerprint }) => inOutbox.get(url) !== fingerprint),
    asked: usable && engine.requestedBy !== null,
    files: files.map(({ url, change }) => ({ url, change })),
    offered: usable && engine.backfill === "offered" ? listedCount(site.id, site.liveVersion ?? 0) - 1 : 0,
    refused: usable ? countOutbox(id, "refused") : 0,
    retryAt: queued > 0 && !blocker ? engine.retryAt : null,
  };
}

/** What the next Submit would send to whom, without asking the network. */
export async function submitPlan(site: Site): Promise<SubmitPlan> {
  const delivery = deliveryState(site);
  const engines = await Promise.all(enabledEngines(site.id).map((engine) => planEngine(site, engine, delivery)));
  const doubtful = delivery.status !== "unchecked" && !isVerified(site, delivery);
  const warningFor = ({ kind, blocker }: EnginePlan): Problem | undefined =>
    delivery.abilities.carriesFiles && !blocker ? longUrlWarning(site, kind) : undefined;
  return {
    engines: engines.map((engine) => ({ ...engine, warning: warningFor(engine) })),
    notLive: doubtful ? notLive(delivery) : undefined,
    published: delivery.status !== "unpublished",
    ownSitemap: !delivery.abilities.carriesFiles,
    keyFile: engines.some(({ blocker }) => blocker?.kind === "key-file") ? delivery.keyFile : undefined,
    hasChanges: engines.some(({ hasChanges, queued, refused }) => hasChanges || queued > 0 || refused > 0),
  };
}
