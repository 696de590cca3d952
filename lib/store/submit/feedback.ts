import type { Problem } from "../../base/errors";
import type { Feedback } from "../../generated/prisma/client";
import { db } from "../database/prisma";

/** What an engine last said of one sitemap. */
export type SitemapFeedback = Omit<Feedback, "engineId">;

export interface StoredFeedback {
  at: number | null;
  problem: Problem | null;
  sitemaps: SitemapFeedback[];
}

export async function feedbackOf(engineId: number): Promise<StoredFeedback> {
  const engine = await db().engine.findUnique({
    where: { id: engineId },
    select: {
      feedbackAt: true,
      feedbackProblem: true,
      feedback: { omit: { engineId: true }, orderBy: { url: "asc" } },
    },
  });
  return {
    at: engine?.feedbackAt ?? null,
    problem: engine?.feedbackProblem ? (JSON.parse(engine.feedbackProblem) as Problem) : null,
    sitemaps: engine?.feedback ?? [],
  };
}

export function replaceFeedback(engineId: number, sitemaps: SitemapFeedback[]): Promise<void> {
  const byUrl = new Map(sitemaps.map((sitemap) => [sitemap.url, { ...sitemap, engineId }]));
  return db().$transaction(async (tx) => {
    const data = { feedbackAt: Date.now(), feedbackProblem: null };
    // The engine may have been removed while it was answering.
    if ((await tx.engine.updateMany({ where: { id: engineId }, data })).count === 0) return;
    await tx.feedback.deleteMany({ where: { engineId } });
    await tx.feedback.createMany({ data: [...byUrl.values()] });
  });
}

/** The engine's last answer stays. */
export async function saveFeedbackProblem(engineId: number, { message, remedy }: Problem): Promise<void> {
  const data = { feedbackAt: Date.now(), feedbackProblem: JSON.stringify({ message, remedy }) };
  await db().engine.updateMany({ where: { id: engineId }, data });
}

/** Unpaused sites with an engine of these kinds that has accepted something, and has not been asked since `time`. */
export async function siteIdsWithFeedbackBefore(kinds: string[], time: number): Promise<number[]> {
  const engines = await db().engine.groupBy({
    by: "siteId",
    where: {
      ...{ enabled: true, site: { paused: false }, kind: { in: kinds }, acceptedAt: { not: null } },
      OR: [{ feedbackAt: null }, { feedbackAt: { lt: time } }],
    },
  });
  return engines.map(({ siteId }) => siteId);
}
