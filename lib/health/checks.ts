import { type SiteSubpath, settingsAt } from "../base/paths";
import { VERDICTS, type Verdict } from "../listing/reasons";
import { OMISSIONS } from "../sitemaps/omissions";

interface CheckText {
  /** How much it matters when it fails. */
  level: "critical" | "recommended";
  subject: string;
  passed: string;
  failed: string;
  why: string;
  fix: string;
  /** The screen that helps, within the site. */
  link: [label: string, path: SiteSubpath];
}

const ON_THE_SITE: CheckText["link"] = ["Crawl again from the overview", ""];

export const CHECKS = {
  closed: {
    level: "critical",
    subject: "Access for search engines",
    passed: "The site is open to search engines",
    failed: "The site, or its home page, is closed to search engines",
    why: "What robots.txt blocks, or what asks not to be indexed, is non-indexable: it stays out of the sitemap and drops out of search results.",
    fix: "Remove the robots.txt line or the tag that is named below. It is often left over from building the site. Then crawl again.",
    link: ["Try a change to robots.txt", "/check?robots=open"],
  },
  "broken-links": {
    level: "critical",
    subject: "Broken links",
    passed: "No link on the site is broken",
    failed: "Some links lead to pages that are not there",
    why: "Visitors meet an error, and search engines spend their visits on pages that don't exist.",
    fix: "On the site, correct or remove each link, or bring the page back. Then crawl again.",
    link: ON_THE_SITE,
  },
  "bad-canonicals": {
    level: "critical",
    subject: "Canonicals that lead nowhere",
    passed: "No canonical names a dead or hidden page",
    failed: "Some pages name a dead or hidden page as their canonical",
    why: "A canonical tells search engines to show another page instead. If that one can't be shown, they may show neither.",
    fix: "On the site, point each canonical at a page that can be indexed, or at the page itself. Then crawl again.",
    link: ON_THE_SITE,
  },
  "needs-script": {
    level: "critical",
    subject: "Pages that need JavaScript",
    passed: "No page was found empty for want of JavaScript",
    failed: "Some pages seem to be empty without JavaScript",
    why: "Their text and links were not seen, so pages may be missing from the sitemap and changes go unnoticed.",
    fix: "Turn rendering on and crawl again. Better still, have the site send its pages complete, as not every engine runs scripts.",
    link: ["Open the crawling settings", settingsAt("crawling")],
  },
  "blocked-hosts": {
    level: "recommended",
    subject: "Scripts from other hosts",
    passed: "Rendered pages got all the scripts and data that they asked for",
    failed: "Rendered pages asked for hosts that are not allowed",
    why: "A page that can't load its scripts or data may be read without some of its text and links.",
    fix: "Allow the hosts that the content comes from. Those for adverts and statistics can stay blocked.",
    link: ["Open the crawling settings", settingsAt("crawling")],
  },
  robots: {
    level: "recommended",
    subject: "The sitemap in robots.txt",
    passed: "robots.txt names the sitemap",
    failed: "robots.txt does not name the sitemap",
    why: "Search engines look in robots.txt for the sitemap, and accept one on another host only if it is named there.",
    fix: "Put the lines from the Delivery screen in the site's robots.txt, remove any that forbid the files, and check again there.",
    link: ["Open Delivery", "/delivery"],
  },
  "redirect-chains": {
    level: "recommended",
    subject: "Redirect chains",
    passed: "No redirect leads to another redirect",
    failed: "Some redirects lead to further redirects",
    why: "Each step slows visitors down, search engines give up on long chains, and a loop never arrives at all.",
    fix: "On the site, make each redirect, and the links to it, point straight at the final page. Then crawl again.",
    link: ON_THE_SITE,
  },
  "ignored-canonicals": {
    level: "recommended",
    subject: "Ignored canonicals",
    passed: "No canonical is conflicting, unusable or circular",
    failed: "Some canonicals make no sense and were ignored",
    why: "Search engines ignore them too, and then choose the canonical by themselves.",
    fix: "Give each page one canonical with a full URL. Two SEO plugins at once are a common cause.",
    link: ON_THE_SITE,
  },
  duplicates: {
    level: "recommended",
    subject: "Duplicate pages",
    passed: "No duplicate leaves its canonical in doubt",
    failed: "Some pages are duplicates with no clear canonical",
    why: "Search engines show only one of the copies, and it may not be the one that you want.",
    fix: "On the site, give all copies the same canonical, or redirect them. If a parameter makes them, have Mapwright ignore it.",
    link: ["Open the crawling settings", settingsAt("crawling")],
  },
  orphans: {
    level: "recommended",
    subject: "Orphan pages",
    passed: "Every page in the sitemap has a link to it",
    failed: "Some pages in the sitemap have no link to them",
    why: "Visitors can't find them, and search engines take a page with no links to be unimportant.",
    fix: "Link to each from another page. If it is no longer wanted, remove it from the site or exclude it.",
    link: ["Open the URLs in the sitemap", "/urls?status=listed"],
  },
  hreflang: {
    level: "recommended",
    subject: "Language alternates",
    passed: "No language alternate (hreflang) is faulty",
    failed: "Some language alternates (hreflang) are faulty",
    why: "Search engines ignore them, and may show people a page in the wrong language.",
    fix: "On the site, have every translation name itself and all the others, each with a proper language code.",
    link: ["See each alternate and its remedy", "/sitemaps/omitted?status=hreflang"],
  },
  images: {
    level: "recommended",
    subject: "Omitted images",
    passed: "No image had to be omitted",
    failed: "Some images are omitted from the sitemap",
    why: "They are less likely to be found in image search.",
    fix: "If they should be found, let search engines fetch them in robots.txt, and keep to 1,000 on a page.",
    link: ["See each image and its remedy", "/sitemaps/omitted?status=images"],
  },
  videos: {
    level: "recommended",
    subject: "Omitted videos",
    passed: "No video had to be omitted",
    failed: "Some videos are omitted from the sitemap",
    why: "They are less likely to be found in video search.",
    fix: "Supply the missing thumbnails here, or complete the videos' details on the site.",
    link: ["See each video and its remedy", "/sitemaps/omitted?status=videos"],
  },
  "sitemap-wrong": {
    level: "recommended",
    subject: "Wrong URLs in the site's own sitemap",
    passed: "The site's own sitemap lists no wrong URL",
    failed: "The site's own sitemap lists URLs that it should not",
    why: "Search engines trust a sitemap less when it sends them to errors, redirects and pages that should not be shown.",
    fix: "Publish Mapwright's sitemap and turn the other one off, or correct whatever makes it.",
    link: ["Open Delivery", "/delivery"],
  },
  "sitemap-missing": {
    level: "recommended",
    subject: "Pages missing from the site's own sitemap",
    passed: "The site's own sitemap misses no page",
    failed: "The site's own sitemap misses some pages",
    why: "Search engines that read only that sitemap learn of those pages late, or never.",
    fix: "Publish Mapwright's sitemap and turn the other one off, or correct whatever makes it.",
    link: ["Open Delivery", "/delivery"],
  },
} satisfies Record<string, CheckText>;

