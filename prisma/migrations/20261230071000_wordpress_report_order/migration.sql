-- AlterTable
ALTER TABLE "WordPressPairing" ADD COLUMN "reportedAt" REAL;
