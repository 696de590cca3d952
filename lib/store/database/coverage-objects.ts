const link =
  "UPDATE UrlCoverage SET pageId = new.id, verdict = new.verdict WHERE siteId = new.siteId AND path = new.path";
const unlink = "UPDATE UrlCoverage SET pageId = NULL, verdict = NULL WHERE siteId = old.siteId AND path = old.path";

/**
 * The triggers keep each UrlCoverage row's copy of its page's id and verdict. The indexes are partial, since a large
 * site has impressions for many more URLs than can be inspected, and each holds all that its queries read.
 */
export const COVERAGE_OBJECTS = `
CREATE TRIGGER IF NOT EXISTS coverage_page_insert AFTER INSERT ON Page BEGIN ${link}; END;
CREATE TRIGGER IF NOT EXISTS coverage_page_delete AFTER DELETE ON Page BEGIN ${unlink}; END;
CREATE TRIGGER IF NOT EXISTS coverage_page_verdict AFTER UPDATE OF verdict ON Page WHEN old.verdict <> new.verdict
  BEGIN ${link}; END;
CREATE TRIGGER IF NOT EXISTS coverage_page_path AFTER UPDATE OF path ON Page BEGIN ${unlink}; ${link}; END;
CREATE TRIGGER IF NOT EXISTS coverage_insert AFTER INSERT ON UrlCoverage BEGIN
  UPDATE UrlCoverage SET (pageId, verdict) = (SELECT id, verdict FROM Page WHERE siteId = new.siteId AND path = new.path)
  WHERE rowid = new.rowid;
END;

CREATE INDEX IF NOT EXISTS coverage_by_state ON UrlCoverage
  (siteId, state, path, verdict, reason, otherCanonical, droppedAt, clicks, inspectedAt, crawledAt, pageId) WHERE state IS NOT NULL;
CREATE INDEX IF NOT EXISTS coverage_by_crawl ON UrlCoverage (siteId, crawledAt, path, verdict, pageId) WHERE crawledAt IS NOT NULL;
CREATE INDEX IF NOT EXISTS coverage_by_canonical ON UrlCoverage (siteId, canonical, path, verdict, pageId) WHERE otherCanonical;
CREATE INDEX IF NOT EXISTS coverage_by_clicks ON UrlCoverage (siteId, clicks, path, verdict, pageId) WHERE clicks > 0;
CREATE INDEX IF NOT EXISTS coverage_by_impressions ON UrlCoverage (siteId, impressions, path, verdict, pageId) WHERE impressions > 0;
CREATE INDEX IF NOT EXISTS coverage_by_asked ON UrlCoverage (siteId, askedAt, verdict) WHERE askedAt IS NOT NULL;
CREATE INDEX IF NOT EXISTS coverage_dropped ON UrlCoverage (siteId, path) WHERE droppedAt IS NOT NULL;
`;
