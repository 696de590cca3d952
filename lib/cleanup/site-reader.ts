import { LRUCache } from "lru-cache";
import { addedParameters, formatPath, type Parameter, parsePath } from "../urls/query";
import type { RecordedPage, RecordedSite } from "./recorded-site";
import { type Segment, segmentsOf } from "./text";

/** What every page of a site has, where its markup does not tell that from the content. */
interface Template {
  lines: Set<string>;
  passwordFields: number;
  textFields: number;
}

const TEMPLATE_SAMPLE = 30;
const MOST_FOLDERS_UP = 3;
/** With more parameters than this, not every subset of them is tried. */
const MOST_COMBINED = 5;

/** The subsets of a URL's parameters but the whole, smallest first. */
function subsetsOf(parameters: Parameter[]): Parameter[][] {
  if (parameters.length > MOST_COMBINED) {
    const prefixes = parameters.map((_, at) => parameters.slice(0, at));
    const singles = parameters.slice(1).map((one) => [one]);
    return [...prefixes, ...singles].sort((one, other) => one.length - other.length);
  }
  return Array.from({ length: 2 ** parameters.length - 1 }, (_, bits) =>
    parameters.filter((_, at) => bits & (1 << at)),
  ).sort((one, other) => one.length - other.length);
}

/** Reads a site's recorded pages for comparing. It caches, so make a new one after more has been recorded. */
export class SiteReader {
  readonly home: RecordedPage | undefined;
  private readonly texts = new LRUCache<number, Segment[]>({
    maxSize: 100_000,
    sizeCalculation: (segments) => segments.length + 1,
  });
  private knownTemplate: Template | undefined;

  constructor(readonly site: RecordedSite) {
    this.home = site.homePaths.map((path) => site.page(path)).findLast((page) => page?.isPage);
  }

  get template(): Template {
    this.knownTemplate ??= this.learnTemplate();
    return this.knownTemplate;
  }

  /** A page's own content, without its title. Absent where text is not kept. */
  contentOf(page: RecordedPage): Segment[] | undefined {
    const cached = this.texts.get(page.id);
    const lines = cached ? undefined : this.site.linesOf(page);
    if (!lines) return cached;
    const own = lines.slice(1).filter((line) => !this.template.lines.has(line));
    const segments = segmentsOf(own, parsePath(page.path).pathname);
    this.texts.set(page.id, segments);
    return segments;
  }

  /** A title that the home page has too says nothing of a page. */
  hasOwnTitle({ title }: RecordedPage): boolean {
    return title !== "" && title !== this.home?.title;
  }

  /** The indexable pages that this URL is with some of its parameters taken away, those with the fewest first. */
  basesOf(path: string): RecordedPage[] {
    const parsed = parsePath(path);
    return subsetsOf(parsed.parameters).flatMap((parameters) => {
      const page = this.site.page(formatPath(parsed.pathname, parameters));
      return page?.isIndexable && addedParameters(parsed, parsePath(page.path)).length > 0 ? [page] : [];
    });
  }

  /** The indexable pages in the folders above a pathname, nearest first. */
  pagesAbove(pathname: string): RecordedPage[] {
    const segments = pathname.replace(/\/$/, "").split("/");
    return segments.slice(1, MOST_FOLDERS_UP + 1).flatMap((_, up) => {
      const folder = segments.slice(0, -1 - up).join("/");
      const page = [this.site.page(`${folder}/`), folder ? this.site.page(folder) : undefined].find(
        (one) => one?.isIndexable,
      );
      return page ?? [];
    });
  }

  private learnTemplate(): Template {
    const pages = this.site.firstPages(TEMPLATE_SAMPLE);
    const counts = new Map<string, number>();
    for (const page of pages) {
      for (const line of new Set(this.site.linesOf(page))) counts.set(line, (counts.get(line) ?? 0) + 1);
    }
    const homeLines = (this.home && this.site.linesOf(this.home)) ?? [];
    // A sign-in page at many addresses counts once, or its form would pass for the template's.
    const kinds = [
      ...new Map(
        pages.map((page) => [
          this.site
            .linesOf(page)
            ?.join()
            .replace(/⟨[^⟩]*⟩/g, "") ?? page.path,
          page,
        ]),
      ).values(),
    ];
    const fewest = (name: "passwordFields" | "textFields"): number => {
      const sorted = kinds.map(({ traits }) => traits[name] ?? 0).sort((one, other) => one - other);
      return sorted[Math.floor(sorted.length / 4)] ?? 0;
    };
    return {
      lines: new Set(homeLines.filter((line) => (counts.get(line) ?? 0) >= Math.max(3, 0.75 * pages.length))),
      passwordFields: fewest("passwordFields"),
      textFields: fewest("textFields"),
    };
  }
}
