-- CreateTable
CREATE TABLE "UrlCoverage" (
    "siteId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "pageId" INTEGER,
    "verdict" TEXT,
    "clicks" INTEGER NOT NULL DEFAULT 0,
    "impressions" INTEGER NOT NULL DEFAULT 0,
    "url" TEXT,
    "askedAt" REAL,
    "state" TEXT,
    "inspectedAt" REAL,
    "reason" TEXT,
    "crawledAt" REAL,
    "canonical" TEXT,
    "otherCanonical" BOOLEAN NOT NULL DEFAULT false,
    "answer" TEXT,
    "indexedAt" REAL,
    "droppedAt" REAL,

    PRIMARY KEY ("siteId", "path"),
    CONSTRAINT "UrlCoverage_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "StagedClicks" (
    "siteId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "clicks" INTEGER NOT NULL,
    "impressions" INTEGER NOT NULL,

    PRIMARY KEY ("siteId", "path"),
    CONSTRAINT "StagedClicks_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SiteCoverage" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "root" TEXT,
    "clicksAt" REAL,
    "clicksFrom" TEXT,
    "clicksTo" TEXT,
    "clicksDueAt" REAL NOT NULL DEFAULT 0,
    "inspectDueAt" REAL NOT NULL DEFAULT 0,
    CONSTRAINT "SiteCoverage_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CoverageDay" (
    "siteId" INTEGER NOT NULL,
    "day" TEXT NOT NULL,
    "listed" INTEGER NOT NULL,
    "indexed" INTEGER NOT NULL,
    "notIndexed" INTEGER NOT NULL,

    PRIMARY KEY ("siteId", "day"),
    CONSTRAINT "CoverageDay_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- Each page keeps its latest verdict. With no `askedAt`, it is soon inspected again.
INSERT INTO "UrlCoverage" ("siteId", "path", "pageId", "verdict", "state", "inspectedAt", "reason", "crawledAt", "canonical", "answer", "indexedAt")
SELECT p."siteId", p."path", p."id", p."verdict", iif(i."indexed", 'indexed', 'not-indexed'), i."at", i."status" ->> 'coverageState',
    nullif(unixepoch(i."status" ->> 'lastCrawlTime'), 0) * 1000, i."status" ->> 'googleCanonical', i."status", iif(i."indexed", i."at", NULL)
FROM (
    SELECT max("id"), "pageId", "at", "status", "status" ->> 'verdict' IN ('PASS', 'PARTIAL') AS "indexed" FROM "Inspection"
    WHERE "status" ->> 'verdict' IN ('PASS', 'PARTIAL', 'NEUTRAL', 'FAIL') GROUP BY "pageId"
) i JOIN "Page" p ON p."id" = i."pageId";

DROP INDEX "Inspection_pageId_idx";
ALTER TABLE "Inspection" DROP COLUMN "pageId";
ALTER TABLE "Inspection" DROP COLUMN "status";
ALTER TABLE "Inspection" ADD COLUMN "automatic" BOOLEAN NOT NULL DEFAULT false;
