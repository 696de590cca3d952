import type { Reason } from "../../listing/reasons";
import { topFolder } from "../../sitemaps/sections";
import { displayPath } from "../../urls/identity";
import type { UrlGroup } from "./guard";

interface PlacedPage {
  path: string;
  language: string | null;
}

/** Counts published and lost URLs by top-level folder and by language. */
export class GroupCounter {
  private readonly groups = new Map<string, UrlGroup>();

  constructor(private readonly siteFolder: string) {}

  countPublished(page: PlacedPage): void {
    for (const group of this.groupsOf(page)) group.size++;
  }

  countLost(page: PlacedPage, reason: Reason): void {
    for (const { lost } of this.groupsOf(page)) lost[reason] = (lost[reason] ?? 0) + 1;
  }

  /** The groups that lost a URL. A language with one regional form is given once, without the region. */
  withLosses(): UrlGroup[] {
    const repeats = ({ kind, name, size }: UrlGroup): boolean =>
      kind === "language" &&
      name.includes("-") &&
      size > 0 &&
      this.groups.get(kind + name.split("-")[0])?.size === size;
    return [...this.groups.values()].filter((group) => Object.keys(group.lost).length > 0 && !repeats(group));
  }

  /** A page in `de-CH` is in `de` too. */
  private groupsOf({ path, language }: PlacedPage): UrlGroup[] {
    const folder = topFolder(this.siteFolder, path);
    const groups = folder ? [this.group("folder", `${this.siteFolder}${folder}/`)] : [];
    for (const tag of new Set(language ? [language, language.split("-")[0] ?? ""] : [])) {
      groups.push(this.group("language", tag));
    }
    return groups;
  }

  private group(kind: UrlGroup["kind"], name: string): UrlGroup {
    const group = this.groups.get(kind + name) ?? { kind, name: displayPath(name), size: 0, lost: {} };
    this.groups.set(kind + name, group);
    return group;
  }
}
