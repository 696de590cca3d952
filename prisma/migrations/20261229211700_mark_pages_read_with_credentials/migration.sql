-- Until now a site's password and headers went with every request, so every page of such a site was read with them.
INSERT OR IGNORE INTO "Reader" ("spec")
SELECT json_set("spec", '$.credentials', 'all') FROM "Reader" WHERE "id" IN (
    SELECT "readerId" FROM "Page" WHERE "siteId" IN (SELECT "id" FROM "Site" WHERE "access" IS NOT NULL)
);

UPDATE "Page" SET "readerId" = (
    SELECT "marked"."id" FROM "Reader" "plain"
    JOIN "Reader" "marked" ON "marked"."spec" = json_set("plain"."spec", '$.credentials', 'all')
    WHERE "plain"."id" = "Page"."readerId"
)
WHERE "siteId" IN (SELECT "id" FROM "Site" WHERE "access" IS NOT NULL) AND "readerId" IS NOT NULL;
