-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'viewer',
    "timeZone" TEXT NOT NULL DEFAULT 'UTC',
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Invitation" (
    "userId" TEXT NOT NULL PRIMARY KEY,
    "tokenHash" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL,
    CONSTRAINT "Invitation_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Membership" (
    "userId" TEXT NOT NULL,
    "siteId" INTEGER NOT NULL,

    PRIMARY KEY ("userId", "siteId"),
    CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Membership_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Preference" (
    "userId" TEXT NOT NULL,
    "screen" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("userId", "screen"),
    CONSTRAINT "Preference_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SignInAttempt" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" REAL NOT NULL,
    "account" TEXT NOT NULL,
    "client" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Activity" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" REAL NOT NULL,
    "siteId" INTEGER,
    "actorId" TEXT,
    "actorName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "undo" TEXT,
    "undoneAt" REAL,
    CONSTRAINT "Activity_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Crawl" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'running',
    "phase" TEXT NOT NULL DEFAULT 'start',
    "request" TEXT,
    "progress" TEXT NOT NULL DEFAULT '{}',
    "complete" BOOLEAN NOT NULL DEFAULT false,
    "cutShortBy" TEXT,
    "reach" TEXT,
    "startedAt" REAL NOT NULL,
    "updatedAt" REAL NOT NULL,
    "finishedAt" REAL,
    "problem" TEXT,
    "notes" TEXT NOT NULL DEFAULT '[]',
    "found" INTEGER NOT NULL DEFAULT 0,
    "fetched" INTEGER NOT NULL DEFAULT 0,
    "listed" INTEGER NOT NULL DEFAULT 0,
    "errors" INTEGER NOT NULL DEFAULT 0,
    "rate" REAL NOT NULL DEFAULT 0,
    "added" INTEGER NOT NULL DEFAULT 0,
    "changed" INTEGER NOT NULL DEFAULT 0,
    "removed" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "Crawl_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Reader" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "spec" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Repeat" (
    "siteId" INTEGER NOT NULL,
    "hash" REAL NOT NULL,
    "until" REAL,

    PRIMARY KEY ("siteId", "hash"),
    CONSTRAINT "Repeat_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ChoiceUndo" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "activityId" INTEGER NOT NULL,
    "changes" BLOB NOT NULL,
    CONSTRAINT "ChoiceUndo_activityId_fkey" FOREIGN KEY ("activityId") REFERENCES "Activity" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UrlImport" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "createdAt" REAL NOT NULL,
    "purpose" TEXT NOT NULL,
    "preview" TEXT NOT NULL,
    "taken" BLOB NOT NULL,
    "refused" BLOB NOT NULL,
    "applied" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "UrlImport_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Schedule" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "countedFrom" REAL NOT NULL,
    "timetable" TEXT NOT NULL DEFAULT '',
    "missed" INTEGER NOT NULL DEFAULT 0,
    "newsCheckedAt" REAL,
    "waitingSince" REAL,
    "secrets" TEXT,
    CONSTRAINT "Schedule_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "topic" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "remedy" TEXT NOT NULL,
    "openedAt" REAL NOT NULL,
    "clearedAt" REAL,
    "mailedAt" REAL,
    "postedAt" REAL,
    CONSTRAINT "Alert_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ListedCount" (
    "siteId" INTEGER NOT NULL,
    "day" REAL NOT NULL,
    "count" INTEGER NOT NULL,

    PRIMARY KEY ("siteId", "day"),
    CONSTRAINT "ListedCount_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Delivery" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "method" TEXT NOT NULL,
    "secret" TEXT,
    "allowPrivate" BOOLEAN NOT NULL DEFAULT false,
    "hostKey" TEXT,
    "conflicts" TEXT NOT NULL DEFAULT '[]',
    "deliveredVersion" INTEGER,
    "deliveredAt" REAL,
    "problem" TEXT,
    "verification" TEXT,
    "verifiedVersion" INTEGER,
    CONSTRAINT "Delivery_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReplacedFile" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "body" BLOB NOT NULL,
    CONSTRAINT "ReplacedFile_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Delivery" ("siteId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Audit" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "stamp" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "took" REAL NOT NULL,
    "results" TEXT NOT NULL,
    CONSTRAINT "Audit_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Finding" (
    "siteId" INTEGER NOT NULL,
    "pageId" INTEGER NOT NULL,
    "topic" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "detail" TEXT NOT NULL,

    PRIMARY KEY ("siteId", "pageId", "topic"),
    CONSTRAINT "Finding_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Job" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'queued',
    "runAt" REAL NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "crashes" INTEGER NOT NULL DEFAULT 0,
    "leaseUntil" REAL,
    "problem" TEXT,
    "createdAt" REAL NOT NULL,
    "startedAt" REAL,
    "finishedAt" REAL,
    CONSTRAINT "Job_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Page" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "spelling" TEXT,
    "foundAt" REAL NOT NULL,
    "foundIn" INTEGER,
    "depth" INTEGER NOT NULL DEFAULT 0,
    "hops" INTEGER NOT NULL DEFAULT 0,
    "novel" BOOLEAN NOT NULL DEFAULT false,
    "checkedIn" INTEGER,
    "namedIn" INTEGER,
    "inSitemap" INTEGER,
    "urgent" BOOLEAN NOT NULL DEFAULT true,
    "fetchedAt" REAL,
    "status" INTEGER,
    "contentType" TEXT,
    "failure" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "trap" TEXT,
    "ownFile" BOOLEAN NOT NULL DEFAULT false,
    "etag" TEXT,
    "lastModified" TEXT,
    "readerId" INTEGER,
    "noindex" TEXT,
    "nofollow" TEXT,
    "unavailableAfter" REAL,
    "canonical" TEXT,
    "redirectTo" TEXT,
    "canonicalFault" TEXT,
    "hasAlternates" BOOLEAN NOT NULL DEFAULT false,
    "softNotFound" BOOLEAN NOT NULL DEFAULT false,
    "needsScript" BOOLEAN NOT NULL DEFAULT false,
    "contentHash" REAL,
    "layout" REAL,
    "statedModified" REAL,
    "statedPublished" REAL,
    "headerDate" REAL,
    "sitemapDate" REAL,
    "sourceDate" REAL,
    "sourceKind" TEXT,
    "unsettled" BOOLEAN NOT NULL DEFAULT false,
    "verdict" TEXT NOT NULL DEFAULT 'unchecked',
    "evidence" TEXT,
    "canonicalIgnored" TEXT,
    "title" TEXT NOT NULL DEFAULT '',
    "date" REAL,
    "dateSource" TEXT,
    "revision" REAL,
    "needsReview" BOOLEAN NOT NULL DEFAULT false,
    "measuredChangefreq" TEXT,
    "changefreq" TEXT,
    "priority" REAL,
    "linkCount" INTEGER NOT NULL DEFAULT 0,
    "orphanCrawls" INTEGER NOT NULL DEFAULT 0,
    "orphanSince" REAL,
    CONSTRAINT "Page_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Content" (
    "pageId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "seenTitle" TEXT NOT NULL,
    "description" TEXT,
    "excerpt" TEXT,
    "language" TEXT,
    "media" TEXT,
    "alternates" TEXT,
    "links" BLOB NOT NULL,
    "blocks" BLOB NOT NULL,
    "seenExcerpt" TEXT,
    "baseline" BLOB,
    "baselineAt" REAL,
    "published" TEXT,
    CONSTRAINT "Content_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PageText" (
    "pageId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "seen" BLOB NOT NULL,
    "baseline" BLOB,
    CONSTRAINT "PageText_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Backlinks" (
    "pageId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sources" BLOB NOT NULL,
    CONSTRAINT "Backlinks_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Change" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "pageId" INTEGER NOT NULL,
    "crawlId" INTEGER,
    "at" REAL NOT NULL,
    "kind" TEXT NOT NULL,
    "reason" TEXT,
    "dateBefore" REAL,
    "dateSourceBefore" TEXT,
    "revisionBefore" REAL,
    "dateAfter" REAL,
    "edits" TEXT,
    "dismissed" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Change_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Tally" (
    "siteId" INTEGER NOT NULL,
    "verdict" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    PRIMARY KEY ("siteId", "verdict"),
    CONSTRAINT "Tally_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Site" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "publicId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "homePath" TEXT NOT NULL,
    "firstHost" TEXT NOT NULL,
    "indexNowKey" TEXT NOT NULL,
    "allowPrivate" BOOLEAN NOT NULL DEFAULT false,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "sample" BOOLEAN NOT NULL DEFAULT false,
    "settings" TEXT NOT NULL DEFAULT '{}',
    "access" TEXT,
    "robotsTxt" TEXT NOT NULL DEFAULT '',
    "advertised" TEXT NOT NULL DEFAULT '{}',
    "linksStale" BOOLEAN NOT NULL DEFAULT false,
    "liveVersion" INTEGER,
    "publishingPaused" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Choice" (
    "siteId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "listing" TEXT,
    "approved" BOOLEAN NOT NULL DEFAULT false,
    "note" TEXT,
    "changefreq" TEXT,
    "priority" REAL,
    "ignoredSpots" TEXT,
    "media" TEXT,

    PRIMARY KEY ("siteId", "path"),
    CONSTRAINT "Choice_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "pattern" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "changefreq" TEXT,
    "priority" REAL,
    "note" TEXT,
    CONSTRAINT "Rule_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "account" TEXT,
    "secret" TEXT,
    "host" TEXT NOT NULL,
    "createdAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Engine" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "address" TEXT NOT NULL DEFAULT '',
    "secretAddress" TEXT,
    "allowPrivate" BOOLEAN NOT NULL DEFAULT false,
    "standIn" BOOLEAN NOT NULL DEFAULT false,
    "credentialId" INTEGER,
    "property" TEXT,
    "queuedVersion" INTEGER,
    "root" TEXT,
    "rest" TEXT,
    "acceptedAt" REAL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "trouble" TEXT,
    "retryAt" REAL,
    "notBefore" REAL,
    "pagesAfter" REAL,
    "askedBy" TEXT,
    "feedbackAt" REAL,
    "feedbackProblem" TEXT,
    "inspectAfter" REAL,
    CONSTRAINT "Engine_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Engine_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Outbox" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "engineId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "spelling" TEXT,
    "pageId" INTEGER,
    "change" TEXT NOT NULL,
    "version" INTEGER,
    "mark" TEXT,
    "state" TEXT NOT NULL DEFAULT 'owed',
    CONSTRAINT "Outbox_engineId_fkey" FOREIGN KEY ("engineId") REFERENCES "Engine" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AcceptedFile" (
    "engineId" INTEGER NOT NULL,
    "url" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "mark" TEXT NOT NULL,

    PRIMARY KEY ("engineId", "url"),
    CONSTRAINT "AcceptedFile_engineId_fkey" FOREIGN KEY ("engineId") REFERENCES "Engine" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Receipt" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "engineId" INTEGER,
    "kind" TEXT NOT NULL,
    "engineName" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "actorName" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "version" INTEGER,
    "result" TEXT NOT NULL,
    "status" INTEGER,
    "meaning" TEXT NOT NULL,
    "remedy" TEXT NOT NULL,
    "exchanges" TEXT NOT NULL,
    "urls" BLOB NOT NULL,
    CONSTRAINT "Receipt_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Receipt_engineId_fkey" FOREIGN KEY ("engineId") REFERENCES "Engine" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Told" (
    "pageId" INTEGER NOT NULL,
    "receiptId" INTEGER NOT NULL,
    "change" TEXT NOT NULL,
    "version" INTEGER,

    PRIMARY KEY ("pageId", "receiptId"),
    CONSTRAINT "Told_receiptId_fkey" FOREIGN KEY ("receiptId") REFERENCES "Receipt" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Feedback" (
    "engineId" INTEGER NOT NULL,
    "url" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "submittedAt" REAL,
    "downloadedAt" REAL,
    "urls" INTEGER,
    "errors" INTEGER,
    "warnings" INTEGER,

    PRIMARY KEY ("engineId", "url"),
    CONSTRAINT "Feedback_engineId_fkey" FOREIGN KEY ("engineId") REFERENCES "Engine" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Inspection" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "property" TEXT NOT NULL,
    "pageId" INTEGER NOT NULL,
    "at" REAL NOT NULL,
    "status" TEXT
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "usedAt" REAL,
    CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Version" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'building',
    "cause" TEXT NOT NULL DEFAULT 'publish',
    "restoredFrom" INTEGER,
    "createdAt" REAL NOT NULL,
    "actorName" TEXT NOT NULL DEFAULT '',
    "count" INTEGER NOT NULL DEFAULT 0,
    "difference" TEXT NOT NULL DEFAULT '{}',
    "holds" TEXT NOT NULL DEFAULT '[]',
    "layout" TEXT NOT NULL,
    "touchedUpTo" INTEGER NOT NULL,
    "complete" BOOLEAN NOT NULL,
    "freshIn" INTEGER,
    "newsUntil" REAL,
    CONSTRAINT "Version_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "VersionFile" (
    "versionId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    "changedAt" REAL NOT NULL,
    "series" TEXT NOT NULL,
    "part" INTEGER NOT NULL,
    "used" INTEGER NOT NULL,
    "members" TEXT,

    PRIMARY KEY ("versionId", "name"),
    CONSTRAINT "VersionFile_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Entry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "pageId" INTEGER NOT NULL,
    "fromVersion" INTEGER NOT NULL,
    "toVersion" INTEGER,
    "reason" TEXT,
    "changedIn" INTEGER,
    "path" TEXT NOT NULL,
    "spelling" TEXT,
    "title" TEXT NOT NULL,
    "date" REAL,
    "revision" REAL,
    "changefreq" TEXT,
    "priority" REAL,
    "language" TEXT,
    "alternates" TEXT,
    "images" TEXT,
    "videos" TEXT,
    "news" TEXT,
    CONSTRAINT "Entry_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Touch" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "pageId" INTEGER NOT NULL,
    "verdictBefore" TEXT,
    "wide" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Touch_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Hold" (
    "siteId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "since" REAL NOT NULL,
    "holds" TEXT NOT NULL,
    "difference" TEXT NOT NULL,
    CONSTRAINT "Hold_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Omission" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "siteId" INTEGER NOT NULL,
    "pageId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    CONSTRAINT "Omission_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE INDEX "Membership_siteId_idx" ON "Membership"("siteId");

-- CreateIndex
CREATE INDEX "SignInAttempt_at_idx" ON "SignInAttempt"("at");

-- CreateIndex
CREATE INDEX "Activity_siteId_id_idx" ON "Activity"("siteId", "id");

-- CreateIndex
CREATE INDEX "Activity_at_idx" ON "Activity"("at");

-- CreateIndex
CREATE INDEX "Crawl_siteId_id_idx" ON "Crawl"("siteId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Reader_spec_key" ON "Reader"("spec");

-- CreateIndex
CREATE INDEX "ChoiceUndo_activityId_idx" ON "ChoiceUndo"("activityId");

-- CreateIndex
CREATE INDEX "UrlImport_siteId_idx" ON "UrlImport"("siteId");

-- CreateIndex
CREATE UNIQUE INDEX "Alert_siteId_topic_key" ON "Alert"("siteId", "topic");

-- CreateIndex
CREATE INDEX "ReplacedFile_siteId_idx" ON "ReplacedFile"("siteId");

-- CreateIndex
CREATE INDEX "Finding_siteId_topic_reason_pageId_idx" ON "Finding"("siteId", "topic", "reason", "pageId");

-- CreateIndex
CREATE INDEX "Job_state_runAt_idx" ON "Job"("state", "runAt");

-- CreateIndex
CREATE INDEX "Job_siteId_kind_state_idx" ON "Job"("siteId", "kind", "state");

-- CreateIndex
CREATE INDEX "Page_siteId_idx" ON "Page"("siteId");

-- CreateIndex
CREATE INDEX "Page_siteId_verdict_idx" ON "Page"("siteId", "verdict");

-- CreateIndex
CREATE INDEX "Page_siteId_contentHash_idx" ON "Page"("siteId", "contentHash");

-- CreateIndex
CREATE UNIQUE INDEX "Page_siteId_path_key" ON "Page"("siteId", "path");

-- CreateIndex
CREATE INDEX "Change_pageId_idx" ON "Change"("pageId");

-- CreateIndex
CREATE INDEX "Change_crawlId_kind_idx" ON "Change"("crawlId", "kind");

-- CreateIndex
CREATE UNIQUE INDEX "Site_publicId_key" ON "Site"("publicId");

-- CreateIndex
CREATE UNIQUE INDEX "Site_url_key" ON "Site"("url");

-- CreateIndex
CREATE INDEX "Rule_siteId_position_idx" ON "Rule"("siteId", "position");

-- CreateIndex
CREATE INDEX "Engine_siteId_idx" ON "Engine"("siteId");

-- CreateIndex
CREATE INDEX "Outbox_engineId_state_role_idx" ON "Outbox"("engineId", "state", "role");

-- CreateIndex
CREATE UNIQUE INDEX "Outbox_engineId_target_key" ON "Outbox"("engineId", "target");

-- CreateIndex
CREATE INDEX "Receipt_siteId_id_idx" ON "Receipt"("siteId", "id");

-- CreateIndex
CREATE INDEX "Receipt_engineId_id_idx" ON "Receipt"("engineId", "id");

-- CreateIndex
CREATE INDEX "Receipt_at_idx" ON "Receipt"("at");

-- CreateIndex
CREATE INDEX "Told_receiptId_idx" ON "Told"("receiptId");

-- CreateIndex
CREATE INDEX "Inspection_property_at_idx" ON "Inspection"("property", "at");

-- CreateIndex
CREATE INDEX "Inspection_pageId_idx" ON "Inspection"("pageId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Version_siteId_number_key" ON "Version"("siteId", "number");

-- CreateIndex
CREATE INDEX "Entry_pageId_idx" ON "Entry"("pageId");

-- CreateIndex
CREATE INDEX "Entry_siteId_fromVersion_idx" ON "Entry"("siteId", "fromVersion");

-- CreateIndex
CREATE INDEX "Entry_siteId_toVersion_idx" ON "Entry"("siteId", "toVersion");

-- CreateIndex
CREATE INDEX "Touch_siteId_idx" ON "Touch"("siteId");

-- CreateIndex
CREATE INDEX "Omission_pageId_idx" ON "Omission"("pageId");

-- CreateIndex
CREATE INDEX "Omission_siteId_kind_reason_idx" ON "Omission"("siteId", "kind", "reason");
