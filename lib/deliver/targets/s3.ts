import aws4 from "aws4";
import { DomUtils, parseDocument } from "htmlparser2";
import { MINUTE } from "../../base/clock";
import type { ErrorKind } from "../../base/error-kinds";
import { AppError, isAppError } from "../../base/errors";
import { shorten } from "../../base/words";
import type { FolderEntry } from "../../files/output-folder";
import { createClient, type HttpRequest, type HttpResponse } from "../../http/client";
import { header } from "../../http/headers";
import { outboundProxy } from "../../settings/proxy";
import type { MethodOf } from "../method";
import { loginError, permissionError, refusalError, timeoutError, wordsOf } from "./remote";
import { LARGEST_FILE, type Target, type TargetAccess } from "./target";

type S3 = MethodOf<"s3">;
type Nodes = Parameters<typeof DomUtils.getElementsByTagName>[1];

const NOT_EACH_FILE = "“Make each file public”, and allow reading in the bucket's policy.";

const parseXml = (body: Buffer): Nodes => parseDocument(body.toString(), { xmlMode: true });
const textOf = (tag: string, within: Nodes): string =>
  DomUtils.textContent(DomUtils.getElementsByTagName(tag, within, true, 1));

function refusal(response: HttpResponse, method: S3, action: string, { place, secret }: TargetAccess): AppError {
  const { host } = new URL(method.endpoint);
  const answer = parseXml(response.body);
  const code = textOf("Code", answer);
  const said = textOf("Message", answer);
  // Amazon starts with who asked for what, and gives the reason last.
  const words = wordsOf(said.replace(/^User: .*? (?=because )/s, "… "), secret);
  const { status } = response;
  const problem = (kind: ErrorKind, message: string, remedy: string): AppError =>
    new AppError(kind, { message, remedy });

  if (/^(InvalidAccessKeyId|SignatureDoesNotMatch)$/.test(code) || status === 401) {
    return loginError(host, method.user, "access key ID and the secret key", words);
  }
  if (code === "NoSuchBucket") {
    return problem("target-path", `There is no bucket “${method.bucket}” at ${host}.`, "Check the bucket's name.");
  }
  if (code === "RequestTimeTooSkewed") {
    return problem("target-clock", `${host} and this server disagree about the time.`, "Set this server's clock.");
  }
  if (code === "AccessControlListNotSupported") {
    const remedy = `Untick ${NOT_EACH_FILE}`;
    return problem("target-permission", "This bucket does not let single files be made public.", remedy);
  }
  if (code === "AuthorizationHeaderMalformed" || (status >= 300 && status < 400)) {
    const region = header(response.headers, "x-amz-bucket-region") ?? textOf("Region", answer);
    const message = `The bucket is in another region${region && ` (${shorten(region, 40)})`}.`;
    return problem("target-region", message, "Correct the region and the storage's URL.");
  }
  if (status === 403 && /BlockPublicAcls/.test(said)) {
    const message = `The bucket's Block Public Access setting does not let single files be made public.${words}`;
    return problem("target-permission", message, `Untick ${NOT_EACH_FILE}`);
  }
  if (status === 403) {
    const { message, remedy } = permissionError(action, place, words).problem;
    // Other providers, and Amazon for another account's key, don't say that this is the cause.
    const blocked = method.publicRead && action === "write to" ? ` If it already may, untick ${NOT_EACH_FILE}` : "";
    return problem("target-permission", message, remedy + blocked);
  }
  const message = `${host} returned status code ${status}${code && ` (${shorten(code, 60)})`} when asked to ${action} the bucket.${words}`;
  const passing =
    (status >= 500 && status !== 501) ||
    [408, 429].includes(status) ||
    /^(RequestTimeout|OperationAborted)$/.test(code);
  if (!passing) return refusalError(message, "Check the storage's URL and the bucket's settings.");
  return new AppError("target-refused", { message, remedy: "Try again later.", retry: true });
}

function regionOf({ region, endpoint }: S3): string {
  return region || (/(?:^|\.)s3[.-]([a-z]+(?:-[a-z]+)+-\d+)\./.exec(new URL(endpoint).hostname)?.[1] ?? "us-east-1");
}

