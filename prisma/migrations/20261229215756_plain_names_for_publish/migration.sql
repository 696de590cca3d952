ALTER TABLE "Touch" RENAME TO "DirtyPage";
ALTER TABLE "DirtyPage" RENAME COLUMN "wide" TO "affectsAlternates";
DROP INDEX "Touch_siteId_idx";
CREATE INDEX "DirtyPage_siteId_idx" ON "DirtyPage"("siteId");

ALTER TABLE "Version" RENAME COLUMN "touchedUpTo" TO "lastDirtyId";
ALTER TABLE "Version" RENAME COLUMN "freshIn" TO "pagesChangedIn";
