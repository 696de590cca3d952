/** What holds for every error of a kind. The code that raises one supplies any words that are missing here. */
export interface KindProperties {
  /** The same attempt may succeed later, so the worker and the crawler try again. */
  retry?: true;
  /** The HTTP status code. The default is 400. */
  status?: 400 | 401 | 403 | 404 | 500;
  /** The command line's exit code. The default is 1. */
  exitCode?: 1 | 2;
  message?: string;
  remedy?: string;
}

/** Every kind of error. The keys are stored, and reach scripts through the API and `--json`: never rename one. */
export const ERROR_KINDS = {
  // The server and its data folder
  unexpected: {
    status: 500,
    retry: true,
    message: "Something went wrong inside Mapwright.",
    remedy: "Try again. If it happens again, the server's log has the details.",
  },
  "disk-full": {
    status: 500,
    message: "The disk is full.",
    remedy: "Free some space on the server, then try again. The published files are as they were.",
  },
  unwritable: {
    status: 500,
    message: "Mapwright may not write to a folder that it needs.",
    remedy: "Give the account that runs Mapwright write access to it, then try again.",
  },
  "database-busy": { status: 500, retry: true, message: "The database is busy.", remedy: "Try again in a moment." },
  "newer-database": {},
  "damaged-database": {
    status: 500,
    message: "The database, mapwright.db in the data folder, is damaged.",
    remedy: "Stop Mapwright and run `mapwright check`, which names the backup to restore.",
  },
  "bad-secret-key": { status: 500 },
  "bad-data-folder": {},
  "data-exposed": {},
  "unreadable-secret": {
    message: "A stored password or key cannot be read with this data folder's secret.key.",
    remedy: "Put back the secret.key that came with the database, or enter the password or key again.",
  },
  "cannot-listen": {},
  "start-failed": {},
  "no-data": {},
  "in-use": {},
  "bad-backup": {},
  "bad-backup-target": {},
  "unreadable-backup": {},

  // Requests and commands
  usage: { exitCode: 2 },
  "ambiguous-site": {},
  "invalid-input": {},
  unreachable: {},
  "invalid-json": { message: "The body is not JSON.", remedy: "Send one JSON object, or nothing." },
  "body-too-large": {},
  "folder-needed": {},
  "edit-conflict": {},
  "already-undone": { message: "That has been undone already.", remedy: "" },

  // Accounts
  "signed-out": {
    status: 401,
    message: "You are no longer signed in.",
    remedy: "Sign in again in another tab, then try once more: what you typed here is kept.",
  },
  "not-allowed": { status: 403, message: "Your role does not allow that.", remedy: "Ask an administrator." },
  "wrong-password": {
    message: "The e-mail address or password is wrong.",
    remedy: "Try again, or choose “Lost your password?”.",
  },
  "weak-password": {},
  "too-many-attempts": {},
  "wrong-token": {
    message: "That is not the set-up token.",
    remedy: "Open the link that Mapwright printed when it started.",
  },
  "already-set-up": { message: "Mapwright has an administrator already.", remedy: "Sign in." },
  "address-taken": {},
  "last-administrator": {
    message: "That would leave no administrator.",
    remedy: "Make somebody else an administrator first, and let them choose a password.",
  },
  "own-account": {
    message: "You cannot remove your own account.",
    remedy: "Leave yourself out, or ask another administrator.",
  },
  "spent-link": {},
  "wrong-code": {
    message: "That code is wrong.",
    remedy: "Enter the one that your app shows now. If none works, check the time on your phone and on the server.",
  },
  "two-factor-required": {
    status: 403,
    message: "Two-factor sign-in is required here, and you have not set it up.",
    remedy: "Open Mapwright in another tab to set it up, then try once more: what you typed here is kept.",
  },
  "two-factor-setup-outdated": {
    message: "This set-up has expired, or another has been finished since.",
    remedy: "Reload the screen, and start again.",
  },
  "two-factor-off": { message: "Two-factor sign-in is off.", remedy: "Nothing was changed." },
  "own-two-factor-first": {
    message: "You do not use two-factor sign-in yourself yet.",
    remedy: "Set it up under Profile, then require it.",
  },

  // Missing records
  "no-such-account": { status: 404, message: "That account is no longer here.", remedy: "Reload the screen." },
  "no-such-address": { status: 404, message: "There is nothing here.", remedy: "Check the URL." },
  "no-such-change": { status: 404 },
  "no-such-crawl": { status: 404 },
  "no-such-engine": { status: 404, message: "That engine is no longer here.", remedy: "Reload the screen." },
  "no-such-file": { status: 404 },
  "no-such-import": { status: 404 },
  "no-such-job": { status: 404, message: "This site has no such job.", remedy: "Jobs are kept for a week." },
  "no-such-migration-check": {
    status: 404,
    message: "This site has no such migration check.",
    remedy: "Start a new one.",
  },
  "no-such-page": { status: 404, message: "That URL is no longer here.", remedy: "Pick one from the list." },
  "no-such-incident": {
    status: 404,
    message: "This site has no such incident.",
    remedy: "Incidents are kept for 180 days after they end.",
  },
  "incident-closed": { message: "This incident is no longer open.", remedy: "Reload the screen." },
  "incident-grew": {
    message: "More pages have joined this incident since it was shown.",
    remedy: "Reload the screen, and look at them first.",
  },
  "no-such-receipt": {
    status: 404,
    message: "This site has no such submission.",
    remedy: "The submission log goes back 180 days.",
  },
  "no-such-rule": { status: 404 },
  "no-such-site": { status: 404, message: "That site is no longer here.", remedy: "Pick one from the list." },
  "no-such-site-list": { status: 404, message: "That list of sites is no longer here.", remedy: "Paste it again." },
  "no-such-token": { status: 404, message: "That token is no longer here.", remedy: "Reload the screen." },
  "no-such-undo": { status: 404, message: "That cannot be undone.", remedy: "Change it back by hand." },
  "no-such-user": { status: 404, message: "That user is no longer here.", remedy: "Pick one from the list." },
  "no-such-version": { status: 404 },

  // The network
  dns: { retry: true },
  refused: { retry: true },
  "no-route": { retry: true },
  reset: { retry: true },
  "malformed-response": { retry: true },
  timeout: { retry: true },
  "connection-failed": { retry: true },
  "proxy-refused": {},
  "proxy-failed": { retry: true },
  "bad-certificate": {},
  "certificate-expired": {},
  "private-address": {},
  "forbidden-address": {},
  "too-many-redirects": {},

  // Jobs and the pipeline
  locked: {
    retry: true,
    message: "Another part of Mapwright is doing the same work.",
    remedy: "Try again when it has finished.",
  },
  "unknown-job": {
    message: "This version of Mapwright does not know that kind of work.",
    remedy: "Start it again from the dashboard.",
  },
  "unreadable-job": { message: "This work was queued by another version of Mapwright.", remedy: "Start it again." },
  "worker-crashes": {},
  "must-wait": { message: "It awaits an editor.", remedy: "" },
  paused: {},
  "crawl-paused": { message: "The crawl was paused.", remedy: "Run this again to resume it." },
  "crawl-stopped": {},
  "no-crawl": { message: "The crawl has already ended.", remedy: "" },
  "site-paused": {},
  "paused-after-restore": {
    message: "Mapwright is paused, because it was restored from a backup.",
    remedy: "An administrator can review the backup in the dashboard, and resume.",
  },

  // Crawling
  "server-error": { retry: true },
  challenge: {},
  "blank-page": {},
  "locked-out": {},
  "login-wall": {},
  "home-page": {},
  "home-redirect": {},
  "no-preview": {},
  "url-limit": {},
  "not-a-source": {},
  "source-too-large": {},
  "broken-gzip": { message: "It is a gzip file that is damaged or cut short.", remedy: "Have the file made again." },
  "broken-xml": {},
  "xml-dtd": {
    message: "It declares a DTD or entities, which Mapwright does not read.",
    remedy: "Remove the DOCTYPE from the file: sitemaps and feeds need none.",
  },
  "no-chromium": {},
  "render-timeout": { retry: true },
  "render-crash": { retry: true },
  "no-workers": {
    retry: true,
    message: "No worker has taken a page for a minute.",
    remedy: "Check that Redis is up, and that `mapwright worker` runs on at least one machine.",
  },
  "worker-failed": { retry: true },
  "bad-redis-url": {
    message: "MAPWRIGHT_REDIS_URL does not name a Redis server.",
    remedy: "Set it to a URL such as redis://:password@host:6379.",
  },
  "redis-refused": {},
  "queue-key": {},

  // A site's settings, rules and URLs
  "bad-address": {},
  "bad-cron": {},
  "bad-date": {},
  "bad-header": {},
  "bad-tag": {},
  "bad-host": {},
  "bad-quiet-hours": {},
  "bad-recipient": {},
  "bad-rule": {},
  "bad-selector": {},
  "bad-setup-file": {},
  "bad-source": {},
  "bad-type": {},
  "bad-user": {},
  "cannot-move": {},
  "no-patterns": {},
  "not-a-page": {},
  "not-read": {},
  "too-many-urls": {},
  "unreadable-list": {},
  "bad-redirect": {},
  "migration-check-running": {
    message: "A migration check of this site is running.",
    remedy: "Wait for it, or stop it.",
  },
  "not-unicode": {},
  "preview-outdated": {
    message: "The site has changed since that preview, so nothing was done.",
    remedy: "Check the new preview, then try again.",
  },

  // Publishing
  "no-sitemap": {},
  "name-taken": {},
  "file-lost": {},
  "pages-deleted": { retry: true },
  "not-published": { message: "Nothing is published yet.", remedy: "Publish the site first." },

  // Delivery
  "foreign-file": {},
  "in-the-way": {},
  "host-key-changed": {},
  "no-secret": {},
  "nothing-to-test": { message: "This delivery connects to nothing.", remedy: "Use “Check Now”." },
  "wordpress-address": { remedy: "Use the code of the site that has this URL, or move the site in Mapwright." },
  "wordpress-clock": {
    message: "The site's clock is more than an hour from Mapwright's.",
    remedy: "Correct the clock that is wrong.",
  },
  "wordpress-code": {
    status: 401,
    message: "That pairing code is wrong, used or too old.",
    remedy: "Get a new one in Mapwright.",
  },
  "wordpress-no-plugin": {},
  "wordpress-not-paired": {
    message: "No WordPress plugin is paired with this site.",
    remedy: "Get a pairing code on the site's Delivery screen.",
  },
  "wordpress-order": {
    message: "That report is no newer than the last one from the site.",
    remedy: "If this goes on, check the site's clock.",
  },
  "wordpress-signature": {
    status: 401,
    message: "The message's signature is wrong.",
    remedy: "Check that no proxy alters requests to Mapwright.",
  },
  "wordpress-unpaired": { status: 401, message: "This pairing has ended.", remedy: "Pair the site with a new code." },
  "target-busy": { retry: true },
  "target-clock": {},
  "target-login": {},
  "target-no-tls": {},
  "target-path": {},
  "target-permission": {},
  "target-refused": {},
  "target-region": {},
  "target-timeout": { retry: true },

  // Search engines
  "engine-answer": {},
  "engine-unavailable": {},
  "bad-engine-address": {},
  "bad-property": {},
  "bad-secret": {},
  "cannot-test": {},
  "no-account": {},
  "no-key": {},
  "not-in-account": {},
  "private-site": {},
  "no-engine-for-pages": {
    message: "No engine that takes single URLs is turned on for this site.",
    remedy: "Turn on IndexNow, Bing Webmaster or Yandex Webmaster under Submit to Engines.",
  },
  "nothing-to-submit": {
    message: "Nothing was sent: a URL that is excluded or not published is never submitted.",
    remedy: "Include it and publish, then try again.",
  },
  "no-search-console": {
    message: "Search Console is not on for this site.",
    remedy: "Set it up under Submit to Engines.",
  },
  "inspection-failed": {},
  "inspection-quota": {},

  // Alerts
  "alert-refused": {},
  "no-channel": {
    message: "Alerts for this site have nowhere to go.",
    remedy: "Save some recipients (which needs a mail server) or a webhook first.",
  },
  "no-mail": {
    message: "No mail server is set up.",
    remedy: "An administrator can set one up under Settings, E-mail.",
  },
  mail: {},
  "mail-password": {},
  "mail-interrupted": {},

  // Client reports
  "bad-logo": {},
  "no-report-recipients": { message: "The report has no such recipients.", remedy: "Save some first." },
  "no-such-month": { status: 404, message: "There is no history of that month.", remedy: "Pick one from the list." },

  // The sample site
  "sample-full": {},
  "sample-going": { message: "The old sample site is still being deleted.", remedy: "Try again in a moment." },
  "sample-port": { retry: true },
} satisfies Record<string, KindProperties>;

export type ErrorKind = keyof typeof ERROR_KINDS;
