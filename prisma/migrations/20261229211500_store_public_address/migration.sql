-- MAPWRIGHT_PUBLIC_URL used to hold for one start only. Store the address that is in use, so that a start without the
-- variable changes no published file.

-- The variable, as the last start saw it. It took precedence over the setting.
INSERT OR REPLACE INTO "Setting" ("key", "value")
SELECT 'public-address', json_quote(rtrim("value" ->> 'publicUrl', '/')) FROM "Setting"
WHERE "key" = 'last-server' AND "value" ->> 'publicUrl' <> '';

-- Otherwise the address under which a live version is served, unless that is only where the server listened.
INSERT OR REPLACE INTO "Setting" ("key", "value")
SELECT 'public-address', json_quote("address") FROM (
  SELECT substr("base", 1, instr("base", "folder") - 1) AS "address", "createdAt" FROM (
    SELECT v."layout" ->> '$.addressing.base' AS "base", '/s/' || s."publicId" || '/' AS "folder", v."createdAt"
    FROM "Site" s JOIN "Version" v ON v."siteId" = s."id" AND v."number" = s."liveVersion"
  ) WHERE instr("base", "folder") > 0
)
WHERE NOT EXISTS (SELECT 1 FROM "Setting" WHERE "key" = 'public-address' AND "value" <> '""')
  AND "address" IS NOT (SELECT "value" ->> 'listenUrl' FROM "Setting" WHERE "key" = 'last-server')
  AND NOT ("address" GLOB 'http://127.*' OR "address" GLOB 'http://localhost:*' OR "address" GLOB 'http://[[]::1]*')
ORDER BY "createdAt" DESC LIMIT 1;
