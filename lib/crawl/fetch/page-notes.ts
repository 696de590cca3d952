import { LIMITS } from "../../base/limits";
import { formatBytes } from "../../base/words";
import type { Answer, Failure } from "../../inspect/types";
import type { CrawlNote } from "../../store/crawl/types";
import { displayPath } from "../../urls/identity";
import { addNote } from "../notes";
import type { Trap } from "./traps";

const LOGIN_ADDRESS = /[/._-](?:log-?[io]n|sign[-_]?in|sso|oauth2?|auth)(?:[/.?]|$)/i;
const LOGINS_FOR_A_WALL = 5;
const MOST_HOSTS = 20;

export const LOGIN_REMEDY =
  "If the site is behind a password, enter it under the site's access settings. Search engines can't see such pages.";

export function looksLikeLogin(url: string): boolean {
  return LOGIN_ADDRESS.test(url);
}

/** Turns what single pages answered into the crawl's notes. */
export class PageNotes {
  private logins = 0;

  constructor(private readonly notes: CrawlNote[]) {}

  trap(path: string, { cause, pattern }: Trap): void {
    const where = pattern ? `URLs like ${displayPath(pattern)}` : `${displayPath(path).slice(0, 80)}`;
    const remedy = "Fix the links that lead there, or add a “don't fetch” rule.";
    addNote(this.notes, { kind: "trap", message: `A crawl trap was cut off at ${where}. ${cause}`, remedy, pattern });
  }

  failure(path: string, { problem }: Failure): void {
    const { kind, message, remedy } = problem;
    if (kind === "challenge") addNote(this.notes, { kind, message, remedy });
    else addNote(this.notes, { kind: "unreachable", message: `${displayPath(path)}: ${message}`, remedy });
  }

  answer(path: string, { status, redirectTo, content }: Answer): void {
    if ((status === 401 || (redirectTo && looksLikeLogin(redirectTo))) && ++this.logins === LOGINS_FOR_A_WALL) {
      const message = `Several pages, such as ${displayPath(path)}, ask for a login.`;
      addNote(this.notes, { kind: "login-wall", message, remedy: LOGIN_REMEDY });
    }
    if (content?.truncated) {
      const message = `${displayPath(path)} is larger than ${formatBytes(LIMITS.pageBytes)}, so only its start was read.`;
      addNote(this.notes, { kind: "large-page", message, remedy: "Links and changes beyond that are not seen." });
    } else if (content?.isPartial) {
      const message = `${displayPath(path)} has more text, markup or links than are read from one page.`;
      const remedy = `Split it into smaller pages. Edits anywhere in it are still noticed, but its later images, videos and structured data may be missed, as are links after the first ${LIMITS.pageLinks.toLocaleString("en")}.`;
      addNote(this.notes, { kind: "large-page", message, remedy });
    }
    if (content?.scriptHosts) {
      const message = "Some pages are empty until JavaScript fills them, so their links and text were not seen.";
      const remedy = "Turn rendering on for this site (--render on the command line).";
      this.withHosts({ kind: "needs-script", message, remedy }, content.scriptHosts);
    }
    if (content?.blockedHosts?.length) {
      const message = "Rendered pages asked other hosts for scripts or data, and were refused.";
      const remedy = "If the pages need them for their links or text, allow those hosts in the site's crawl settings.";
      this.withHosts({ kind: "blocked-hosts", message, remedy }, content.blockedHosts);
    }
  }

  private withHosts(note: CrawlNote, hosts: string[]): void {
    addNote(this.notes, note);
    const kept = this.notes.find(({ kind }) => kind === note.kind) ?? note;
    kept.hosts = [...new Set([...(kept.hosts ?? []), ...hosts])].slice(0, MOST_HOSTS);
  }
}
