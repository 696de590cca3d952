import type { User } from "@/lib/auth/access";
import { can, type Permission } from "@/lib/auth/permissions";
import type { IconName } from "./icon";

type Entry = [label: string, path: string, permission?: Permission];

interface Section {
  label: string;
  icon: IconName;
  /** The first that the user may open is the section's own link. */
  entries: Entry[];
  /** Its screens also show the entries as tabs. */
  tabs?: true;
}

const TOP: Section[] = [
  { label: "Dashboard", icon: "dashboard", entries: [["Dashboard", "/"]] },
  {
    label: "Sites",
    icon: "globe",
    entries: [
      ["All Sites", "/sites"],
      ["Add Site", "/sites/new", "sites.add"],
    ],
  },
];

/** Paths are within the current site. */
const SITE: Section[] = [
  { label: "Overview", icon: "home", entries: [["Overview", ""]] },
  {
    label: "URLs",
    icon: "list",
    entries: [
      ["All URLs", "/urls"],
      ["Rules", "/rules"],
      ["Why Not Listed?", "/why"],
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
    ],
  },
  {
    label: "Site Health",
    icon: "heart",
    entries: [
      ["Checks", "/health"],
      ["robots.txt Tester", "/health/robots-tester"],
      ["Monthly Report", "/report"],
    ],
  },
  {
    label: "Site Settings",
    icon: "wrench",
    tabs: true,
    entries: [
      ["General", "/settings", "site.settings"],
      ["Crawling", "/settings/crawling", "site.settings"],
      ["Dates", "/settings/dates", "site.settings"],
      ["Files", "/settings/files", "site.settings"],
      ["Schedule", "/settings/schedule", "site.settings"],
      ["Access", "/settings/access", "credentials.edit"],
    ],
  },
];

const BOTTOM: Section[] = [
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

export interface MenuSection extends Omit<Section, "entries"> {
  href: string;
  current: boolean;
  links: { label: string; href: string; current: boolean }[];
}

export type Menu = Record<"top" | "site" | "bottom", MenuSection[]>;

/** What this user may open. The entry that matches most of the path is the current one. */
export function menuFor(user: User, siteId: number | undefined, path: string): Menu {
  const sitePath = `/sites/${siteId}`;
  const hrefs = (sections: Section[], base = ""): string[] =>
    sections.flatMap(({ entries }) => entries.map(([, href]) => base + href));
  const [here] = [...hrefs(TOP), ...hrefs(SITE, sitePath), ...hrefs(BOTTOM)]
    .filter((href) => path === href || path.startsWith(`${href}/`))
    .sort((a, b) => b.length - a.length);

  const resolve = (sections: Section[], base = ""): MenuSection[] =>
    sections.flatMap(({ entries, ...section }) => {
      const links = entries
        .filter(([, , permission]) => !permission || can(user, permission))
        .map(([label, href]) => ({ label, href: base + href, current: base + href === here }));
      const [first] = links;
      if (!first) return [];
      // A user who can open only their profile sees "Profile", not "Users".
      const label = first.href === "/profile" ? first.label : section.label;
      return { ...section, label, href: first.href, current: links.some((link) => link.current), links };
    });

  return { top: resolve(TOP), site: siteId === undefined ? [] : resolve(SITE, sitePath), bottom: resolve(BOTTOM) };
}
