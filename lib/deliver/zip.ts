import { setImmediate as nextTurn } from "node:timers/promises";
import { Zip, ZipDeflate } from "fflate";
import { AppError } from "../base/errors";
import { KIB } from "../base/limits";
import { readStored } from "../files/store";
import type { PublishedFile } from "../publish/versions/versions";
import type { Site } from "../sites/site";
import { liveFiles } from "./live-files";

const SLICE = 256 * KIB;

async function* zipChunks(files: PublishedFile[]): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const file of files) {
    const entry = new ZipDeflate(file.name);
    // Unix, rw-r--r--: unpacked on a server, the files must be readable by the web server.
    Object.assign(entry, { mtime: file.changedAt, os: 3, attrs: 0o100644 * 2 ** 16 });
    zip.add(entry);
    const body = readStored(file.hash);
    for (let start = 0; start === 0 || start < body.length; start += SLICE) {
      entry.push(body.subarray(start, start + SLICE), start + SLICE >= body.length);
      yield* ready.splice(0);
      await nextTurn();
    }
  }
  zip.end();
  yield* ready;
}

/** The live version as a ZIP, made a slice at a time, so that a large one neither fills memory nor stalls screens. */
export function liveZip(site: Site): { name: string; body: ReadableStream<Uint8Array> } {
  const files = liveFiles(site);
  if (files.length === 0) throw new AppError("not-published");
  const chunks = zipChunks(files);
  return {
    name: `${new URL(site.scope.published.origin).hostname.replace(/[^\w.-]/g, "")}-sitemaps-${site.liveVersion}.zip`,
    body: new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    }),
  };
}
