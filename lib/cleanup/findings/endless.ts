import { growingCache } from "../../base/cache";
import { type CleanupFinding, groupOf } from "../../listing/cleanup";
import { parsePath, withoutNumbers } from "../../urls/query";
import type { RecordedPage } from "../recorded-site";
import type { SiteReader } from "../site-reader";

/** Finds the empty pages in the series that a crawl found endless. */
export class EndlessSeries {
  /** For each kind of empty page, the one that was found first, once that is known. */
  private readonly kinds = growingCache<string, { first?: string }>(50_000);

  get isNone(): boolean {
    return this.kinds.size === 0;
  }

  addEmptyPage(path: string, skeleton: number): void {
    this.kinds.set(keyOf(path, skeleton), {});
  }

  /** Call for each page in the order of discovery, once all empty pages are added. */
  meet(path: string, skeleton: number): void {
    const kind = this.kinds.get(keyOf(path, skeleton));
    if (kind) kind.first ??= path;
  }

  findingOn(reader: SiteReader, page: RecordedPage): CleanupFinding | undefined {
    const { path, skeleton, inSource } = page;
    const first = this.isNone || inSource ? undefined : this.kinds.get(keyOf(path, skeleton))?.first;
    if (first === undefined || reader.site.homePaths.includes(path)) return undefined;
    if (first === path && this.hasOwnItems(reader, page)) return undefined;
    const above = [...reader.basesOf(path), ...reader.pagesAbove(parsePath(path).pathname)];
    // With no page above it, the first of the series stands for the rest.
    const base =
      above.find((page) => page.path !== reader.home?.path || path.startsWith(`${page.path}?`))?.path ?? first;
    return base === path
      ? undefined
      : { reason: "variant", cause: "empty", base, sure: true, group: groupOf("empty", path, base) };
  }

  /** A list's last page is real, even where every page past it is a copy. */
  private hasOwnItems({ site }: SiteReader, page: RecordedPage): boolean {
    const isItem = ({ path, skeleton, isIndexable }: RecordedPage): boolean =>
      isIndexable && withoutNumbers(path) !== withoutNumbers(page.path) && !this.kinds.has(keyOf(path, skeleton));
    return site
      .linksFrom(page)
      .some((item) => item.id > page.id && isItem(item) && site.linksTo(item)[0]?.id === page.id);
  }
}

function keyOf(path: string, skeleton: number | null): string {
  return `${skeleton} ${withoutNumbers(path)}`;
}
