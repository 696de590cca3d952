import type { User } from "@/lib/auth/access";
import { can, type Permission } from "@/lib/auth/permissions";
import type { SiteSubpath } from "@/lib/base/paths";
import { sitePath } from "@/lib/base/paths";
import type { Href } from "@/lib/web/href";
import type { IconName } from "./icon";

type Entry<Path> = [label: string, path: Path, permission?: Permission];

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
      ["Add Site", "/sites/new", "sites.add"],
    ],
  },
];

const SITE_SETTINGS: Section<SiteSubpath> = {
  label: "Site Settings",
  icon: "wrench",
  entries: [
    ["General", "/settings", "site.settings"],
    ["Crawling", "/settings/crawling", "site.settings"],
    ["Dates", "/settings/dates", "site.settings"],
    ["Files", "/settings/files", "site.settings"],
    ["Schedule", "/settings/schedule", "site.settings"],
    ["Monitoring", "/settings/monitoring", "site.settings"],
    ["Access", "/settings/access", "credentials.edit"],
  ],
};

const SITE: Section<SiteSubpath>[] = [
  { label: "Overview", icon: "home", entries: [["Overview", ""]] },
  {
    label: "URLs",
    icon: "list",
    entries: [
      ["All URLs", "/urls"],
      ["Clean-up", "/cleanup"],
      ["Rules", "/rules"],
      ["Check a URL", "/check"],
      ["Import & Export", "/import", "urls.edit"],
    ],
  },
  { label: "Changes", icon: "clock", entries: [["Changes", "/changes"]] },
  {
    label: "Files",
    icon: "file",
    entries: [
      ["Preview & Publish", "/files"],
      ["Versions", "/versions"],
    ],
  },
  { label: "Delivery", icon: "upload", entries: [["Delivery", "/delivery"]] },
  {
    label: "Submit",
    icon: "send",
    entries: [
      ["Submit", "/submit"],
      ["Engines", "/engines"],
      ["Receipts", "/receipts"],
      ["Coverage", "/coverage"],
    ],
  },
  {
    label: "Site Health",
    icon: "heart",
    entries: [
      ["Checks", "/health"],
      ["Incidents", "/incidents"],
      ["Migration Check", "/migration"],
      ["Monthly Report", "/report"],
    ],
  },
  SITE_SETTINGS,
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
      ["System", "/system", "settings.manage"],
    ],
  },
];

export interface MenuLink {
  label: string;
  href: Href;
}

export interface MenuSection extends MenuLink {
  icon: IconName;
  links: MenuLink[];
}

export type Menu = Record<"top" | "site" | "bottom", MenuSection[]>;

function allowedLinks<Path>(user: User, { entries }: Section<Path>, hrefOf: (path: Path) => Href): MenuLink[] {
  return entries
    .filter(([, , permission]) => !permission || can(user, permission))
    .map(([label, path]) => ({ label, href: hrefOf(path) }));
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

export function siteSettingsLinks(user: User, siteId: number): MenuLink[] {
  return allowedLinks(user, SITE_SETTINGS, (subpath) => sitePath(siteId, subpath));
}
