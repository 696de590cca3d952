import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { html, moved } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { pngLogo } from "@/e2e/support/logo";
import { monitoredSite } from "@/e2e/support/monitored-site";
import { crawledSample, EDITOR, work } from "@/e2e/support/sample-cycle";
import { storedSite } from "@/e2e/support/sites";
import { markIntended } from "../monitor/intended";
import { addRule } from "../pages/rules/rules";
import { requestPublish, requestSubmit } from "../pipeline/requests";
import { publishSite } from "../publish/publish";
import { updateSettings } from "../sites/site";
import { saveCoverageDay } from "../store/coverage/days";
import { sql } from "../store/database/sql";
import { saveReportedWithdrawal } from "../store/pages/withdrawals";
import { write } from "../store/transaction";
import { readAgency, saveAgency } from "./agency";
import { reportHtml } from "./html";
import { reportMonths } from "./months";
import { clientReport } from "./report";
import { reportText } from "./text";

const reportOf = (site, key) =>
  clientReport(
    site,
    reportMonths(site).find((month) => month.key === key),
  );
const textOf = (site, key) => reportText(reportOf(site, key));
const figuresOf = (site, key) => reportOf(site, key).figures.map(({ value }) => value);
const SIGN_IN_FORM = '<form method="post"><input name="user"><input name="pass" type="password"></form>';
const gone = () => ({ status: 404 });

