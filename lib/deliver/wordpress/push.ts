import { gzipSync } from "node:zlib";
import { KIB } from "../../base/limits";
import { readStored } from "../../files/store";
import { withdrawJob } from "../../jobs/kinds";
import { activeJobs } from "../../jobs/status";
import { fileUrl, type PublishedFile } from "../../publish/versions/versions";
import { reloadSite, type Site } from "../../sites/site";
import { liveFiles, sitemapNames } from "../live-files";
import type { SyncResult } from "../sync";
import { callPlugin } from "./client";

/** Two parts that don't compress at all still fit the 1 MB that nginx and old MySQL servers take by default. */
const PART_BYTES = 320 * KIB;

function partNames({ hash, bytes }: PublishedFile): string[] {
  return Array.from({ length: Math.ceil(bytes / PART_BYTES) }, (_, at) => `${hash}-${at}`);
}

/** The parts that are wanted, as few messages' worth as will do. */
function* batchesOf(files: PublishedFile[], wanted: Set<string>): Generator<Record<string, string>> {
  let batch: Record<string, string> = {};
  let size = 0;
  for (const file of files) {
    const content = readStored(file.hash);
    for (const [at, name] of partNames(file).entries()) {
      if (!wanted.has(name)) continue;
      batch[name] = gzipSync(content.subarray(at * PART_BYTES, (at + 1) * PART_BYTES)).toString("base64");
      size += batch[name].length;
      if (size < PART_BYTES) continue;
      yield batch;
      [batch, size] = [{}, 0];
    }
  }
  if (size > 0) yield batch;
}

/** The time up to which the site's version reflects every reported withdrawal; 0 if that is not known. */
function withdrawalsAppliedAt(site: Site): number {
  const now = Date.now();
  const isPending = activeJobs(site.id).some(({ kind }) => kind === withdrawJob.kind);
  return isPending || reloadSite(site).liveVersion !== site.liveVersion ? 0 : now;
}

/** Sends the plugin what it lacks of the live version, then has it switch to that version whole. */
export async function pushToWordPress(site: Site, signal?: AbortSignal): Promise<SyncResult> {
  const files = liveFiles(site);
  const { missing } = await callPlugin(site, { action: "offer", parts: files.flatMap(partNames) }, { signal });
  const wanted = new Set(missing);
  const written = files.filter((file) => partNames(file).some((name) => wanted.has(name)));
  for (const parts of batchesOf(written, wanted)) await callPlugin(site, { action: "store", parts }, { signal });
  const version = {
    number: site.liveVersion,
    asOf: withdrawalsAppliedAt(site),
    sitemaps: Object.fromEntries(sitemapNames(site).map((name) => [name, fileUrl(site, name)])),
    files: Object.fromEntries(
      files.map((file) => [file.name, { kind: file.kind, type: file.contentType, parts: partNames(file) }]),
    ),
  };
  await callPlugin(site, { action: "switch", version }, { signal });
  return { written: written.map(({ name }) => name), removed: [] };
}
