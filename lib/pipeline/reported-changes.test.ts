import { expect, test, vi } from "vitest";
import { html, numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { deferred, post, reportingBlog } from "@/e2e/support/reporting-blog";
import { storedSite } from "@/e2e/support/sites";
import { SCHEDULE } from "../activity/record";
import { MINUTE, SECOND } from "../base/clock";
import { deliveryState } from "../deliver/state";
import { activeJobs } from "../jobs/status";
import { countPages } from "../store/pages/pages";
import { reportChanges } from "./reported-changes";

freshDataFolder();

const WITH_POSTS = ["atom.xml", "llms.txt", "rss.xml", "sitemap-pages-1.xml", "sitemap.html", "sitemap.txt"];

test("each new post is in every file, verified and submitted after 2 seconds of waiting", async () => {
  const blog = await reportingBlog();
  for (const name of ["fir", "gum"]) {
    blog.posts[`/${name}/`] = post(name);
    await blog.report({ changed: [`${blog.origin}/${name}/`, "/", "/topic/"] });
    await blog.wait(2 * SECOND);
    expect(blog.filesWith(`/${name}/`)).toEqual(WITH_POSTS);
    expect(deliveryState(blog.site()).status).toBe("live");
    expect(blog.pushed()).toContain(`/${name}/`);
  }
});

test("a new post does not wait for a full crawl, even one that is reading it too", async () => {
  const blog = await reportingBlog();
  const [stuck, slowRead, slowReadBegun] = [0, 1, 2].map(() => deferred());
  blog.posts["/fir/"] = post("fir");
  blog.pages["/ash/"] = () => stuck.promise;
  let reads = 0;
  blog.pages["/fir/"] = async () => {
    if (reads++ === 0) await Promise.all([slowReadBegun.resolve(), slowRead.promise]);
    return html("Fir");
  };
  // The check is still under way when the crawl's earlier reading of the post arrives.
  blog.pages["/slow/"] = async () => {
    await vi.waitFor(() => expect(blog.page("/fir/").status).toBe(200), 5000);
    slowRead.resolve();
    await new Promise((resolve) => setTimeout(resolve, 600));
    return { status: 404 };
  };
  const crawl = blog.crawl();
  await slowReadBegun.promise;
  await blog.report({ changed: ["/fir/", "/slow/"] });
  await blog.wait(2 * SECOND);
  expect([blog.filesWith("/fir/"), blog.pushed()]).toEqual([WITH_POSTS, ["/fir/"]]);
  stuck.resolve(html("Ash"));
  expect((await crawl).complete).toBe(true);
});

test.each([{ changed: ["/elm/", "/wych-elm/", "/"] }, { changed: ["/wych-elm/", "/"], withdrawn: ["/elm/"] }])(
  "a changed slug drops the old URL and lists the new, with its summary (%j)",
  async (report) => {
    const blog = await reportingBlog();
    blog.posts["/wych-elm/"] = blog.posts["/elm/"];
    delete blog.posts["/elm/"];
    blog.redirects["/elm/"] = "/wych-elm/";
    await blog.report(report);
    await blog.wait(2 * SECOND);
    expect([blog.filesWith("/elm/"), blog.filesWith("/wych-elm/")]).toEqual([[], WITH_POSTS]);
    expect(blog.read("llms.txt")).toContain("/wych-elm/): elmsecret");
    expect(blog.pushed()).toEqual(expect.arrayContaining(["/elm/", "/wych-elm/"]));
  },
);

async function importPosts({ batches, size, every }) {
  vi.useFakeTimers({ toFake: ["Date"] });
  const site = await storedSite("https://blog.test");
  const due = () => activeJobs(site.id).filter(({ runAt }) => runAt <= Date.now());
  for (let batch = 0; batch < batches; batch++) {
    const changed = ["/", ...numbered(size, (number) => `/post-${batch * size + number}/`)];
    await reportChanges(site, { changed }, SCHEDULE);
    vi.advanceTimersByTime(every);
    expect(due()).toEqual([]);
  }
  return { site, due: () => due().map(({ kind }) => kind) };
}

test.each([
  { batches: 50, size: 100, every: 10 * SECOND, job: "crawl", known: 5001 },
  { batches: 4, size: 1250, every: 10 * SECOND, job: "crawl", known: 5001 },
  { batches: 1200, size: 1, every: 200, job: "crawl", known: 1201 },
  { batches: 5, size: 100, every: 10 * SECOND, job: "quick-check", known: 0 },
])("an import in $batches batches of $size is one $job", async ({ job, known, ...pace }) => {
  const { site, due } = await importPosts(pace);
  vi.advanceTimersByTime(MINUTE);
  expect([due(), countPages(site.id)]).toEqual([[job], known]);
  vi.useRealTimers();
});

test("a post that is published between two batches of an import does not wait for its end", async () => {
  const { site, due } = await importPosts({ batches: 2, size: 600, every: 5 * SECOND });
  await reportChanges(site, { changed: ["/news/"] }, SCHEDULE);
  vi.advanceTimersByTime(2 * SECOND);
  expect(due()).toEqual(["quick-check"]);
  vi.useRealTimers();
});
