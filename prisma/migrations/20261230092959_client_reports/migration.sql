-- CreateTable
CREATE TABLE "ReportRecipient" (
    "siteId" INTEGER NOT NULL,
    "address" TEXT NOT NULL,
    "addedAt" REAL NOT NULL,

    PRIMARY KEY ("siteId", "address"),
    CONSTRAINT "ReportRecipient_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReportMail" (
    "siteId" INTEGER NOT NULL,
    "month" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "at" REAL NOT NULL,

    PRIMARY KEY ("siteId", "month", "address"),
    CONSTRAINT "ReportMail_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReportLink" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "hash" TEXT NOT NULL,
    "secret" TEXT,
    "createdAt" REAL NOT NULL,
    CONSTRAINT "ReportLink_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "ReportLink_hash_key" ON "ReportLink"("hash");
