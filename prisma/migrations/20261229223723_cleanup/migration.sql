ALTER TABLE "Content" ADD COLUMN "traits" TEXT;

CREATE TABLE "CleanupFinding" (
    "pageId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "base" TEXT,
    "sure" BOOLEAN NOT NULL,
    "groupKey" TEXT NOT NULL,
    "skeleton" REAL,
    CONSTRAINT "CleanupFinding_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CleanupFinding_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "LearnedParameter" (
    "siteId" INTEGER NOT NULL,
    "section" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT,
    "urls" INTEGER NOT NULL,
    "example" TEXT NOT NULL,
    "exampleBase" TEXT,

    PRIMARY KEY ("siteId", "section", "name"),
    CONSTRAINT "LearnedParameter_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX "CleanupFinding_siteId_groupKey_idx" ON "CleanupFinding"("siteId", "groupKey");

ALTER TABLE "Site" ADD COLUMN "echoesAddresses" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Page" ADD COLUMN "linkedAs" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Page" ADD COLUMN "isHub" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Page" ADD COLUMN "skeleton" REAL;

-- Which pages led to others was not recorded, so those that may be categories or archives are taken to have.
UPDATE "Page" SET "isHub" = true WHERE "verdict" IN ('noindex', 'not-canonical') AND "nofollow" IS NULL AND instr("path", '?') = 0;
