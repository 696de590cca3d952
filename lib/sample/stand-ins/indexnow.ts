import * as z from "zod";
import { type Call, createStandIn, fetchAllowed, type Reply, type StandIn, type StandInOptions } from "./stand-in";

const MAX_URLS = 10_000;
const KEY = /^[a-zA-Z0-9-]{8,128}$/;

export interface IndexNowMessage {
  urls: string[];
}

const submission = z.object({
  host: z.string().min(1),
  key: z.string(),
  keyLocation: z.url().optional(),
  urlList: z.array(z.url()).min(1).max(MAX_URLS),
});

function readSubmission({ method, query, contentType, body }: Call): z.infer<typeof submission> | undefined {
  if (method === "GET") {
    const url = query.get("url") ?? "";
    const keyLocation = query.get("keyLocation") ?? undefined;
    return submission.safeParse({ host: URL.parse(url)?.host, key: query.get("key"), keyLocation, urlList: [url] })
      .data;
  }
  if (method !== "POST" || contentType !== "application/json") return undefined;
  try {
    return submission.safeParse(JSON.parse(body)).data;
  } catch {
    return undefined;
  }
}

function refuse(status: number, errorCode: string, text: string, urls: string[] = []): Reply<IndexNowMessage> {
  const body = JSON.stringify({ errorCode, message: text, details: null });
  return { status, body, contentType: "application/json", message: { urls } };
}

/** Answers as indexnow.org describes, and really fetches the key file. */
export function indexNowStandIn(options: StandInOptions): StandIn<IndexNowMessage> {
  return createStandIn(async (call) => {
    const sent = readSubmission(call);
    if (!sent) return refuse(400, "InvalidRequestParameters", "Give a host, a key and 1 to 10,000 URLs.");
    const { host, key, urlList: urls } = sent;
    if (!KEY.test(key)) return refuse(422, "InvalidRequestParameters", "The key is malformed.", urls);

    const keyFile = new URL(sent.keyLocation ?? `/${key}.txt`, urls[0]);
    const folder = new URL(".", keyFile).pathname;
    const covered = (url: URL): boolean => url.host === host && url.pathname.startsWith(folder);
    if (!covered(keyFile) || !urls.every((url) => covered(new URL(url)))) {
      return refuse(422, "InvalidRequestParameters", "A URL is outside the host or the key's folder.", urls);
    }
    const served = await fetchAllowed(keyFile.href, options);
    if (served?.body.toString().trim() !== key) {
      return refuse(403, "UserForbiddedToAccessSite", "The key file is missing or holds another key.", urls);
    }
    return { status: 200, message: { urls } };
  });
}
