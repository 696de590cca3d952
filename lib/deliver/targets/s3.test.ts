import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { failure } from "@/e2e/support/uploaded-site";
import { addSite, deliverBy } from "@/e2e/support/versions";
import { testConnection } from "../deliver";

// What only Amazon says or does. Everything else is tested against SeaweedFS.

freshDataFolder();

const SECRET = "the-secret-key";
const BLOCKED =
  'User: arn:aws:iam::123456789012:user/mapwright is not authorized to perform: s3:PutObject on resource: "arn:aws:s3:::example-site/sitemap.xml" because public access control lists (ACLs) are blocked by the BlockPublicAcls block public access setting.';

/** A bucket that the host names: its name is the first part of 127.0.0.1. */
async function bucketInHost({ refusal, ...method } = {}) {
  const paths = [];
  const endpoint = await serve((request, response) => {
    paths.push(request.resume().url);
    if (request.url.startsWith("/?list-type")) return response.end("<ListBucketResult></ListBucketResult>");
    if (!refusal) return response.end();
    const [status, code, message] = refusal;
    response.writeHead(status).end(`<Error><Code>${code}</Code><Message>${message}</Message></Error>`);
  });
  const chosen = { kind: "s3", endpoint, bucket: "127", user: "editor", ...method };
  return { paths, site: await deliverBy(await addSite(), chosen, { secret: { password: SECRET } }) };
}

test("a bucket that is named in the host is not named again in the path", async () => {
  const { site, paths } = await bucketInHost();
  await testConnection(site);
  expect(paths.filter((path) => path.startsWith("/127"))).toEqual([]);
});

test.each([
  [[403, "AccessDenied", BLOCKED], true, false, /Block Public Access.*Untick “Make each file public”/],
  [[403, "AccessDenied", "Access Denied"], true, false, /Access Denied.*untick “Make each file public”/],
  [[403, "AccountProblem", "There is a problem with your account."], false, false, /problem with your account/],
  [[400, "InvalidRequest", `Cannot use ${SECRET} here.`], false, false, /Cannot use … here.*Waiting will not help/],
  [[503, "SlowDown", "Please reduce your request rate."], false, true, /reduce your request rate/],
])("the refusal %j is given in the storage's own words", async (refusal, publicRead, retried, words) => {
  const {
    retry = false,
    message,
    remedy,
  } = await failure(testConnection((await bucketInHost({ refusal, publicRead })).site));
  expect([retry, `${message} ${remedy}`]).toEqual([retried, expect.stringMatching(words)]);
});
