import { expect, test } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { work } from "@/e2e/support/sample-cycle";
import { moveAndCrawl } from "../pipeline/move-site";
import { adoptSite } from "../sites/register";
import { submitPlan } from "./plan";

freshDataFolder();

test("after a move the engines hear only of the new address, starting afresh from its home page", async () => {
  const web = await website(serve);
  await adoptSite(web.id);
  const [indexNow, hub, google] = [await web.on.indexnow(), await web.on.websub(), await web.on.google()];
  await web.submit({ everything: true });
  for (const list of [indexNow.received, hub.received, google.submitted]) list.length = 0;

  const origin = await web.serveElsewhere();
  await moveAndCrawl(web.site(), { address: origin, allowPrivate: true }, EDITOR);
  await work();
  await web.submit();

  expect(indexNow.received).toMatchObject([{ status: 200, urls: [`${origin}/`] }]);
  expect(hub.received.flatMap(({ feeds }) => feeds).sort()).toEqual([`${origin}/atom.xml`, `${origin}/rss.xml`]);
  expect(google.submitted).toEqual([]);
  const [forIndexNow, , forGoogle] = (await submitPlan(web.site())).engines;
  expect(forIndexNow.offered).toBe(2);
  expect(forGoogle.blocker.message).toMatch(/does not take in the site's URL/);
});
