-- CreateTable
CREATE TABLE "WordPressPairing" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "codeHash" TEXT,
    "codeExpiresAt" REAL,
    "secret" TEXT,
    "keyId" TEXT,
    "pairedAt" REAL,
    "seenAt" REAL,
    CONSTRAINT "WordPressPairing_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "WordPressPairing_codeHash_key" ON "WordPressPairing"("codeHash");

-- CreateIndex
CREATE UNIQUE INDEX "WordPressPairing_keyId_key" ON "WordPressPairing"("keyId");