export type Topic = keyof typeof CHECKS;
export const TOPICS = Object.keys(CHECKS) as Topic[];

/** The checks whose findings are the publisher's omissions. */
export function isOmissionTopic(topic: Topic): topic is "hreflang" | "images" | "videos" {
  return topic === "hreflang" || topic === "images" || topic === "videos";
}

const REASONS = {
  "to-dead": "Names a dead page",
  "to-noindex": "Names a noindex page",
  "to-blocked": "Names a page blocked by robots.txt",
  shell: "Empty without JavaScript",
  chain: "Chain",
  loop: "Loop",
  conflicting: "Several different canonicals",
  unusable: "Not a URL",
  circular: "Leads back to the page",
  "no-canonical": "Copy with no canonical",
  "self-canonical": "Copies that each name themselves",
  "no-links": "Nothing leads to it",
  "only-named": "Only in a sitemap or feed",
  missing: "Missing",
  error: "Gives an error",
};

export type FindingReason = keyof typeof REASONS | Verdict;

export function reasonLabel(topic: Topic, reason: string): string {
  const shared: Record<string, { label: string }> = isOmissionTopic(topic) ? OMISSIONS : VERDICTS;
  return shared[reason]?.label ?? (REASONS as Record<string, string>)[reason] ?? reason;
}
