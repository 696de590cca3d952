-- CreateTable
CREATE TABLE "DeliveredAs" (
    "siteId" INTEGER NOT NULL,
    "url" TEXT NOT NULL,

    PRIMARY KEY ("siteId", "url"),
    CONSTRAINT "DeliveredAs_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
