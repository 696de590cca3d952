import { DAY } from "../../base/clock";
import { AppError } from "../../base/errors";
import { hashBytes } from "../../files/store";
import type { AnnouncedFile } from "../../store/submit/accepted-files";
import type { SiteFiles } from "./adapter";
import { type Answer, later } from "./answers";

/** A changed sitemap is sent by itself, so the index goes only when its list changes. */
export function everySitemap({ index, sitemaps }: SiteFiles): AnnouncedFile[] {
  const list = hashBytes(sitemaps.map(({ url }) => url).join("\n"));
  return [...(index ? [{ ...index, fingerprint: list }] : []), ...sitemaps];
}

export function sitemapsAndOneFeed(files: SiteFiles): AnnouncedFile[] {
  return [...everySitemap(files), ...files.feeds.slice(0, 1)];
}

export function badSecret(message: string, remedy: string): AppError {
  return new AppError("bad-secret", { message, remedy, field: "secret" });
}

/** A key or token as people paste it: in quotes, with a line break, or after its label. */
export function readPastedKey(typed: string, what: string): { secret: string } {
  const secret = typed
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^["'“]|["'”]$/g, "")
    .replace(/^(OAuth|Bearer)\s+/i, "");
  if (/^[!-~]{8,2000}$/.test(secret)) return { secret };
  const message = secret === "" ? `The ${what} is missing.` : `That does not look like a whole ${what}.`;
  throw badSecret(message, "Copy it again: it is one run of letters and digits, with no spaces.");
}

/** A path under an engine's address, which may itself have a path. */
export function under(address: string, path: string): string {
  return address.replace(/\/+$/, "") + path;
}

/** Engines don't say in which time zone their day ends, so a whole day is the only safe wait. */
export function untilTomorrow(who: string): Answer {
  const meaning = `${who}'s quota for this site is used up for today. The rest goes tomorrow.`;
  return { ...later(meaning, DAY), overQuota: true };
}
