import { afterEach, expect, test, vi } from "vitest";
import { googleError, googleQuotaError } from "@/e2e/engines/google";
import { website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { inspectInGoogle, inspectionsLeftToday } from "../../coverage/inspect";
import { propertiesFor } from "../accounts/account-sites";
import { getEngine } from "../engines/lookup";
import { google as adapter } from "./google";
import { RecordingClient } from "./recording-client";
import { withSession } from "./session";

freshDataFolder();
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("each permission level is read in both of Google's spellings", async () => {
  const web = await website(serve);
  const google = await web.on.google();
  const mayNot = ["siteRestrictedUser", "SITE_RESTRICTED_USER", "siteUnverifiedUser", "SITE_UNVERIFIED_USER"];
  const blocked = [];
  for (const level of ["siteOwner", "SITE_OWNER", "siteFullUser", "SITE_FULL_USER", ...mayNot]) {
    google.state.properties[web.root] = level;
    if ((await propertiesFor(web.site(), google.credentialId))[0].blocker) blocked.push(level);
  }
  expect(blocked).toEqual(mayNot);
});

test("a limit that Google does not call daily blocks no later inspection", async () => {
  const web = await website(serve);
  const google = await web.on.google();
  const about = { path: "/about", spelling: null };
  for (const fault of [googleQuotaError("Queries per minute"), googleError(429, `Quota exceeded for ${web.root}.`)]) {
    google.failNext(fault, (url) => url.includes("inspect"));
    await expect(inspectInGoogle(web.site(), about)).rejects.toMatchObject({
      problem: { kind: "inspection-quota", message: expect.stringContaining("Quota exceeded for") },
    });
    expect(inspectionsLeftToday(web.site())).toBeGreaterThan(0);
    expect(await inspectInGoogle(web.site(), about)).toMatchObject({ state: "indexed" });
  }
});

test("the sites of one account together keep to 20 calls a second and 200 a minute", async () => {
  const web = await website(serve);
  const google = await web.on.google();
  vi.useFakeTimers({ toFake: ["performance"] });
  vi.spyOn(RecordingClient.prototype, "pause").mockImplementation(async (time) => void vi.advanceTimersByTime(time));
  for (let site = 0; site < 10; site++) {
    await withSession(getEngine(web.id, google.id), {}, async (session) => {
      for (let file = 0; file < 42; file++)
        await adapter.files.send(session, { url: `${web.root}${site}-${file}.xml` });
    });
  }
  expect(google.submitted).toHaveLength(420);
});
