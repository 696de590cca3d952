import { languageTag } from "../../sitemaps/languages";
import type { Omission } from "../../sitemaps/omissions";
import type { Site } from "../../sites/site";
import { connection } from "../../store/database/connection";
import { sql } from "../../store/database/sql";
import { batches, write } from "../../store/transaction";
import type { Draft } from "../draft";
import { describer, listedPages } from "./describe";
import { BATCH, inSteps } from "./entries";
import { insertEntries } from "./insert-entries";
import { addOmissions } from "./omissions";

const IN_RANGE = "p.siteId = @siteId AND p.verdict = 'listed' AND p.id > @after AND p.id <= @id";

/** What `describer` gives for a page with no media, alternates or news, without the page's leaving SQLite. */
const COPY_PLAIN = `
  INSERT INTO Entry (siteId, fromVersion, pageId, path, spelling, title, date, revision, changefreq, priority, language)
  SELECT p.siteId, @number, p.id, path, spelling, title, floor(date / 1000) * 1000, revision, changefreq, priority,
    iif(language IS NULL, NULL, language_tag(language))
  FROM Page p LEFT JOIN Content c ON c.pageId = p.id
  WHERE ${IN_RANGE} AND +p.id NOT IN (SELECT value FROM json_each(@described))`;

function defineLanguageTag(): void {
  const tags = new Map<string, string | null>();
  connection().sqlite.function("language_tag", (language: string) => {
    if (!tags.has(language)) tags.set(language, languageTag(language) || null);
    return tags.get(language);
  });
}

/**
 * Gives every listed page an entry, in a draft that has none. It goes in order of id, in which the pages lie and every
 * index of Entry only grows at its end: several times as fast as the order of path.
 */
export async function stageFirstEntries(site: Site, draft: Draft): Promise<void> {
  const { siteId, number, layout } = draft;
  const describe = describer(site, layout.shape, draft.now);
  const notPlain = layout.shape.files.newsPatterns.length > 0 ? "1" : "(c.media NOTNULL OR c.alternates NOTNULL)";
  const rangeAfter = sql<{ id: number; after: number }>(
    `SELECT max(id) AS id, @after AS after FROM
       (SELECT id FROM Page WHERE siteId = @siteId AND verdict = 'listed' AND id > @after ORDER BY id LIMIT ${BATCH})
     HAVING count(*) > 0`,
  );
  defineLanguageTag();
  await inSteps("DELETE FROM Omission WHERE id IN (SELECT id FROM Omission WHERE siteId = ? LIMIT ?)", siteId);
  for await (const [range] of batches((after) => rangeAfter.all({ siteId, after }))) {
    draft.signal?.throwIfAborted();
    const pages = listedPages(`${IN_RANGE} AND ${notPlain}`, { siteId, ...range }).map((page) => {
      const omitted: Omission[] = [];
      return { entry: describe(page, omitted), changedIn: null, omitted };
    });
    const described = JSON.stringify(pages.map(({ entry }) => entry.pageId));
    draft.difference.added += await write(() => {
      insertEntries(siteId, number, pages);
      addOmissions(siteId, pages);
      return pages.length + sql(COPY_PLAIN).run({ siteId, number, described, ...range }).changes;
    });
  }
  draft.entriesDiffer = draft.pagesDiffer = draft.difference.added > 0;
}
