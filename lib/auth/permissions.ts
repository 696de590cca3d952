import type { Role } from "../store/accounts/users";

export type { Role };

/** From the most powerful to the least. */
export const ROLES = ["administrator", "editor", "viewer"] as const satisfies Role[];

export const ROLE_LABELS: Record<Role, string> = { administrator: "Administrator", editor: "Editor", viewer: "Viewer" };

/** The lowest role that may do each thing to a site. Editors and viewers must also be members of it. */
const SITE_PERMISSIONS = {
  "site.view": "viewer",
  "urls.edit": "editor",
  "site.crawl": "editor",
  "site.publish": "editor",
  "site.submit": "editor",
  "site.settings": "editor",
  "site.delete": "administrator",
  "versions.restore": "administrator",
  "delivery.edit": "administrator",
  "credentials.edit": "administrator",
  "engines.edit": "administrator",
  "speed.edit": "administrator",
  "private.allow": "administrator",
} satisfies Record<string, Role>;

const LOWEST_ROLE = {
  ...SITE_PERMISSIONS,
  "signed-in": "viewer",
  /** Open even to somebody who has yet to set up the two-factor sign-in that is required. */
  "any-session": "viewer",
  "sites.add": "administrator",
  "users.manage": "administrator",
  "settings.manage": "administrator",
} satisfies Record<string, Role>;

export type SitePermission = keyof typeof SITE_PERMISSIONS;
export type Permission = keyof typeof LOWEST_ROLE;

export function isSitePermission(permission: Permission): permission is SitePermission {
  return permission in SITE_PERMISSIONS;
}

/** Whether the role allows it. For a site, membership counts too: see `authorise`. */
export function can(user: { role: Role }, permission: Permission): boolean {
  return ROLES.indexOf(user.role) <= ROLES.indexOf(LOWEST_ROLE[permission]);
}
