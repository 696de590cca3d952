CREATE TABLE "Status" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER,
    "subject" TEXT NOT NULL,
    "item" TEXT NOT NULL DEFAULT '',
    "state" TEXT NOT NULL,
    "observedAt" REAL NOT NULL,
    "since" REAL NOT NULL,
    "version" INTEGER,
    "problem" TEXT,
    CONSTRAINT "Status_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "Status_siteId_subject_item_key" ON "Status"("siteId", "subject", "item");

-- An all-clear that has yet to go out may rest on nothing but a stopped job.
DELETE FROM Alert WHERE clearedAt IS NOT NULL;

ALTER TABLE "Alert" ADD COLUMN "sent" TEXT NOT NULL DEFAULT '{}';
UPDATE Alert SET sent = (
  SELECT json_group_object('recipient:' || each.value, Alert.mailedAt)
  FROM Site, json_each(Site.settings, '$.schedule.recipients') each WHERE Site.id = Alert.siteId
) WHERE mailedAt IS NOT NULL;
UPDATE Alert SET sent = json_set(sent, '$.webhook', postedAt) WHERE postedAt IS NOT NULL;
UPDATE Alert SET topic = 'schedule' WHERE topic = 'missed';
UPDATE Alert SET topic = 'submit' WHERE topic = 'engines' AND cause = 'failed';
-- One alert stood for all of a site's engines, and its cause listed their ids.
INSERT INTO Alert (siteId, topic, cause, message, remedy, openedAt, sent)
SELECT a.siteId, iif(e.failure ->> 'refused', 'engine:', 'engine-setup:') || e.id,
  iif(e.failure ->> 'refused', 'refused', 'set-up'), a.message, a.remedy, a.openedAt, a.sent
FROM Alert a JOIN Engine e ON e.siteId = a.siteId AND instr(',' || a.cause || ',', ',' || e.id || ',')
WHERE a.topic = 'engines';
DELETE FROM Alert WHERE topic = 'engines';

-- What is on record of each subject. The first row for a subject counts.
CREATE TEMP TABLE Evidence (siteId, subject, item, at, version, cause, message, remedy, level);
INSERT INTO Evidence
SELECT siteId, 'delivery', '', unixepoch() * 1000, NULL, problem ->> 'kind', problem ->> 'message', problem ->> 'remedy', 'error'
FROM Delivery WHERE problem IS NOT NULL
UNION ALL
SELECT siteId, 'engine', id, unixepoch() * 1000, NULL, iif(failure ->> 'refused', 'refused', 'failing'),
  failure ->> 'message', failure ->> 'remedy', iif(failure ->> 'refused', 'error', 'warning')
FROM Engine WHERE failure ->> 'refused' OR (failure IS NOT NULL AND failures > 0)
UNION ALL
SELECT siteId, substr(topic, 1, instr(topic || ':', ':') - 1), substr(topic, instr(topic || ':', ':') + 1), openedAt, NULL,
  cause, message, remedy, iif(topic = 'approval', 'warning', 'error')
FROM Alert WHERE topic <> 'access'
UNION ALL
-- The last full crawl that showed anything: one that was stopped or paused did not.
SELECT siteId, 'crawl', '', updatedAt, NULL, problem ->> 'kind', problem ->> 'message', problem ->> 'remedy', 'error'
FROM Crawl WHERE (problem IS NOT NULL OR errors * 2 < fetched) AND id IN (
  SELECT max(id) FROM Crawl WHERE kind = 'full'
    AND (problem IS NOT NULL OR (state = 'finished' AND cutShortBy IS NOT 'stopped')) GROUP BY siteId)
UNION ALL
SELECT siteId, 'publish', '', finishedAt, NULL, problem ->> 'kind', problem ->> 'message', problem ->> 'remedy', 'error'
FROM Job WHERE kind = 'publish' AND state = 'failed'
  AND NOT EXISTS (SELECT 1 FROM Job later WHERE siteId = Job.siteId AND kind = 'publish' AND state = 'done' AND finishedAt > Job.finishedAt)
  AND NOT EXISTS (SELECT 1 FROM Version WHERE siteId = Job.siteId AND state = 'published' AND createdAt > Job.finishedAt)
UNION ALL
SELECT siteId, 'publish', '', v.createdAt, NULL, NULL, NULL, NULL, NULL
FROM Site JOIN Version v ON v.siteId = Site.id AND v.number = Site.liveVersion
UNION ALL
SELECT siteId, 'held', '', since, NULL, 'held',
  'A publication is held. ' || (SELECT group_concat(value ->> 'message', ' ') FROM json_each(holds)),
  'Look at what would change, then publish anyway or crawl again.', 'error'
FROM Hold
UNION ALL
SELECT siteId, 'approval', '', waitingSince, NULL, 'chosen', 'Changes are waiting for an editor to publish them.',
  'Look at the preview, then publish.', 'warning'
FROM Schedule WHERE waitingSince IS NOT NULL
UNION ALL
SELECT siteId, 'delivery', '', deliveredAt, deliveredVersion, NULL, NULL, NULL, NULL FROM Delivery WHERE deliveredAt IS NOT NULL
UNION ALL
SELECT siteId, 'live', '', verification ->> 'at', iif(verification ->> 'ownSitemap' IS NULL, verification ->> 'version', NULL),
  iif(verification ->> '$.ownSitemap.live' = 0
    OR EXISTS (SELECT 1 FROM json_each(verification, '$.files') WHERE value ->> 'state' <> 'live'), 'differs', NULL),
  'The last check did not find every file on the site as it was published.', 'Open Delivery to see which.', 'warning'
FROM Delivery WHERE verification IS NOT NULL
UNION ALL
SELECT siteId, 'engine', id, acceptedAt, NULL, NULL, NULL, NULL, NULL FROM Engine WHERE acceptedAt IS NOT NULL
UNION ALL
SELECT NULL, 'mail-server', '', unixepoch() * 1000, NULL, 'mail', value ->> 'message', value ->> 'remedy', 'error'
FROM Setting WHERE key = 'mail-problem' AND value <> 'null';

-- Every problem starts quiet, so an upgrade alerts nobody. The next check confirms it.
INSERT OR IGNORE INTO Status (siteId, subject, item, state, observedAt, since, version, problem)
SELECT siteId, subject, item, iif(cause IS NULL, 'good', 'bad'), at, at, iif(cause IS NULL, version, NULL),
  iif(cause IS NULL, NULL,
    json_object('cause', cause, 'message', message, 'remedy', remedy, 'level', level, 'quiet', json('true'), 'retryAt', 0))
FROM Evidence ORDER BY rowid;
DROP TABLE Evidence;

DELETE FROM Setting WHERE key = 'mail-problem';
ALTER TABLE "Alert" DROP COLUMN "clearedAt";
ALTER TABLE "Alert" DROP COLUMN "mailedAt";
ALTER TABLE "Alert" DROP COLUMN "postedAt";
ALTER TABLE "Delivery" DROP COLUMN "problem";
ALTER TABLE "Schedule" DROP COLUMN "waitingSince";
