import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/listed-pages";
import { updateSettings } from "../../sites/site";
import { forwardingOf } from "./forwarding";

freshDataFolder();

test("the names that are passed on cover whatever a site publishes", async () => {
  const stored = await storedSite({
    "/": {},
    "/blog/a": { date: Date.UTC(2024, 0, 1), media: { images: [{ url: "https://example.test/a.jpg" }] } },
  });
  const blog = { name: "blog", patterns: ["/blog/*"] };
  const stems = { index: "map", pages: "p", images: "pictures", text: "urls", html: "contents", rss: "feed" };
  const settings = { stems, gzip: true, indexNowKeyFile: true, sections: [blog], extraFeeds: [blog] };
  const forwarding = forwardingOf(await updateSettings(stored.id, { files: settings }));
  const ours = new RegExp(`^(${forwarding.names})$`);
  const globs = new RegExp(`^(${forwarding.globs.join("|").replaceAll("*", ".*")})$`);
  const names = (await stored.publish()).files.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["p-blog-1.xml.gz", "pictures-1.xml.gz", "feed-blog.xml"]));
  expect(names.filter((name) => !ours.test(name) || !globs.test(name))).toEqual([]);
});
