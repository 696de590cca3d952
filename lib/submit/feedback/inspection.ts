import { DAY, MINUTE } from "../../base/clock";
import { AppError, isAppError } from "../../base/errors";
import { formatCount } from "../../base/words";
import type { Site } from "../../sites/site";
import {
  countInspections,
  type IndexStatus,
  lastInspection,
  pauseInspections,
  reserveInspection,
  saveInspectionResult,
} from "../../store/submit/inspections";
import { pageAddress } from "../../store/submit/pages";
import { publicRoot, publicUrl } from "../../urls/scope";
import { answerOf } from "../adapters/answers";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { type Engine, enabledEngines } from "../engines/lookup";
import { keepPrivate } from "../engines/privacy";

const DAILY = { most: 2000, period: DAY, remedy: "Try again tomorrow." };
const PER_MINUTE = { most: 600, period: MINUTE, remedy: "Try again in a minute." };

export interface PageInspection {
  /** How many more the property may have today. */
  left: number;
  last?: { at: number; status: IndexStatus };
}

function inspector(siteId: number): Engine | undefined {
  return enabledEngines(siteId).find(({ kind }) => ADAPTERS[kind].inspect);
}

/** Google itself said that the day's quota is used up, as it is when another tool shares the property. */
function isPaused({ inspectAfter }: Engine): boolean {
  return (inspectAfter ?? 0) > Date.now();
}

function overQuota(remedy: string): AppError {
  const message = `Google allows a property ${formatCount(DAILY.most)} inspections a day and ${PER_MINUTE.most} a minute, and they are used up.`;
  return new AppError("inspection-quota", { message, remedy });
}

/** Nothing when the site has no Search Console. */
export async function pageInspection(siteId: number, pageId: number): Promise<PageInspection | undefined> {
  const engine = inspector(siteId);
  if (!engine) return undefined;
  const property = engine.property ?? "";
  const left = isPaused(engine) ? 0 : Math.max(0, DAILY.most - (await countInspections(property, DAILY.period)));
  return { left, last: await lastInspection(property, pageId) };
}

/** Takes one from the quota before Google is asked. */
async function reserve(engine: Engine, pageId: number): Promise<number> {
  if (isPaused(engine)) throw overQuota(DAILY.remedy);
  const reserved = await reserveInspection(engine.property ?? "", pageId, [DAILY, PER_MINUTE]);
  if ("exceeded" in reserved) throw overQuota(reserved.exceeded.remedy);
  return reserved.id;
}

/** Asks Search Console what Google's index holds for a page. It only reports: it requests no indexing. */
export async function inspectInGoogle(site: Site, pageId: number): Promise<IndexStatus> {
  const page = pageAddress(site.id, pageId);
  if (!page) throw new AppError("no-such-page");
  const engine = inspector(site.id);
  if (!engine) throw new AppError("no-search-console");
  await keepPrivate(engine, publicRoot(site.scope));
  const id = await reserve(engine, pageId);
  try {
    const url = publicUrl(site.scope, page);
    const status =
      (await withSession(engine, { site }, async (session) => ADAPTERS[engine.kind].inspect?.(session, url))) ?? {};
    await saveInspectionResult(id, status);
    return status;
  } catch (error) {
    if (!isAppError(error, "engine-answer")) throw error;
    const { result, meaning: message, overQuota: spent, wait = 0 } = answerOf(error);
    if (result === "refused") throw error;
    if (!spent) throw new AppError("inspection-failed", { message, remedy: "Try again later." });
    if (wait < DAY) {
      const remedy = `${PER_MINUTE.remedy} If Google still refuses, another tool has used the day's inspections.`;
      throw new AppError("inspection-quota", { message, remedy });
    }
    await pauseInspections(engine.id, Date.now() + DAY);
    throw overQuota(DAILY.remedy);
  }
}
