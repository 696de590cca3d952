import type { Reason } from "../../listing/reasons";
import { topFolder } from "../../sitemaps/sections";
import { displayPath } from "../../urls/identity";
import type { Part } from "./guard";

interface PlacedPage {
  path: string;
  language: string | null;
}

/** Counts published and lost URLs by top-level folder and by language. */
export class PartCounter {
  private readonly parts = new Map<string, Part>();

  constructor(private readonly siteFolder: string) {}

  countPublished(page: PlacedPage): void {
    for (const part of this.partsOf(page)) part.size++;
  }

  countLost(page: PlacedPage, reason: Reason): void {
    for (const { lost } of this.partsOf(page)) lost[reason] = (lost[reason] ?? 0) + 1;
  }

  /** The parts that lost a URL. A language with one regional form is given once, without the region. */
  withLosses(): Part[] {
    const repeats = ({ kind, name, size }: Part): boolean =>
      kind === "language" && name.includes("-") && size > 0 && this.parts.get(kind + name.split("-")[0])?.size === size;
    return [...this.parts.values()].filter((part) => Object.keys(part.lost).length > 0 && !repeats(part));
  }

  /** A page in `de-CH` is in `de` too. */
  private partsOf({ path, language }: PlacedPage): Part[] {
    const folder = topFolder(this.siteFolder, path);
    const parts = folder ? [this.part("folder", `${this.siteFolder}${folder}/`)] : [];
    for (const tag of new Set(language ? [language, language.split("-")[0] ?? ""] : [])) {
      parts.push(this.part("language", tag));
    }
    return parts;
  }

  private part(kind: Part["kind"], name: string): Part {
    const part = this.parts.get(kind + name) ?? { kind, name: displayPath(name), size: 0, lost: {} };
    this.parts.set(kind + name, part);
    return part;
  }
}
