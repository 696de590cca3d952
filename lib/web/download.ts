import type { Site } from "../sites/site";

function attachment(site: Site, name: string, contentType: string): HeadersInit {
  const host = new URL(site.url).hostname.replace(/[^\w.-]/g, "");
  return {
    "content-type": `${contentType}; charset=utf-8`,
    "content-disposition": `attachment; filename="${host}-${name}"`,
    "cache-control": "no-store",
  };
}

/** Each chunk is made only when the browser is ready for it. */
export function textDownload(
  site: Site,
  name: string,
  chunks: AsyncGenerator<string>,
  contentType = "text/plain",
): Response {
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(Buffer.from(next.value));
    },
    async cancel() {
      await chunks.return(undefined);
    },
  });
  return new Response(body, { headers: attachment(site, name, contentType) });
}

export function csvDownload(site: Site, name: string, chunks: AsyncGenerator<string>): Response {
  return textDownload(site, `${name}.csv`, chunks, "text/csv");
}

export function jsonDownload(site: Site, name: string, json: string): Response {
  return new Response(json, { headers: attachment(site, `${name}.json`, "application/json") });
}
