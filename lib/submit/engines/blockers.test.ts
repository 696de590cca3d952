import { expect, test } from "vitest";
import { website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { deliverBy } from "@/e2e/support/versions";
import { publicAddressSetting } from "../../settings/app-settings";
import { dueSiteIds } from "../outbox/due";
import { submitPlan } from "../plan";

freshDataFolder();

test("files on another host go to no webmaster API until they are on the site, but chosen pages do", async () => {
  const web = await website(serve);
  await publicAddressSetting.set(await web.serveElsewhere());
  await deliverBy(web.site(), { kind: "served", onSiteHost: false });
  await web.publish();
  const engines = [await web.on.google(), await web.on.bing(), await web.on.yandex()];
  const [, bing, yandex] = engines;
  expect(await web.submit()).toMatchObject({ outcome: "trouble", sent: 0 });
  expect(engines.flatMap(({ requests }) => requests)).toEqual([]);
  for (const { blocker } of (await submitPlan(web.site())).engines)
    expect(blocker.remedy).toMatch(/Put the sitemaps on the site/);

  expect(await web.submit({ paths: ["/about"] })).toMatchObject({ outcome: "sent", sent: 2 });
  expect([bing.batches.flat(), yandex.queue].map(web.local)).toEqual([["/about"], ["/about"]]);
  expect([...bing.requests, ...yandex.requests].filter((url) => /Feed|sitemaps/.test(url))).toEqual([]);
  expect(dueSiteIds()).toEqual([]);

  await deliverBy(web.site(), { kind: "served", onSiteHost: true });
  await web.publish();
  expect(await web.submit()).toMatchObject({ outcome: "sent", sent: 3 + 3 + 2 });
});
