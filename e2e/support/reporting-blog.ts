import fs from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { SECOND } from "@/lib/base/clock";
import { receiveHook, renewHook } from "@/lib/pipeline/hook";
import { reportChanges } from "@/lib/pipeline/reported-changes";
import { requestCrawl, requestPublish, requestSubmit } from "@/lib/pipeline/requests";
import { indexNowStandIn } from "@/lib/sample/stand-ins/indexnow";
import { adoptSite } from "@/lib/sites/register";
import { turnOnEngine } from "@/lib/submit/engines/manage";
import { crawledSite, moved } from "./crawled-site";
import { scratchFolder } from "./data-folder";
import { serve } from "./loopback";
import { EDITOR, work } from "./sample-cycle";
import { deliverBy } from "./versions";

const PASSWORD_FORM = `<form method="post"><p>This content is password protected. To view it please enter your password below:</p>
  <label>Password: <input name="post_password" type="password"></label></form>`;

const page = (title, main, head = "") =>
  `<!doctype html><html lang="en"><head><title>${title} – Notes</title>${head}</head><body>
   <nav><a href="/">Home</a> <a href="/topic/">Topic</a></nav><main><h1>${title}</h1>${main}</main></body></html>`;

/** Its text shares no run of words with another post's, and has the word `NAMEsecret`. */
export function post(name, more = {}) {
  const text = `${"secret harbour lantern orchard meadow bridge market winter garden copper ferry valley".replace(/\w+/g, `${name}$&`)}.`;
  return { title: `On ${name}title`, text, ...more };
}

function teaser([at, { title, text, excerpt, password }]) {
  const words = password ? "There is no excerpt because this is a protected post." : (excerpt ?? text);
  return `<article><h2><a href="${at}">${title}</a></h2><p>${words}</p></article>`;
}

function render({ posts, redirects }, url) {
  const newestFirst = Object.entries(posts).toReversed();
  const day = '<meta property="article:modified_time" content="2026-03-01T10:00:00Z">';
  if (url === "/") return page("Notes", newestFirst.map(teaser).join(""), day);
  if (url === "/topic/") return page("Topic", newestFirst.slice(0, 2).map(teaser).join(""), day);
  if (redirects[url]) return moved(redirects[url]);
  if (!posts[url]) return { status: 404 };
  const { title, text, password } = posts[url];
  return password ? page(`Protected: ${title}`, PASSWORD_FORM, day) : page(title, `<p>${text}</p>`, day);
}

/** A blog with two archives, published to its web root and submitted to IndexNow, on a clock that moves when told to. */
export async function reportingBlog(names = ["ash", "birch", "cedar", "elm"], { pages = {}, posts = {} } = {}) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-04T12:00Z") });
  onTestFinished(() => void vi.useRealTimers());
  const root = scratchFolder();
  const state = {
    posts: { ...Object.fromEntries(names.map((name) => [`/${name}/`, post(name)])), ...posts },
    redirects: {},
    isDown: false,
  };
  const web = await crawledSite({
    ...pages,
    otherwise({ url }) {
      if (state.isDown) return { status: 503 };
      const file = path.join(root, url);
      if (!/\.\w+$/.test(url) || !fs.existsSync(file)) return render(state, url);
      return { headers: { "content-type": "text/plain" }, body: fs.readFileSync(file) };
    },
  });
  const indexNow = indexNowStandIn({ origins: () => [web.origin] });
  await adoptSite(web.id);
  await deliverBy(web.site(), { kind: "folder", path: root });
  await turnOnEngine(web.id, { kind: "indexnow", address: await serve(indexNow.handle), allowPrivate: true }, EDITOR);
  const wait = async (time) => {
    vi.advanceTimersByTime(time);
    await work();
  };
  const press = async (request, ...more) => {
    await request(web.id, ...more, EDITOR);
    await wait(SECOND);
  };
  for (const request of [requestCrawl, requestPublish, requestSubmit]) await press(request);
  indexNow.received.length = 0;
  const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
  return Object.assign(state, web, {
    wait,
    press,
    read,
    files: () => fs.readdirSync(root).filter((name) => !name.startsWith(".")),
    /** The delivered files that hold this text. */
    filesWith: (text) => fs.readdirSync(root).filter((name) => read(name).includes(text)),
    pushed: () => indexNow.received.splice(0).flatMap(({ urls }) => urls.map((url) => new URL(url).pathname)),
    report: (report) => reportChanges(web.site(), { changed: [], ...report }, { id: null, name: "WordPress" }),
    /** Has a page cache go on serving these as they are now. */
    cache: (...urls) => Object.assign(web.pages, Object.fromEntries(urls.map((url) => [url, render(state, url)]))),
    async hook(body) {
      const token = new URL((await renewHook(web.site())).signedAddress).searchParams.get("token");
      return receiveHook({ publicId: web.site().publicId, token, body: Buffer.from(JSON.stringify(body)) });
    },
  });
}

/** A promise that the test resolves. */
export function deferred() {
  let resolve: (value?: unknown) => void;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
