import { expect, test } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { SCHEDULE } from "../activity/record";
import { restoreVersion } from "../publish/versions/restore";
import { publishStep } from "./steps";

freshDataFolder();

test("an automatic publication that was waiting for its turn does not undo a restore", async () => {
  const web = await website(serve);
  web.texts["/mistake"] = "Published by mistake";
  await web.republish();
  const beforeTheRestore = web.site();
  await restoreVersion(web.site(), 1, EDITOR);
  const context = {
    site: beforeTheRestore,
    actor: SCHEDULE,
    request: { trigger: "cycle" },
    signal: new AbortController().signal,
  };
  expect((await publishStep(context)).result).toBe("needs-approval");
  expect(await (await fetch(`${web.root}sitemap.txt`)).text()).toMatch(/\/about\n(?!.*mistake)/s);
});
