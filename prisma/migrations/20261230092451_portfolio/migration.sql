-- CreateTable
CREATE TABLE "SiteTag" (
    "siteId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,

    PRIMARY KEY ("siteId", "name"),
    CONSTRAINT "SiteTag_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SiteImport" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "createdAt" REAL NOT NULL,
    "tags" TEXT NOT NULL,
    "lines" TEXT NOT NULL
);
