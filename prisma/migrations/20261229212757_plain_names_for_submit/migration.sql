ALTER TABLE "Engine" RENAME COLUMN "rest" TO "backfill";
ALTER TABLE "Engine" RENAME COLUMN "trouble" TO "failure";
ALTER TABLE "Engine" RENAME COLUMN "askedBy" TO "requestedBy";
ALTER TABLE "AcceptedFile" RENAME COLUMN "mark" TO "fingerprint";

ALTER TABLE "Told" RENAME TO "SubmittedUrl";
DROP INDEX "Told_receiptId_idx";
CREATE INDEX "SubmittedUrl_receiptId_idx" ON "SubmittedUrl"("receiptId");

-- SQLite cannot change a default, so the state gets a new column.
ALTER TABLE "Outbox" RENAME COLUMN "mark" TO "fingerprint";
DROP INDEX "Outbox_engineId_state_role_idx";
ALTER TABLE "Outbox" RENAME COLUMN "state" TO "oldState";
ALTER TABLE "Outbox" ADD COLUMN "state" TEXT NOT NULL DEFAULT 'queued';
UPDATE "Outbox" SET "state" = "oldState" WHERE "oldState" <> 'owed';
ALTER TABLE "Outbox" DROP COLUMN "oldState";
CREATE INDEX "Outbox_engineId_state_role_idx" ON "Outbox"("engineId", "state", "role");
