import type { User } from "@/lib/auth/access";
import { can, type Permission } from "@/lib/auth/permissions";
import type { SiteSubpath } from "@/lib/base/paths";
import { sitePath } from "@/lib/base/paths";
import type { Href } from "@/lib/web/href";
import type { IconName } from "./icon";

/** Of several paths, the first is the link, and the others are screens that are reached from it. */
type Entry<Path> = [label: string, paths: Path | [Path, ...Path[]], permission?: Permission];

interface Section<Path> {
  label: string;
  icon: IconName;
  /** The first that the user may open is the section's own link. */
  entries: Entry<Path>[];
}

const TOP: Section<Href>[] = [
  { label: "Dashboard", icon: "dashboard", entries: [["Dashboard", "/"]] },
  {
    label: "Sites",
    icon: "globe",
    entries: [
      ["All Sites", "/sites"],
      ["Incidents", "/incidents"],
      ["Add Sites", "/sites/new", "sites.add"],
      ["Site Defaults", "/sites/defaults", "settings.manage"],
    ],
  },
];

/** Their entries are tabs on the screen, so a site's menu has no submenus. */
const SITE: Section<SiteSubpath>[] = [
  { label: "Overview", icon: "home", entries: [["Overview", ""]] },
  {
    label: "Review URLs",
    icon: "list",
    entries: [
      ["All URLs", ["/urls", "/check", "/import"]],
      ["Clean-up", "/cleanup"],
      ["Rules", "/rules"],
    ],
  },
  {
    label: "Publish Sitemaps",
    icon: "file",
    entries: [
      ["Sitemaps", "/sitemaps"],
      ["Delivery", "/delivery"],
      ["Versions", "/versions"],
    ],
  },
  {
    label: "Submit to Engines",
    icon: "send",
    entries: [
      ["Search Engines", "/submit"],
      ["Submission Log", "/submissions"],
    ],
  },
  {
    label: "Fix Problems",
    icon: "heart",
    entries: [
      ["Incidents", ["/incidents", "/robots"]],
      ["Site Health", "/health"],
      ["Migration Check", "/migration"],
    ],
  },
  {
    label: "Track Results",
    icon: "clock",
    entries: [
      ["Coverage", "/coverage"],
      ["Changes", "/changes"],
      ["Client Report", "/report"],
    ],
  },
  { label: "Site Settings", icon: "wrench", entries: [["Site Settings", "/settings", "site.settings"]] },
];

const BOTTOM: Section<Href>[] = [
  { label: "Activity", icon: "pulse", entries: [["Activity", "/activity"]] },
  {
    label: "Users",
    icon: "user",
    entries: [
      ["All Users", "/users", "users.manage"],
      ["Invite User", "/users/new", "users.manage"],
      ["Profile", "/profile"],
      ["API Tokens", "/profile/tokens"],
    ],
  },
  {
    label: "Settings",
    icon: "sliders",
    entries: [
      ["General", "/settings", "settings.manage"],
      ["Search Engines", "/settings/engines", "settings.manage"],
      ["E-mail", "/settings/mail", "settings.manage"],
      ["Agency", "/settings/agency", "settings.manage"],
      ["System", "/system", "settings.manage"],
    ],
  },
];

export interface MenuLink {
  label: string;
  href: Href;
  /** Other screens on which this link is the current one. */
  also?: Href[];
}

export interface MenuSection extends MenuLink {
  icon: IconName;
  links: MenuLink[];
}

export type Menu = Record<"top" | "site" | "bottom", MenuSection[]>;

function allowedLinks<Path>(user: User, { entries }: Section<Path>, hrefOf: (path: Path) => Href): MenuLink[] {
  return entries
    .filter(([, , permission]) => !permission || can(user, permission))
    .map(([label, paths]) => {
      const [path, ...others] = Array.isArray(paths) ? paths : [paths];
      return { label, href: hrefOf(path), also: others.map(hrefOf) };
    });
}

function allowedSections<Path>(user: User, sections: Section<Path>[], hrefOf: (path: Path) => Href): MenuSection[] {
  return sections.flatMap((section) => {
    const links = allowedLinks(user, section, hrefOf);
    const [first] = links;
    if (!first) return [];
    // A user who can open only their profile sees "Profile", not "Users".
    const label = first.href === "/profile" ? first.label : section.label;
    return { label, icon: section.icon, href: first.href, links };
  });
}

/** The menu entries that this user may open. */
export function menuFor(user: User, siteId: number | undefined): Menu {
  return {
    top: allowedSections(user, TOP, (href) => href),
    site: siteId === undefined ? [] : allowedSections(user, SITE, (subpath) => sitePath(siteId, subpath)),
    bottom: allowedSections(user, BOTTOM, (href) => href),
  };
}
