ALTER TABLE "Reader" RENAME TO "ReadProfile";
DROP INDEX "Reader_spec_key";
CREATE UNIQUE INDEX "ReadProfile_spec_key" ON "ReadProfile"("spec");
ALTER TABLE "Page" RENAME COLUMN "readerId" TO "readProfileId";
ALTER TABLE "Repeat" RENAME TO "RepeatedBlock";
