CREATE TABLE "TwoFactor" (
    "userId" TEXT NOT NULL PRIMARY KEY,
    "secret" TEXT NOT NULL,
    "lastCodeAt" REAL NOT NULL,
    "recoveryHashes" TEXT NOT NULL,
    CONSTRAINT "TwoFactor_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- A user can now have several links, so the primary key changes, which ALTER TABLE cannot do.
CREATE TABLE "new_Invitation" (
    "tokenHash" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL,
    "requested" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Invitation_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Invitation" ("expiresAt", "tokenHash", "userId") SELECT "expiresAt", "tokenHash", "userId" FROM "Invitation";
DROP TABLE "Invitation";
ALTER TABLE "new_Invitation" RENAME TO "Invitation";

ALTER TABLE "SignInAttempt" ADD COLUMN "kind" TEXT NOT NULL DEFAULT 'password';
