ALTER TABLE "ReplacedFile" ADD COLUMN "bytes" INTEGER NOT NULL DEFAULT 0;
UPDATE "ReplacedFile" SET "bytes" = length("body");
