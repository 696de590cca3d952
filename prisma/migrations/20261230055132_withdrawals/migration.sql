-- CreateTable
CREATE TABLE "Withdrawal" (
    "siteId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "state" TEXT NOT NULL,
    "closedIn" INTEGER,

    PRIMARY KEY ("siteId", "path"),
    CONSTRAINT "Withdrawal_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
