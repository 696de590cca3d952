import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { atomFeed, permanentId, rssFeed } from "./feeds";

const READ = `import feedparser, json, sys
d = feedparser.parse(sys.stdin.buffer)
print(json.dumps({"bozo": bool(d.bozo), "version": d.version, "updated": d.feed.updated_parsed[:3],
  "links": sorted(link.rel for link in d.feed.links),
  "entries": [[e.id, e.link, e.title, e.summary, e.get("published_parsed", e.get("updated_parsed"))[:6]] for e in d.entries]}))`;

// Debian's package is for the system's Python, which need not be the first on the PATH.
const python = ["python3", "/usr/bin/python3"].find(
  (name) => spawnSync(name, ["-c", "import feedparser"]).status === 0,
);

const FEED = {
  idHost: "example.test",
  idPath: "/#feed",
  title: "Fish & chips",
  author: "Acme",
  description: "New pages",
  language: "en-GB",
  homeUrl: "https://example.test/",
  selfUrl: "https://example.test/feed.xml",
  hubs: ["https://hub.test/?a=1&b=2"],
  since: Date.UTC(2023, 0, 1),
  items: [
    {
      path: "/a",
      url: "https://example.test/a?x=1&y=2",
      title: "Caffè \u0008🗺",
      summary: "1 < 2",
      date: Date.UTC(2024, 1, 29, 3, 4, 5),
    },
  ],
};

test.for([
  // RSS's description is HTML, and Atom's summary plain text.
  { version: "rss20", write: rssFeed, summary: "1 &lt; 2" },
  { version: "atom10", write: atomFeed, summary: "1 < 2" },
])("feedparser reads $version with no error flag, full or empty", ({ version, write, summary }, { skip }) => {
  skip(!python && !process.env.CI, "Install python3-feedparser to run this test.");
  const read = (feed) => JSON.parse(spawnSync(python, ["-c", READ], { input: write(feed) }).stdout);
  const common = { bozo: false, version, links: ["alternate", "hub", "self"] };
  const entry = [permanentId("example.test", "/a"), FEED.items[0].url, "Caffè 🗺", summary, [2024, 2, 29, 3, 4, 5]];
  expect(read(FEED)).toEqual({ ...common, updated: [2024, 2, 29], entries: [entry] });
  expect(read({ ...FEED, items: [] })).toEqual({ ...common, updated: [2023, 1, 1], entries: [] });
});

test("an id is the version 5 UUID of the first host and the path, and must never change", () => {
  expect(permanentId("example.test", "/a")).toBe("urn:uuid:d6ef2e50-2f68-5976-b61d-21d94ee5cbb6");
});
