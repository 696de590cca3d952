/** Copies what crawls find to the log that the Changes screen reads, and keeps dismissals in step with it. */
export const CHANGE_LOG_TRIGGERS = `
CREATE TRIGGER IF NOT EXISTS change_log_insert AFTER INSERT ON Change WHEN new.crawlId IS NOT NULL BEGIN
  INSERT INTO ChangeLog (siteId, pageId, crawlId, changeId, at, path, title, kind, reason, date)
  SELECT siteId, id, new.crawlId, new.id, new.at, path,
    -- An edited page is given its new title only after its event.
    coalesce((SELECT seenTitle FROM Content WHERE pageId = new.pageId AND new.kind IN ('changed', 'reverted')), title),
    new.kind, new.reason, new.dateAfter
  FROM Page WHERE id = new.pageId;
END;
CREATE TRIGGER IF NOT EXISTS change_log_dismiss AFTER UPDATE OF dismissed ON Change BEGIN
  UPDATE ChangeLog SET dismissed = new.dismissed, date = iif(new.dismissed, new.dateBefore, new.dateAfter)
  WHERE crawlId = new.crawlId AND kind = new.kind AND changeId = new.id;
END;
`;
