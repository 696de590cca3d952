-- AlterTable
ALTER TABLE "Page" ADD COLUMN "firstPath" TEXT;
