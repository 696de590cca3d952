import { randomBytes } from "node:crypto";
import type { Actor } from "../activity/record";
import { hashBytes } from "../files/store";
import { isPausedAfterRestore } from "../settings/restore-pause";
import { seal, unseal } from "../settings/secrets";
import { findSite, type Site } from "../sites/site";
import { insertActivity } from "../store/activity";
import { deleteLink, linkByHash, linkOfSite, saveLink } from "../store/reports/links";
import { isSiteGone } from "../store/site-deletion";
import { write } from "../store/transaction";

/** The path of the site's read-only link, if it has one. It outlasts a user's account, so it is only for editors. */
export function reportLinkPath(siteId: number): string | undefined {
  const link = linkOfSite(siteId);
  return link && `/r/${unseal(link.secret)}`;
}

/** A site has one link. If there is one already it stays, since a client may have it. */
export function createReportLink(siteId: number, actor: Actor): Promise<void> {
  return write(() => {
    if (linkOfSite(siteId)) return;
    const token = randomBytes(32).toString("base64url");
    saveLink({ siteId, hash: hashBytes(token), secret: seal(token), createdAt: Date.now() });
    insertActivity({ siteId, actor, kind: "report", summary: "Made a read-only link to the client report." });
  });
}

export function revokeReportLink(siteId: number, actor: Actor): Promise<void> {
  return write(() => {
    if (!deleteLink(siteId)) return;
    insertActivity({ siteId, actor, kind: "report", summary: "Revoked the read-only link to the client report." });
  });
}

/** A restored backup may hold links that were revoked since, so none opens until an administrator has reviewed them. */
export function siteOfReportLink(token: string): Site | undefined {
  const link = linkByHash(hashBytes(token));
  return link && !isPausedAfterRestore() && !isSiteGone(link.siteId) ? findSite(link.siteId) : undefined;
}
