-- CreateTable
CREATE TABLE "ChangeLog" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "pageId" INTEGER NOT NULL,
    "crawlId" INTEGER,
    "changeId" INTEGER,
    "at" REAL NOT NULL,
    "path" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "reason" TEXT,
    "date" REAL,
    "dismissed" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "ChangeLog_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "MigrationCheck" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "samePath" BOOLEAN NOT NULL DEFAULT false,
    "intake" TEXT,
    "createdAt" REAL NOT NULL,
    "finishedAt" REAL,
    "problem" TEXT,
    CONSTRAINT "MigrationCheck_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "OldUrl" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "checkId" INTEGER NOT NULL,
    "url" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "pageId" INTEGER,
    "outcome" TEXT,
    "steps" TEXT,
    "detail" TEXT,
    "checkedAt" REAL,
    "suggestion" TEXT,
    "suggestedFor" TEXT,
    "target" TEXT,
    "rejected" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "OldUrl_checkId_fkey" FOREIGN KEY ("checkId") REFERENCES "MigrationCheck" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "ChangeLog_siteId_at_kind_idx" ON "ChangeLog"("siteId", "at", "kind");

-- CreateIndex
CREATE INDEX "ChangeLog_crawlId_kind_idx" ON "ChangeLog"("crawlId", "kind");

-- CreateIndex
CREATE INDEX "MigrationCheck_siteId_idx" ON "MigrationCheck"("siteId");

-- CreateIndex
CREATE INDEX "OldUrl_checkId_idx" ON "OldUrl"("checkId");

-- CreateIndex
CREATE INDEX "OldUrl_checkId_outcome_idx" ON "OldUrl"("checkId", "outcome");

-- CreateIndex
CREATE UNIQUE INDEX "OldUrl_checkId_url_key" ON "OldUrl"("checkId", "url");

-- The log starts with what the pages' own histories still hold.
INSERT INTO "ChangeLog" ("siteId", "pageId", "crawlId", "changeId", "at", "path", "title", "kind", "reason", "date", "dismissed")
SELECT p."siteId", p."id", c."crawlId", c."id", c."at", p."path", p."title", c."kind", c."reason",
  iif(c."dismissed", c."dateBefore", c."dateAfter"), c."dismissed"
FROM "Change" c JOIN "Page" p ON p."id" = c."pageId" WHERE c."crawlId" IS NOT NULL ORDER BY c."id";
