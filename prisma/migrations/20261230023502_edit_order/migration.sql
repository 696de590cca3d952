-- CreateTable
CREATE TABLE "Edit" (
    "siteId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "activityId" INTEGER NOT NULL,
    "subject" TEXT NOT NULL,

    PRIMARY KEY ("siteId", "path", "activityId", "subject"),
    CONSTRAINT "Edit_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- These entries do not say what their edit left, so their Undo could only overwrite whatever has been done since.
UPDATE "Activity" SET "undo" = NULL
WHERE "kind" = 'urls.rule' OR ("kind" LIKE 'site.setup%' AND "undo" ->> 'applied' IS NULL);
