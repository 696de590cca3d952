export type OmissionKind = "images" | "videos" | "hreflang";

interface OmissionText {
  label: string;
  remedy: string;
  /** An editor's own doing, and so no fault. */
  chosen?: true;
}

export const OMISSIONS = {
  excluded: { label: "Excluded by an editor", remedy: "Include it to put it back in the sitemap.", chosen: true },
  robots: {
    label: "Blocked by robots.txt",
    remedy: "To get it into the sitemap, change that line of robots.txt on the site.",
  },
  "too-many": { label: "Too many on one page", remedy: "A page can list 1,000. Spread the rest over other pages." },
  "no-thumbnail": { label: "No thumbnail", remedy: "Supply one here, or give the video a poster on the site." },
  "no-address": {
    label: "No file or player",
    remedy: "On the site, give the video the URL of its file or player, which must differ from the page's.",
  },
  "bad-code": {
    label: "Bad language code",
    remedy: "On the site, use a two-letter language with an optional country, such as de or de-CH.",
  },
  "not-listed": {
    label: "Alternate is not in the sitemap",
    remedy: "Point it at a page in the sitemap, or fix the page that it names.",
  },
  "code-twice": { label: "Language given twice", remedy: "On the site, name one URL for each language." },
  "one-way": {
    label: "One-way alternate",
    remedy: "It is in the sitemap, but search engines ignore it until the other page names this one too.",
  },
  "no-self": {
    label: "Page does not name itself",
    remedy: "On the site, add the page to its own alternates, or give it a language of its own.",
  },
} satisfies Record<string, OmissionText>;

export type OmissionReason = keyof typeof OMISSIONS;

/** Something on a listed page that is left out of the files, or that search engines will ignore. */
export interface Omission {
  kind: OmissionKind;
  reason: OmissionReason;
  url: string;
  /** The language code or the robots.txt line. */
  detail: string;
}

export interface Selection<T> {
  listed: T[];
  omitted: Omission[];
}
