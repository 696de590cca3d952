-- CreateTable
CREATE TABLE "Incident" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "cause" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'pending',
    "affected" INTEGER NOT NULL DEFAULT 0,
    "total" INTEGER NOT NULL DEFAULT 0,
    "since" REAL NOT NULL,
    "openedAt" REAL,
    "endedAt" REAL,
    "markedBy" TEXT,
    "detail" TEXT,
    CONSTRAINT "Incident_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "IncidentPage" (
    "incidentId" INTEGER NOT NULL,
    "pageId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "since" REAL NOT NULL,
    "observedAt" REAL NOT NULL,
    "repaired" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("incidentId", "pageId"),
    CONSTRAINT "IncidentPage_incidentId_fkey" FOREIGN KEY ("incidentId") REFERENCES "Incident" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DelistedPage" (
    "pageId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    CONSTRAINT "DelistedPage_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SiteMonitor" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "checkedAt" REAL,
    "suspectAt" REAL,
    "suspects" TEXT NOT NULL DEFAULT '{}',
    "mostLinked" TEXT,
    "certificate" TEXT,
    CONSTRAINT "SiteMonitor_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RobotsVersion" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "seenAt" REAL NOT NULL,
    "lastSeenAt" REAL NOT NULL,
    "confirmed" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "RobotsVersion_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RobotsBlock" (
    "versionId" INTEGER NOT NULL,
    "pageId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "line" TEXT NOT NULL,

    PRIMARY KEY ("versionId", "pageId"),
    CONSTRAINT "RobotsBlock_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "RobotsVersion" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Incident_siteId_state_idx" ON "Incident"("siteId", "state");

-- CreateIndex
CREATE INDEX "IncidentPage_pageId_idx" ON "IncidentPage"("pageId");

-- CreateIndex
CREATE INDEX "RobotsVersion_siteId_id_idx" ON "RobotsVersion"("siteId", "id");

-- The robots.txt that each site's last crawl read is its first version, so that only later changes count.
INSERT INTO "RobotsVersion" ("siteId", "text", "seenAt", "lastSeenAt", "confirmed")
SELECT s."id", s."robotsTxt", max(c."startedAt"), max(c."startedAt"), true
FROM "Site" s JOIN "Crawl" c ON c."siteId" = s."id" AND c."state" = 'finished' GROUP BY s."id";
