const changed = (...columns: string[]): string => columns.map((name) => `old.${name} IS NOT new.${name}`).join(" OR ");

// `values` are the page's id, its verdict before a change of verdict, and whether other pages' hreflang may change.
// Nothing is logged before a site's first draft, which reads every page anyway, or while the site is being deleted.
const markDirty = (pages: string, values: string): string => `
  INSERT INTO DirtyPage (siteId, pageId, verdictBefore, affectsAlternates) SELECT site.id, ${values} FROM ${pages}
    AND EXISTS (SELECT 1 FROM Version WHERE siteId = site.id);`;
const ofPage = (row: string): string => `Site site WHERE site.id = ${row}.siteId`;
const listed = (condition: string): string =>
  `Page page JOIN Site site ON site.id = page.siteId WHERE ${condition} AND page.verdict = 'listed'`;
const ofChoice = (row: string): string =>
  markDirty(listed(`page.siteId = ${row}.siteId AND page.path = ${row}.path`), "page.id, NULL, 0");

const PAGE = ["verdict", "path", "spelling", "title", "date", "revision", "changefreq", "priority", "statedPublished"];
const CONTENT = ["description", "excerpt", "language", "media", "alternates"];

/** Triggers that log each page whose part in the published files may have changed. */
export const DIRTY_PAGE_TRIGGERS = `
CREATE TRIGGER IF NOT EXISTS dirty_page_insert AFTER INSERT ON Page WHEN new.verdict = 'listed'
  BEGIN ${markDirty(ofPage("new"), "new.id, NULL, 1")} END;
CREATE TRIGGER IF NOT EXISTS dirty_page_delete AFTER DELETE ON Page WHEN old.verdict = 'listed'
  BEGIN ${markDirty(ofPage("old"), "old.id, old.verdict, 1")} END;
CREATE TRIGGER IF NOT EXISTS dirty_page_update AFTER UPDATE OF ${PAGE.join(", ")} ON Page
  WHEN (new.verdict = 'listed' AND (${changed(...PAGE)}))
    OR (old.verdict IN ('listed', 'excluded', 'rule', 'awaiting-review') AND ${changed("verdict")})
  BEGIN ${markDirty(ofPage("new"), `new.id, nullif(old.verdict, new.verdict), ${changed("verdict", "path", "spelling")}`)} END;
CREATE TRIGGER IF NOT EXISTS dirty_content_insert AFTER INSERT ON Content
  BEGIN ${markDirty(listed("page.id = new.pageId"), "page.id, NULL, 1")} END;
CREATE TRIGGER IF NOT EXISTS dirty_content_update AFTER UPDATE OF ${CONTENT.join(", ")} ON Content
  WHEN ${changed(...CONTENT)}
  BEGIN ${markDirty(listed("page.id = new.pageId"), `page.id, NULL, ${changed("alternates")}`)} END;
CREATE TRIGGER IF NOT EXISTS dirty_choice_insert AFTER INSERT ON Choice WHEN new.media IS NOT NULL
  BEGIN ${ofChoice("new")} END;
CREATE TRIGGER IF NOT EXISTS dirty_choice_update AFTER UPDATE OF media ON Choice WHEN ${changed("media")}
  BEGIN ${ofChoice("new")} END;
CREATE TRIGGER IF NOT EXISTS dirty_choice_delete AFTER DELETE ON Choice WHEN old.media IS NOT NULL
  BEGIN ${ofChoice("old")} END;
`;