describe("a crawled site", () => {
  freshDataFolder();
  beforeEach(() => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-04T12:00Z"), shouldAdvanceTime: true });
  });
  afterEach(() => void vi.useRealTimers());

  async function crawlAt(site, time) {
    vi.setSystemTime(time);
    await site.crawl();
  }

  test("each page counts once, and one that the site withdrew is not named", async () => {
    const site = await monitoredSite(12);
    const [edited, deleted, flapping, withdrawn] = site.posts;
    const edit = (title) => site.harm([edited], () => html(title, { main: `All about ${title}`, links: ["/fresh"] }));
    site.broken["/fresh"] = html("Fresh <b>bread</b>");
    edit("Rye");
    site.harm([flapping, withdrawn], gone);
    await crawlAt(site, "2027-01-05T12:00Z");
    await write(() => saveReportedWithdrawal(site.id, withdrawn, Date.now()));
    edit("Spelt");
    site.harm([deleted], gone);
    site.repair([flapping]);
    await crawlAt(site, "2027-01-06T12:00Z");

    expect(figuresOf(site.site(), "2027-01").slice(0, 3)).toEqual(["1", "1", "2"]);
    const text = textOf(site.site(), "2027-01");
    expect(text).toContain(`- Fresh <b>bread</b> (/fresh)\n\n1 updated page\n- Spelt (${edited})`);
    expect(text).toContain(`2 removed pages, among them\n- ${deleted}\n\n`);
    expect(reportHtml(reportOf(site.site(), "2027-01"))).toContain("Fresh &lt;b&gt;bread");
  });

  test("a page that we exclude does not count, and one that the site has locked is not named", async () => {
    const site = await monitoredSite(12);
    const [edited, locked, search] = site.posts;
    for (const path of ["/draft", "/later", "/members"]) site.broken[path] = html(`New at ${path}`);
    site.harm([edited], () => html("Edited", { links: ["/draft", "/later", "/members"] }));
    await crawlAt(site, "2027-01-05T12:00Z");
    expect(figuresOf(site.site(), "2027-01").slice(0, 3)).toEqual(["3", "1", "0"]);

    for (const pattern of ["/draft", edited]) await addRule(site.site(), { pattern, action: "exclude" }, EDITOR);
    site.harm([locked], () => ({ status: 401 }));
    site.harm([search], () => html("Log in", { main: SIGN_IN_FORM }));
    for (const day of [10, 12, 14, 20]) await crawlAt(site, `2027-01-${day}T12:00Z`);
    expect([locked, search].map((path) => site.page(path).verdict)).toEqual(["forbidden", "utility"]);
    expect(figuresOf(site.site(), "2027-01").slice(0, 3)).toEqual(["2", "0", "1"]);

    site.harm(["/members"], () => ({ status: 403 }));
    for (const day of [10, 12, 14, 20]) await crawlAt(site, `2027-02-${day}T12:00Z`);
    await addRule(site.site(), { pattern: "/later", action: "exclude" }, EDITOR);
    expect(textOf(site.site(), "2027-01")).toContain("1 new page\n\n1 removed page\n\n");
  });

  test("a past month shows its incidents as they stood, whatever happens later, and no other site's", async () => {
    const [site, other] = [await monitoredSite(20), await monitoredSite(12)];
    site.harm(site.posts.slice(0, 5));
    site.harm(site.posts.slice(5, 11), gone);
    await crawlAt(site, "2027-01-10T09:00Z");
    site.repair(site.posts.slice(0, 5));
    await crawlAt(site, "2027-01-10T14:00Z");
    vi.setSystemTime("2027-02-01T08:00Z");
    const january = textOf(site.site(), "2027-01");
    expect(january).toContain("The site had 2 incidents. 1 was repaired. 1 was still open at the month's end.");
    expect(january).toContain(
      "6 pages could not be found\n  Found: 10 Jan 2027, 09:00\n  Outcome: Still open at the month's end, after 22 days",
    );
    expect(january).toMatch(
      /5 pages told search engines.*\n.*\n {2}Outcome: Repaired by 10 Jan 2027, 14:00, after 5 hours/,
    );

    site.harm(site.posts.slice(11, 13), gone);
    site.harm(site.posts.slice(13, 18), () => moved("/about"));
    await crawlAt(site, "2027-02-10T09:00Z");
    await markIntended(
      site.site(),
      site.incidents().find(({ cause }) => cause === "not-found"),
      EDITOR,
    );
    expect(textOf(site.site(), "2027-01")).toBe(january);
    const february = textOf(site.site(), "2027-02");
    expect(february).toContain("The site had 2 incidents. 1 was intended. 1 is still open.");
    expect(february).toMatch(/8 pages could not be found\n.*\n.*Confirmed as intended on 10 February 2027/);
    expect(february).not.toMatch(/editor|mapwright|crawl/i);
    expect(textOf(other.site(), "2027-01")).toContain("No incident was found");
  });

  test("what nobody looked at is not known, and is not zero", async () => {
    const site = await monitoredSite(3);
    const NOTHING = Array(5).fill(undefined);
    expect(figuresOf(site.site(), "2027-01")).toEqual(NOTHING.with(3, "0"));
    expect(textOf(site.site(), "2027-01")).toContain("Changes show from the second reading on.");
    await crawlAt(site, "2027-03-02T12:00Z");
    expect(figuresOf(site.site(), "2027-02")).toEqual(NOTHING);
    expect(textOf(site.site(), "2027-02")).toContain("Google Search Console is not connected for this site");
    expect(figuresOf(site.site(), "2027-03")).toEqual(["0", "0", "0", "0", undefined]);

    // As after an upgrade from a release that did not look for incidents.
    await write(() => sql("UPDATE RobotsVersion SET seenAt = ?").run(Date.now()));
    expect(figuresOf(site.site(), "2027-01")).toEqual(NOTHING);
  });

  test("coverage is the month's last figure, with its basis, against the last one before it", async () => {
    const site = await storedSite("https://shop.test/");
    const days = { "01-10": [40, 60], "01-30": [60, 40], "01-31": [0, 100], "02-27": [150, 50], "03-05": [1, 1] };
    await write(() => {
      for (const [day, [indexed, notIndexed]] of Object.entries(days))
        saveCoverageDay(site.id, { day: `2027-${day}`, listed: 200, indexed, notIndexed });
    });
    vi.setSystemTime("2027-04-02T12:00Z");
    // Google's 31 January ends in February here.
    expect(textOf(site, "2027-01")).toMatch(
      /On 30 January 2027, 60% were indexed: 60 of 100 pages. That is up 20 points from 40% of 100 pages on 10 January 2027.*100 of the 200 pages in the sitemap/s,
    );
    expect(textOf(site, "2027-02")).toMatch(/75% were.*up 15 points from 60% of 100 pages on 30 January.*every page/s);
    expect(textOf(site, "2027-03")).toContain("down 25 points");
    expect(figuresOf(site, "2027-04").at(-1)).toBeUndefined();
  });

  test("a month of which some history has been forgotten is not offered", async () => {
    const site = await storedSite("https://shop.test/");
    vi.setSystemTime("2027-12-15T12:00Z");
    const keys = reportMonths(site).map(({ key }) => key);
    expect(keys).toEqual(["2027-12", "2027-11", "2027-10", "2027-09", "2027-08", "2027-07"]);
  });
});