const encode = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** A PUT replaces an object whole or not at all, so nothing needs a draft name. */
export async function s3Target(method: S3, access: TargetAccess): Promise<Target> {
  const { place, secret, allowPrivate, signal } = access;
  const { origin, host, pathname } = new URL(method.endpoint);
  // Providers print the address with the bucket in its host, at its end, or nowhere.
  const start = pathname.replace(/\/+$/, "");
  let bucketPath = start.endsWith(`/${method.bucket}`) ? start : `${start}/${method.bucket}`;
  const prefix = method.path && `${method.path}/`;
  const objectPath = (name: string): string => `${bucketPath}/${(prefix + name).split("/").map(encode).join("/")}`;
  const client = createClient({
    trusted: { url: origin, allowPrivate },
    timeout: 5 * MINUTE,
    proxy: allowPrivate ? undefined : outboundProxy(),
  });

  async function call(
    action: string,
    request: Pick<HttpRequest, "method" | "headers"> & { path: string; body?: Buffer },
  ): Promise<Buffer> {
    const signed = aws4.sign(
      { method: "GET", ...request, host, service: "s3", region: regionOf(method) },
      { accessKeyId: method.user, secretAccessKey: secret.password },
    );
    const headers = Object.fromEntries(
      Object.entries(signed.headers ?? {}).map(([name, value]) => [name.toLowerCase(), String(value)]),
    );
    const response = await client
      .send({ ...request, url: origin + request.path, headers, maxBytes: LARGEST_FILE, signal })
      .catch((error: unknown) => {
        throw isAppError(error, "timeout") ? timeoutError(host) : error;
      });
    if (response.status >= 300) throw refusal(response, method, action, access);
    return response.body;
  }

  async function listPage(bucket: string, query: string): Promise<Nodes> {
    const path = `${bucket || "/"}?list-type=2&delimiter=%2F&prefix=${encode(prefix)}${query}`;
    const page = parseXml(await call("list", { path }));
    if (DomUtils.getElementsByTagName("ListBucketResult", page, true, 1).length > 0) return page;
    const message = `${host} does not respond as S3-compatible storage does.`;
    throw new AppError("target-refused", { message, remedy: "Enter the storage's API URL, not the site's." });
  }

  /** A host such as files.example.com may be the bucket “files”, or storage that holds it. Only its answers tell. */
  async function findBucket(): Promise<string> {
    try {
      await listPage(start, "&max-keys=1");
      return start;
    } catch (asHost) {
      if (!isAppError(asHost) || asHost.problem.retry) throw asHost;
      // Storage lists its buckets at the top, or refuses to. Any other refusal is the bucket's own.
      await listPage(bucketPath, "&max-keys=1").catch((inPath: unknown) => {
        throw isAppError(asHost, "target-refused") || isAppError(inPath, "target-path") ? inPath : asHost;
      });
      return bucketPath;
    }
  }

  if (host.startsWith(`${method.bucket}.`) && bucketPath !== start) {
    bucketPath = await findBucket().catch(async (error: unknown) => {
      await client.close();
      throw error;
    });
  }

  async function list(): Promise<Map<string, FolderEntry>> {
    const entries = new Map<string, FolderEntry>();
    const tokens = new Set<string>();
    for (let token = ""; !tokens.has(token); ) {
      tokens.add(token);
      const page = await listPage(bucketPath, token && `&continuation-token=${encode(token)}`);
      for (const object of DomUtils.getElementsByTagName("Contents", page)) {
        entries.set(textOf("Key", object).slice(prefix.length), {
          bytes: Number(textOf("Size", object)),
          kind: "file",
        });
      }
      token = textOf("NextContinuationToken", page);
    }
    return entries;
  }

  return {
    place,
    list,
    read: (name) => call(`read ${name} in`, { path: objectPath(name) }),
    stage:
      async ({ name, contentType, read }) =>
      async () => {
        const headers = {
          "content-type": contentType,
          // Without it, a CDN in front of the bucket may keep an old sitemap for a day.
          "cache-control": "max-age=300",
          ...(method.publicRead && { "x-amz-acl": "public-read" }),
        };
        await call("write to", { method: "PUT", path: objectPath(name), headers, body: read() });
      },
    remove: async (name) => void (await call(`remove ${name} from`, { method: "DELETE", path: objectPath(name) })),
    close: () => client.close(),
  };
}
