import { AppError } from "../base/errors";
import { LIMITS } from "../base/limits";
import { formatCount, shorten } from "../base/words";
import { NOT_A_PAGE, parseTypedUrl, typedAddress } from "../pages/input/typed-url";
import type { Site } from "../sites/site";
import { findPageId } from "../store/pages/pages";
import { type Intake, type MigrationCheck, saveIntake } from "../store/redirects/checks";
import { countOldUrls, insertOldUrl, type NewOldUrl } from "../store/redirects/old-urls";
import { formerPage } from "../store/redirects/pages";
import { letOthersIn, write } from "../store/transaction";
import { dropTracking, escapePath, normalizePath } from "../urls/identity";
import { locate, originAliases } from "../urls/scope";
import { asPublished, isOwnOrigin, originOf, pathOf } from "./hosts";

/** A line of a source that may be an old URL. */
export interface Candidate extends Partial<Pick<NewOldUrl, "title" | "pageId">> {
  place: string;
  text: string;
  refusal?: string;
}

const MOST_FORMER_HOSTS = 10;
const SKIPPED_SHOWN = 100;
const BATCH = 1000;
const TOO_MANY_HOSTS = `The list already names ${MOST_FORMER_HOSTS} other hosts. Check the rest in a list of their own.`;

export function isKnownPage({ id, scope }: Site, text: string): boolean {
  const typed = parseTypedUrl(scope, text);
  return typed.kind === "page" && findPageId(id, typed.path) !== undefined;
}

/** The old URL in a line, or why there is none. It notes any former host in `intake`. */
function admit(site: Site, samePath: boolean, intake: Intake, { text, title, pageId }: Candidate): NewOldUrl | string {
  const { scope } = site;
  if (text.includes("\ufffd")) return "Some of its letters were lost when the file was saved. Save it as UTF-8.";
  // macOS may store an accent apart from its letter, which few sites do.
  const isDecomposed = text !== text.normalize() && !isKnownPage(site, text);
  const typed = typedAddress(scope, isDecomposed ? text.normalize() : text);
  if (!typed) return NOT_A_PAGE["not-an-address"];
  const path = normalizePath(escapePath(dropTracking(pathOf(typed), scope.dropParameters)));
  const origin = samePath && !isOwnOrigin(scope, originOf(typed)) ? scope.published.origin : originOf(typed);
  if (origin.length + path.length > LIMITS.urlLength) return NOT_A_PAGE["too-long"];
  if (!isOwnOrigin(scope, origin) && !intake.formerOrigins.some((known) => originAliases(known).includes(origin))) {
    if (intake.formerOrigins.length === MOST_FORMER_HOSTS) return TOO_MANY_HOSTS;
    intake.formerOrigins.push(origin);
  }
  // Pages are stored without their origin, so one from before a move to another host is found under its path.
  const former = formerPage(site.id, locate(scope, origin + path)?.path ?? path);
  return {
    url: asPublished(scope, origin + path),
    title: title ?? former?.title ?? "",
    pageId: pageId ?? former?.pageId ?? null,
  };
}

/** Stores a check's old URLs, and accounts for the lines that hold none. It can be run again after a crash. */
export async function storeOldUrls(
  site: Site,
  { id, samePath }: Pick<MigrationCheck, "id" | "samePath">,
  candidates: AsyncIterable<Candidate> | Iterable<Candidate>,
  signal?: AbortSignal,
): Promise<Intake> {
  const intake: Intake = { siteOrigin: site.scope.published.origin, formerOrigins: [], skipped: 0, firstSkipped: [] };
  const batch: NewOldUrl[] = [];
  const flush = async (): Promise<void> => {
    signal?.throwIfAborted();
    const started = performance.now();
    await write(() => {
      for (const url of batch.splice(0)) insertOldUrl(id, url);
    });
    await letOthersIn(started);
  };
  let lines = 0;
  for await (const candidate of candidates) {
    const admitted = candidate.refusal ?? admit(site, samePath, intake, candidate);
    if (typeof admitted !== "string") batch.push(admitted);
    else if (++intake.skipped <= SKIPPED_SHOWN) {
      intake.firstSkipped.push({ place: candidate.place, text: shorten(candidate.text, 300), refusal: admitted });
    }
    if (++lines % BATCH === 0) await flush();
    if (lines > LIMITS.urlsPerSite) {
      const message = `There are more than ${formatCount(LIMITS.urlsPerSite)} old URLs.`;
      throw new AppError("unreadable-list", { message, remedy: "Check them in several lists." });
    }
  }
  await flush();
  if (countOldUrls(id) === 0) {
    const [first] = intake.firstSkipped;
    const message = `No old URL was found.${first ? ` ${first.place}, “${shorten(first.text, 60)}”: ${first.refusal}` : ""}`;
    throw new AppError("unreadable-list", { message, remedy: "Choose another source of old URLs." });
  }
  await write(() => saveIntake(id, intake));
  return intake;
}
