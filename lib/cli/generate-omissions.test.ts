import { expect, test } from "vitest";
import { crawledSite, html, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { omissionNotes } from "./generate-omissions";

freshDataFolder();

test("videos without a thumbnail and faulty alternates are told by kind, with their pages", async () => {
  const alternate = (code, href) => `<link rel="alternate" hreflang="${code}" href="${href}">`;
  const site = await crawledSite(
    withHome({
      "/films": html("Films", { main: numbered(5, (n) => `<p><video src="/${n}.mp4"></video></p>`).join("") }),
      "/hello": html("Hello", { head: alternate("fr", "/bonjour") + alternate("german", "/hallo") }),
      "/bonjour": html("Bonjour"),
    }),
  );
  await site.crawl();
  await site.publish();
  const messages = omissionNotes(site.id).map(({ message }) => message.replaceAll(site.origin, ""));
  expect(messages.sort()).toEqual([
    "Invalid or ignored hreflang links. Bad language code: /hallo (german) on /hello.",
    "Invalid or ignored hreflang links. One-way alternate: /bonjour (fr) on /hello.",
    "Videos omitted. No thumbnail: /1.mp4 on /films, /2.mp4 on /films, /3.mp4 on /films, and 2 more.",
  ]);
});
