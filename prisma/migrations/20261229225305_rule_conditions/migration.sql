-- AlterTable
ALTER TABLE "Content" ADD COLUMN "availability" TEXT;
ALTER TABLE "Content" ADD COLUMN "schemaTypes" TEXT;
ALTER TABLE "Content" ADD COLUMN "wordCount" INTEGER;

-- AlterTable
ALTER TABLE "Page" ADD COLUMN "clicks" INTEGER;

-- AlterTable
ALTER TABLE "Rule" ADD COLUMN "conditions" TEXT NOT NULL DEFAULT '{}';