describe("the sample site", () => {
  const { site, received } = crawledSample();

  test("publications and what engines took belong to the month in the site's zone", async () => {
    await updateSettings(site().id, { general: { timeZone: "Pacific/Auckland" } });
    // Still January in UTC.
    vi.setSystemTime("2027-01-31T20:00Z");
    for (const request of [requestPublish, requestSubmit]) {
      await request(site().id, EDITOR);
      await work();
    }
    const taken = (await received()).indexNow.flatMap(({ urls }) => urls).length;
    const [january, february] = [textOf(site(), "2027-01"), textOf(site(), "2027-02")];
    expect(january).toContain("No update of the sitemap is on record for this month.\n");
    expect(january).toContain("made up. Covers 1 January 2027 to 31 January 2027, in the time zone Pacific/Auckland.");
    expect(february).toContain("updated once in this month, on 1 February 2027.");
    expect(february).toContain(`received ${taken} page notice`);
    expect(february).not.toContain("not been confirmed");

    vi.setSystemTime("2027-03-02T12:00Z");
    await addRule(site(), { pattern: "/breads/*", action: "exclude" }, EDITOR);
    await publishSite(site(), { actor: EDITOR, force: true });
    expect(textOf(site(), "2027-03")).toContain("on 3 March 2027. That update has not been confirmed as live");
    expect(textOf(site(), "2027-02")).not.toContain("not been confirmed");
  });
});

describe("the agency's logo", () => {
  freshDataFolder();
  const save = (bytes, name = "Acme") =>
    saveAgency(
      { name, logo: bytes && new File([bytes], "logo.png", { type: "image/png" }), removeLogo: false },
      EDITOR,
    );

  test.each([
    { type: "png", bytes: pngLogo(1, 1) },
    { type: "webp", bytes: Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64") },
    {
      type: "jpeg",
      bytes: Buffer.from(`ffd8ffe00010${"4a46494600010100000100010000"}ffc0000b080001000101011100ffd9`, "hex"),
    },
  ])("a $type is known by its bytes, whatever it is called", async ({ type, bytes }) => {
    await save(bytes);
    expect(readAgency().logo).toMatchObject({ type, width: 1, height: 1 });
  });

  test.each([
    { what: "an SVG", bytes: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', says: "not a PNG" },
    { what: "a GIF", bytes: Buffer.from("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=", "base64"), says: "not a PNG" },
    { what: "the start of a PNG", bytes: pngLogo().subarray(0, 18), says: "not a PNG" },
    { what: "a large file", bytes: Buffer.concat([pngLogo(), Buffer.alloc(400_000)]), says: "KiB" },
    { what: "a vast picture", bytes: pngLogo(5000, 1), says: "5,000 by 1" },
  ])("$what is refused, and nothing is lost", async ({ bytes, says }) => {
    await save(pngLogo());
    const before = readAgency();
    await expect(save(bytes, "Other")).rejects.toThrow(says);
    expect(readAgency()).toEqual(before);
  });

  test("stays until it is removed", async () => {
    await save(pngLogo());
    await save(undefined, "Renamed");
    expect(readAgency()).toMatchObject({ name: "Renamed", logo: { type: "png" } });
    await saveAgency({ name: "Renamed", removeLogo: true }, EDITOR);
    expect(readAgency()).toEqual({ name: "Renamed" });
  });
});
