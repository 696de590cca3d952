ALTER TABLE "VersionFile" ADD COLUMN "contentHash" TEXT NOT NULL DEFAULT '';

-- No earlier file has a stylesheet.
UPDATE "VersionFile" SET "contentHash" = "hash";
