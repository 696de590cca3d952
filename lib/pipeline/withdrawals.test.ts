import { describe, expect, test } from "vitest";
import { html, numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { deferred, post, reportingBlog } from "@/e2e/support/reporting-blog";
import { DAY, SECOND } from "../base/clock";
import { deliveryState } from "../deliver/state";
import { setPaused } from "../sites/edit";
import { updateSettings } from "../sites/site";
import { heldPublication } from "../store/publish/holds";
import { requestCrawl, requestQuickCheck, requestRestore } from "./requests";

freshDataFolder();

/** The newest post, which both archives quote. */
const ELM = "/elm/";
const tracesOfElm = (blog) => ["/elm/", "elmtitle", "elmsecret"].flatMap(blog.filesWith);
const lastmodOfElm = (blog) => /\/elm\/<\/loc><lastmod>([^<]+)/.exec(blog.read("sitemap-pages-1.xml"))?.[1];

const CLOSINGS = {
  "made private": (blog) => delete blog.posts[ELM],
  "given a password": (blog) => Object.assign(blog.posts[ELM], { password: true }),
};

/** Each leaves a new post, /fir/, unpublished. */
const WAITS = {
  async review(blog) {
    await updateSettings(blog.id, { listing: { reviewNewUrls: true } });
    await blog.press(requestCrawl);
  },
  async "a hold"(blog) {
    await updateSettings(blog.id, { guard: { growthUrls: 1, growthFactor: 1 } });
    await blog.press(requestCrawl);
    expect(heldPublication(blog.id)).toBeDefined();
  },
  async "a pause"(blog) {
    await blog.crawl();
    await setPaused(blog.site(), true);
  },
  async "waiting for an editor"(blog) {
    await updateSettings(blog.id, { schedule: { publishing: "editor" } });
    await blog.press(requestCrawl);
  },
};

async function waitingBlog(wait) {
  const blog = await reportingBlog();
  blog.posts = { "/fir/": post("fir"), ...blog.posts };
  await WAITS[wait](blog);
  blog.pushed();
  return blog;
}

describe("a withdrawal that the site reports", () => {
  test.each(Object.keys(WAITS))("passes %s at once, and nothing else does", async (wait) => {
    const blog = await waitingBlog(wait);
    expect(blog.read("llms.txt").match(/elmsecret/g)).toHaveLength(3);
    delete blog.posts[ELM];
    expect((await blog.hook({ urls: ["/", "/topic/"], withdrawn: [ELM] })).status).toBe(202);
    for (const time of [0, 2 * SECOND]) {
      await blog.wait(time);
      expect([tracesOfElm(blog), blog.filesWith("/fir/")]).toEqual([[], []]);
    }
    expect(blog.read("llms.txt")).toContain("cedarsecret");
    expect(deliveryState(blog.site()).status).toBe("live");
    expect(blog.pushed().includes(ELM)).toBe(wait !== "a pause");
  });

  test("needs no answer from the site", async () => {
    const blog = await reportingBlog();
    blog.isDown = true;
    await blog.report({ withdrawn: [ELM] });
    await blog.wait(0);
    expect([tracesOfElm(blog), blog.page(ELM).verdict]).toEqual([[], "withdrawn"]);
  });

  test("outlasts a page cache and a plain hook call, but not the longest that a cache keeps a page", async () => {
    const blog = await reportingBlog();
    blog.cache(ELM, "/", "/topic/");
    await blog.report({ changed: ["/", "/topic/"], withdrawn: [ELM] });
    await blog.hook({ urls: [ELM] });
    await blog.wait(DAY);
    await blog.press(requestCrawl);
    expect(tracesOfElm(blog)).toEqual([]);
    await blog.wait(7 * DAY);
    await blog.press(requestCrawl);
    expect(blog.read("rss.xml")).toContain("elmtitle");
  });

  test("outlasts a full crawl that read the page before", async () => {
    const blog = await reportingBlog();
    const [answer, asked] = [deferred(), deferred()];
    blog.pages[ELM] = () => {
      delete blog.pages[ELM];
      asked.resolve();
      return answer.promise;
    };
    const crawl = blog.crawl();
    await asked.promise;
    delete blog.posts[ELM];
    await blog.report({ withdrawn: [ELM] });
    await blog.wait(2 * SECOND);
    answer.resolve(html("On elmtitle"));
    await crawl;
    await blog.publish();
    await blog.press(requestQuickCheck, ["/ash/"]);
    expect(tracesOfElm(blog)).toEqual([]);
  });

  test("applies to a version that is restored", async () => {
    const blog = await reportingBlog();
    const first = blog.site().liveVersion;
    delete blog.posts[ELM];
    await blog.report({ changed: ["/", "/topic/"], withdrawn: [ELM] });
    await blog.wait(2 * SECOND);
    await blog.wait(60 * DAY);
    await blog.press(requestRestore, first);
    expect([blog.site().publishingPaused, tracesOfElm(blog)]).toEqual([true, []]);
  });

  test("of the last pages leaves empty feeds and no sitemap, until one returns", async () => {
    const blog = await reportingBlog(["elm"]);
    await blog.report({ withdrawn: ["/", "/topic/", ELM] });
    await blog.wait(2 * SECOND);
    expect(tracesOfElm(blog)).toEqual([]);
    expect(blog.files().filter((name) => name.startsWith("sitemap"))).toEqual([]);
    await blog.report({ changed: [ELM] });
    await blog.wait(2 * SECOND);
    expect([blog.filesWith("sitemap-pages-1.xml"), lastmodOfElm(blog)]).toEqual([
      expect.arrayContaining(["sitemap.xml"]),
      "2026-03-01T10:00:00Z",
    ]);
  });

  test.each(["cached", "read again"])("takes the post's media from an archive that is %s", async (archive) => {
    const image = (name) => `<img src="/uploads/${name}.jpg" width="600" height="400" alt="">`;
    const video = (name) => `<video src="/uploads/${name}.mp4" poster="/uploads/${name}-poster.jpg"></video>`;
    const showing = (name, media) => post(name, { text: `${post(name).text}</p>${media}<p>` });
    const elm = showing("elm", image("elmphoto") + image("shared") + video("elmfilm"));
    const posts = {
      "/ash/": showing("ash", image("shared") + video("ashfilm")),
      [ELM]: { ...elm, excerpt: elm.text.replace("elmphoto", "elmphoto-600x400") },
    };
    const blog = await reportingBlog([], { posts });
    const first = blog.site().liveVersion;
    const traces = () => ["elmphoto", "elmfilm", "elmsecret"].flatMap(blog.filesWith);
    expect(blog.read("sitemap-images-1.xml")).toContain("elmphoto-600x400");
    expect(blog.read("sitemap-videos-1.xml").match(/elmfilm\.mp4/g).length).toBeGreaterThan(1);
    if (archive === "cached") blog.cache("/", "/topic/");
    delete blog.posts[ELM];
    await blog.report({ changed: ["/", "/topic/"], withdrawn: [ELM] });
    for (const step of [() => blog.wait(0), () => blog.press(requestCrawl), () => blog.press(requestRestore, first)]) {
      await step();
      expect(traces()).toEqual([]);
      expect(blog.read("sitemap-images-1.xml")).toMatch(/\/ash\/<.*shared\.jpg/);
      expect(blog.read("sitemap-videos-1.xml")).toMatch(/\/ash\/<.*ashfilm/);
    }
  });

  test("takes the post's copies and later pages, and an archive's hand-written excerpt", async () => {
    const posts = {
      "/elm/2/": post("elm", { text: "The second part is as private as the first." }),
      "/elm/?ref=menu": post("elm"),
      "/elm/3/": post("another"),
      [ELM]: post("elm", { excerpt: "What the author said of it by hand." }),
    };
    const blog = await reportingBlog(["ash"], { posts });
    expect(blog.filesWith("said of it by hand")).not.toEqual([]);
    await blog.report({ withdrawn: [ELM] });
    await blog.wait(2 * SECOND);
    expect(["elmtitle", "elmsecret", "second part", "said of it by hand"].flatMap(blog.filesWith)).toEqual([]);
    expect(blog.listed()).toEqual(["/", "/ash/", "/elm/3/", "/topic/"]);
    await blog.report({ changed: [ELM] });
    await blog.wait(2 * SECOND);
    expect(blog.listed()).toEqual(["/", "/ash/", ELM, "/elm/2/", "/elm/3/", "/topic/"]);
  });

  test.each(Object.keys(CLOSINGS))("ends when a post that was %s is public again, with its date", async (closing) => {
    for (const tell of [(blog) => blog.report({ changed: [ELM] }), (blog) => blog.press(requestCrawl)]) {
      const blog = await reportingBlog();
      CLOSINGS[closing](blog);
      await blog.report({ withdrawn: [ELM] });
      await blog.wait(2 * SECOND);
      await blog.press(requestCrawl);
      expect(tracesOfElm(blog)).toEqual([]);
      blog.posts[ELM] = post("elm");
      await tell(blog);
      await blog.wait(DAY);
      expect(lastmodOfElm(blog)).toBe("2026-03-01T10:00:00Z");
      expect(blog.read("llms.txt")).toContain("/elm/): elmsecret");
    }
  });
});

describe("a page that a quick check finds closed", () => {
  test.each([
    { wait: "a hold", closing: "made private", by: "the hook" },
    { wait: "waiting for an editor", closing: "given a password", by: "the hook" },
    { wait: "a pause", closing: "made private", by: "Check Now" },
    { wait: "review", closing: "given a password", by: "Check Now" },
  ])("passes $wait when it was $closing and $by names it", async ({ wait, closing, by }) => {
    const blog = await waitingBlog(wait);
    CLOSINGS[closing](blog);
    await (by === "the hook" ? blog.hook({ urls: [ELM] }) : blog.press(requestQuickCheck, [ELM]));
    await blog.wait(2 * SECOND);
    expect([tracesOfElm(blog), blog.filesWith("/fir/")]).toEqual([[], []]);
  });

  test.each(["gone", "locked"])("is left to the safety check when most of the site is %s", async (fault) => {
    const names = numbered(6, (number) => "x".repeat(number));
    const blog = await reportingBlog(names);
    const before = blog.read("llms.txt");
    const urls = Object.keys(blog.posts);
    blog.posts = Object.fromEntries(fault === "gone" ? [] : urls.map((url) => [url, post("x", { password: true })]));
    await blog.hook({ urls });
    await blog.wait(2 * SECOND);
    expect([heldPublication(blog.id)?.holds[0].code, blog.read("llms.txt")]).toEqual(["loss", before]);
  });

  test("is not one that has gained a sign-in box beside its text", async () => {
    const blog = await reportingBlog();
    await updateSettings(blog.id, { cleanup: { enabled: false } });
    blog.posts[ELM].text += '</p><form><input type="password"></form><p>';
    await blog.press(requestQuickCheck, [ELM]);
    expect(blog.page(ELM).verdict).toBe("listed");
  });
});
