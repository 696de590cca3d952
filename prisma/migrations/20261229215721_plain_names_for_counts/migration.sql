ALTER TABLE "Tally" RENAME TO "VerdictCount";

-- Only a large site has this table. After any migration the worker builds it again, now as FolderCount.
DROP TABLE IF EXISTS "FolderTally";
