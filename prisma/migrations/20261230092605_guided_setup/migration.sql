-- AlterTable
ALTER TABLE "Site" ADD COLUMN "setupStep" TEXT;
