import assert from "node:assert/strict";
import { createHash } from "node:crypto";

const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** The body, or undefined if the server is down or dies half way. */
async function download(url) {
  const fetching = fetch(url).then(async (response) => ({ status: response.status, body: await response.text() }));
  return fetching.catch(() => undefined);
}

/** Each listed URL with its date, as the files themselves give them. */
function listedIn(files) {
  const children = all(files["sitemap.xml"], /<loc>[^<]*\/([^/<]+)<\/loc>/g);
  for (const name of children) assert.match(files[name] ?? "", /<\/urlset>\s*$/, `The index names ${name}.`);
  const entries = children.flatMap((name) => all(files[name], /<url>(.*?)<\/url>/gs));
  const dated = entries.map((entry) => [all(entry, /<loc>(.*?)</g)[0], Date.parse(all(entry, /<lastmod>(.*?)</g)[0])]);
  const inText = Object.keys(files).flatMap((name) =>
    /^sitemap.*\.txt$/.test(name) ? files[name].trim().split("\n") : [],
  );
  assert.deepEqual(inText.toSorted(), dated.map(([url]) => url).sort(), "The text and XML sitemaps differ.");
  return Object.fromEntries(dated);
}

/**
 * Fetches every served file and checks that they are one whole version. Undefined when there is nothing to judge:
 * nothing is published, the server is down, or a new version went live meanwhile.
 */
export async function readServed(site) {
  const live = site.live();
  const answers = await Promise.all(live.files.map(({ url }) => download(url)));
  if (live.version === null || answers.includes(undefined) || site.live().version !== live.version) return undefined;
  const files = {};
  for (const [at, { name, hash }] of live.files.entries()) {
    const { status, body } = answers[at];
    assert.equal(status, 200, `${name} of version ${live.version} answered ${status}.`);
    assert.equal(createHash("sha256").update(body).digest("hex"), hash, `${name} is not version ${live.version}'s.`);
    files[name] = body;
  }
  return { files, listed: listedIn(files), root: new URL(".", live.files[0].url).href };
}
