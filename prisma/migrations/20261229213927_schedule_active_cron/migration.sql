ALTER TABLE "Schedule" RENAME COLUMN "timetable" TO "activeCron";
