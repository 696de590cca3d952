-- AlterTable
ALTER TABLE "Activity" ADD COLUMN "changes" TEXT;
ALTER TABLE "Activity" ADD COLUMN "deletedSite" TEXT;
ALTER TABLE "Activity" ADD COLUMN "tokenName" TEXT;
