import { KIB } from "../../base/limits";
import { GENERATOR_MARK } from "../../base/version";
import { hashBytes } from "../../files/store";
import { blocksDataStyles, header } from "../../http/headers";
import { fileBytes } from "../../publish/files/draft-files";
import { fileUrl, type PublishedFile } from "../../publish/versions/versions";
import { stylesheetLine, withoutStylesheet } from "../../sitemaps/stylesheet";
import type { Site } from "../../sites/site";
import { publishedHashes } from "../../store/deliver/ownership";
import type { FileCheck } from "../../store/deliver/verification";
import { isKeptCopy } from "../../store/publish/files";
import { keyFileUrl } from "../live-files";
import { LARGEST_FILE } from "../targets/target";
import type { FetchResult, LiveFetcher } from "./fetcher";

type Finding = Pick<FileCheck, "state" | "detail" | "unanswered" | "blocksStylesheet">;

const AT_ONCE = 3;
const NOT_FOUND = "Nothing is at this URL (404).";

function judgeStatus(status: number): Finding {
  if (status >= 500 || status === 429)
    return { state: "not-yet", detail: `The server returns an error (${status}).`, unanswered: true };
  if (status === 404) return { state: "missing", detail: NOT_FOUND };
  if (status === 401 || status === 403) {
    return { state: "missing", detail: `A login or firewall keeps visitors out (${status}).` };
  }
  if (status >= 300 && status < 400) return { state: "missing", detail: `The URL redirects elsewhere (${status}).` };
  return { state: "missing", detail: `The server returns status code ${status} instead of the file.` };
}

/** A copy that differs only in its stylesheet tells engines the same, so nobody has to upload it again. */
function isCopyOf(siteId: number, file: PublishedFile, body: Buffer, hash: string): boolean {
  if (hash === file.hash || isKeptCopy(siteId, { hash, contentHash: file.contentHash })) return true;
  if (!file.name.endsWith(".gz")) return false;
  // Some servers send a .gz file with Content-Encoding, so it arrives unpacked.
  return withoutStylesheet(body.toString()) === withoutStylesheet(fileBytes(file).toString());
}

function judgeFile(
  siteId: number,
  file: PublishedFile,
  url: string,
  answer: FetchResult,
  earlier: Map<string, Set<string>>,
): Finding {
  if ("failure" in answer) return { state: "not-yet", detail: answer.failure, unanswered: true };
  if (answer.status !== 200) return judgeStatus(answer.status);
  const { body } = answer;
  const hash = hashBytes(body);
  if (isCopyOf(siteId, file, body, hash)) {
    return {
      state: "live",
      detail: "",
      ...(stylesheetLine(file.kind) && { blocksStylesheet: blocksDataStyles(answer.headers) }),
    };
  }
  if (earlier.get(file.name)?.has(hash)) return { state: "not-yet", detail: "An older copy is still there." };
  if (body.subarray(0, KIB).includes(GENERATOR_MARK))
    return { state: "different", detail: "It is Mapwright's file, but altered or long out of date." };
  if (/html/.test(header(answer.headers, "content-type") ?? "")) {
    return { state: "missing", detail: "The site returns one of its pages instead." };
  }
  return {
    state: "different",
    detail: answer.url === url ? "Another file is there." : `It redirects to ${answer.url}.`,
  };
}

/** Fetches each file from its public address, or from under `root`, and compares the bytes. */
export async function checkFiles(
  site: Site,
  files: PublishedFile[],
  fetcher: LiveFetcher,
  root?: string,
): Promise<FileCheck[]> {
  const earlier = publishedHashes(site.id);
  const checks: FileCheck[] = [];
  const queue = files.entries();
  let unreachable: FetchResult | undefined;
  let failuresInARow = 0;
  async function work(): Promise<void> {
    for (const [position, file] of queue) {
      const url = root ? root + file.name : fileUrl(site, file.name);
      const answer = unreachable ?? (await fetcher.get(url, { maxBytes: LARGEST_FILE }));
      // A large site has hundreds of files, and a host that is down would time out on each.
      failuresInARow = "failure" in answer ? failuresInARow + 1 : 0;
      if (failuresInARow >= AT_ONCE) unreachable = answer;
      checks[position] = { name: file.name, url, ...judgeFile(site.id, file, url, answer, earlier) };
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  // Where the old version is still shown, a file that is new in this one is merely late too.
  const lagging = files.some(({ kind }, at) => kind === "index" && checks[at]?.state === "not-yet");
  return checks.map((check) => (lagging && check.detail === NOT_FOUND ? { ...check, state: "not-yet" } : check));
}

/** IndexNow looks for its key on the site's own host, wherever the other files are, and follows no redirect. */
export async function checkKeyFile(site: Site, fetcher: LiveFetcher): Promise<FileCheck> {
  const file = { name: `${site.indexNowKey}.txt`, url: keyFileUrl(site) };
  const answer = await fetcher.get(file.url, { maxBytes: KIB, direct: true });
  if ("failure" in answer) return { ...file, state: "not-yet", detail: answer.failure };
  if (answer.status !== 200) return { ...file, ...judgeStatus(answer.status) };
  if (answer.body.toString().trim() === site.indexNowKey) return { ...file, state: "live", detail: "" };
  return { ...file, state: "different", detail: "What is there is not the key." };
}
