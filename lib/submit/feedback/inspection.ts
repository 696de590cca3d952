import { DAY, MINUTE } from "../../base/clock";
import { AppError, isAppError } from "../../base/errors";
import { formatCount } from "../../base/words";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { publicRoot, publicUrl } from "../../urls/scope";
import type { IndexStatus } from "../adapters/adapter";
import { answerOf } from "../adapters/answers";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { type Engine, enabledEngines, patchEngine } from "../engines/lookup";
import { keepPrivate } from "../engines/privacy";

const PER_DAY = 2000;
const PER_MINUTE = 600;

export interface PageInspection {
  /** How many more the property may have today. */
  left: number;
  last?: { at: number; status: IndexStatus };
}

function inspector(siteId: number): Engine | undefined {
  return enabledEngines(siteId).find(({ kind }) => ADAPTERS[kind].inspect);
}

function usedWithin({ property }: Engine, period: number): number {
  const query = sql<number>("SELECT count(*) FROM Inspection WHERE property = ? AND at > ?");
  return query.pluck().get(property, Date.now() - period) ?? 0;
}

function leftToday(engine: Engine): number {
  return (engine.inspectAfter ?? 0) > Date.now() ? 0 : Math.max(0, PER_DAY - usedWithin(engine, DAY));
}

function overQuota(remedy: string): AppError {
  const message = `Google allows a property ${formatCount(PER_DAY)} inspections a day and ${PER_MINUTE} a minute, and they are used up.`;
  return new AppError("inspection-quota", { message, remedy });
}

/** Nothing when the site has no Search Console. */
export async function pageInspection(siteId: number, pageId: number): Promise<PageInspection | undefined> {
  const engine = inspector(siteId);
  if (!engine) return undefined;
  const row = sql<{ at: number; status: string }>(
    "SELECT at, status FROM Inspection WHERE pageId = ? AND property = ? AND status IS NOT NULL ORDER BY id DESC LIMIT 1",
  ).get(pageId, engine.property);
  return { left: leftToday(engine), last: row && { at: row.at, status: JSON.parse(row.status) as IndexStatus } };
}

/** Takes one from the quota before asking, so that two people asking at once cannot overdraw it. */
function reserve(engine: Engine, pageId: number): Promise<number> {
  return write(() => {
    if (leftToday(engine) === 0) throw overQuota("Try again tomorrow.");
    if (usedWithin(engine, MINUTE) >= PER_MINUTE) throw overQuota("Try again in a minute.");
    const insert = sql("INSERT INTO Inspection (property, pageId, at) VALUES (?, ?, ?)");
    return Number(insert.run(engine.property, pageId, Date.now()).lastInsertRowid);
  });
}

/** Asks Search Console what Google's index holds for a page. It only reports: it requests no indexing. */
export async function inspectInGoogle(site: Site, pageId: number): Promise<IndexStatus> {
  const page = sql<{ path: string; spelling: string | null }>(
    "SELECT path, spelling FROM Page WHERE siteId = ? AND id = ?",
  ).get(site.id, pageId);
  if (!page) throw new AppError("no-such-page", { message: "That URL is no longer here.", remedy: "Pick another." });
  const engine = inspector(site.id);
  if (!engine) {
    const problem = { message: "Search Console is not on for this site.", remedy: "Set it up under Engines." };
    throw new AppError("no-search-console", problem);
  }
  await keepPrivate(engine, publicRoot(site.scope));
  const id = await reserve(engine, pageId);
  try {
    const url = publicUrl(site.scope, page);
    const status =
      (await withSession(engine, { site }, async (session) => ADAPTERS[engine.kind].inspect?.(session, url))) ?? {};
    await write(() => sql("UPDATE Inspection SET status = ? WHERE id = ?").run(JSON.stringify(status), id));
    return status;
  } catch (error) {
    if (!isAppError(error, "engine-answer")) throw error;
    const { result, meaning: message, overQuota: spent } = answerOf(error);
    if (result === "refused") throw error;
    if (!spent) throw new AppError("inspection-failed", { message, remedy: "Try again later." });
    await write(() => patchEngine(engine.id, { inspectAfter: Date.now() + DAY }));
    throw overQuota("Try again tomorrow.");
  }
}
