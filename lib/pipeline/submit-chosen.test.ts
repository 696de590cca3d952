import { expect, test } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { work } from "@/e2e/support/sample-cycle";
import { activeJobs } from "../jobs/status";
import { chooseUrls } from "../pages/choices/choices";
import { urlFilter } from "../pages/list/filter";
import { submitChosen } from "./submit-chosen";

freshDataFolder();

const pages = { "/a": "One", "/b": "Two", "/blog/c": "Three", "/blog/d": "Four", "/blog/e": "Five" };

test("ticked URLs and a whole filter go out together, without those that are excluded", async () => {
  const web = await website(serve, { pages });
  const indexNow = await web.on.indexnow();
  await chooseUrls(web.site(), { paths: ["/blog/e"] }, { kind: "exclude" }, EDITOR);
  expect(await submitChosen(web.site(), { ids: [web.pageId("/a")] }, EDITOR)).toMatch(/^Submitting 1 URL\. Each/);
  expect(await submitChosen(web.site(), { filter: urlFilter.parse({ folder: "/blog/" }) }, EDITOR)).toMatch(
    /^Submitting 2 URLs\. 1 other is excluded/,
  );
  await work();
  expect(indexNow.received.map(({ urls }) => web.local(urls))).toEqual([["/a", "/blog/c", "/blog/d"]]);
});

test("when nothing would be sent, it says why instead of starting", async () => {
  const web = await website(serve, { pages });
  const chosen = { ids: [web.pageId("/a")] };
  await web.on.websub();
  await expect(submitChosen(web.site(), chosen, EDITOR)).rejects.toThrow("No engine that takes single URLs");
  await web.on.indexnow();
  await chooseUrls(web.site(), chosen, { kind: "exclude" }, EDITOR);
  await expect(submitChosen(web.site(), chosen, EDITOR)).rejects.toThrow("never submitted");
  expect(activeJobs(web.id).map(({ kind }) => kind)).not.toContain("submit");
});
