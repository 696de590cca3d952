import { AppError } from "../../base/errors";
import type { Layout, Shape } from "../../store/publish/layout";
import { escapeUrl } from "../../urls/identity";
import { publicRoot } from "../../urls/scope";
import { seriesOf } from "./series";

/** A placeholder for the number in a file name. It prints as "Infinity", which no lower-case name can contain. */
const ANY_PART = Number.POSITIVE_INFINITY;

export function feedName(stem: string, extra: string): string {
  return `${stem}${extra && `-${extra}`}.xml`;
}

/** Refuses settings under which two files could come to share a name, now or when a kind is turned on. */
function assertDistinctNames(shape: Shape): void {
  const { stems, extraFeeds, kinds } = shape.files;
  const files = { ...shape.files, gzip: false, kinds: { ...kinds, xml: true, text: true, html: true } };
  const series = seriesOf({ ...shape, files }, 0).map(({ nameOf }) => ({
    samples: [nameOf(1), nameOf(2)],
    pattern: new RegExp(`^(${nameOf(1)}|${nameOf(ANY_PART).replace(String(ANY_PART), "[1-9]\\d*")})$`),
  }));
  const feeds = ["", ...extraFeeds.map(({ name }) => name)].flatMap((extra) => [
    feedName(stems.rss, extra),
    feedName(stems.atom, extra),
  ]);
  const singles = [`${stems.index}.xml`, `${stems.llms}.txt`, "robots.txt", ...feeds];
  const owners = [...series, ...singles.map((name) => ({ samples: [name], pattern: new RegExp(`^${name}$`) }))];
  for (const owner of owners) {
    const taken = owner.samples.find((name) => owners.some((other) => other !== owner && other.pattern.test(name)));
    if (!taken) continue;
    const message =
      taken === "robots.txt" ? "robots.txt is the site's own file." : `Two files would be called ${taken}.`;
    throw new AppError("name-taken", { message, remedy: "Choose another name in the site's settings." });
  }
}

/** A web server gives index.html for its folder's own address, often in preference to the site's index.php. */
function hidesHomePage({ shape: { files, scope }, addressing }: Layout): boolean {
  const isInSiteFolder = new URL(addressing.base).pathname === new URL(escapeUrl(publicRoot(scope))).pathname;
  return files.kinds.html && files.stems.html === "index" && isInSiteFolder;
}

/** Refuses names under which a file would take the place of another, or of the site's home page. */
export function assertUsableNames(layout: Layout): void {
  assertDistinctNames(layout.shape);
  if (!hidesHomePage(layout)) return;
  throw new AppError("name-taken", {
    message: "An HTML sitemap called index.html would take the place of the site's home page.",
    remedy: "Choose another name in the site's settings.",
    field: "stems.html",
  });
}
