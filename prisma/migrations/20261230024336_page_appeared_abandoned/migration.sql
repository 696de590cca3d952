ALTER TABLE "Page" ADD COLUMN "appeared" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Page" ADD COLUMN "abandoned" BOOLEAN NOT NULL DEFAULT false;

-- A crawl's changes now leave out those that were dismissed, and include pages that changed back.
UPDATE "Crawl" SET "changed" = max(0, "changed"
  - (SELECT count(*) FROM "Change" WHERE "crawlId" = "Crawl"."id" AND "kind" = 'changed' AND "dismissed")
  + (SELECT count(*) FROM "Change" WHERE "crawlId" = "Crawl"."id" AND "kind" = 'reverted'));

-- These don't say what they rest on. Their findings stand until the worker has run them again.
UPDATE "Audit" SET "stamp" = '', "results" = json_set("results", '$.coverage',
  json_object('crawlId', 0, 'at', "at", 'checked', 0, 'failing', 0, 'gap', 'The checks have not been run since the upgrade.'));
