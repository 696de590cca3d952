import { LRUCache } from "lru-cache";
import type { RecordedPage } from "../recorded-site";
import type { SiteReader } from "../site-reader";
import { type Copy, imageWrapper, nestedCopy, printCopy, redirectStub } from "./copies";
import { type Listing, readListing } from "./listing";
import { notice, popUp, type UtilitySigns, utilitySigns } from "./utility";
import { type Comparison, compareWithBase, type Relation } from "./views";

/** What one page shows by itself and beside its neighbours, before the rest of the site is taken into account. */
export interface Assessment {
  page: RecordedPage;
  comparison?: Comparison;
  utility?: UtilitySigns;
  copy?: Copy;
}

/** Among a URL's bases, the one that explains it best decides. */
const RANK: Relation[] = ["view", "identical", "later-page", "blank", "doubtful", "own"];
const MOST_BASES = 4;

export class Assessor {
  private readonly listings = new LRUCache<number, Listing>({
    maxSize: 1_000_000,
    sizeCalculation: ({ allShingles, allItems }) => allShingles.size + allItems.size + 100,
  });

  constructor(private readonly reader: SiteReader) {}

  assess(page: RecordedPage): Assessment {
    const { reader } = this;
    if (!page.isPage || reader.site.homePaths.includes(page.path)) return { page };
    const comparison = this.compare(page);
    const utility = notice(reader, page) ?? utilitySigns(reader, page);
    const isExplained = utility?.sure || (comparison && RANK.indexOf(comparison.relation) < RANK.indexOf("later-page"));
    if (isExplained || !page.isIndexable) return { page, comparison, utility };
    const copy =
      nestedCopy(reader, page, () => reader.site.linesOf(page)) ??
      redirectStub(reader, page) ??
      imageWrapper(reader, page) ??
      printCopy(reader, page, (one) => this.listingOf(one));
    return { page, comparison, utility: utility ?? popUp(reader, page), copy };
  }

  private listingOf(page: RecordedPage): Listing | undefined {
    const listing = this.listings.get(page.id) ?? readListing(this.reader, page);
    if (listing) this.listings.set(page.id, listing);
    return listing;
  }

  private compare(page: RecordedPage): Comparison | undefined {
    let best: Comparison | undefined;
    for (const base of this.reader.basesOf(page.path).slice(0, MOST_BASES)) {
      const listing = this.listingOf(base);
      const comparison = listing && compareWithBase(this.reader, page, base, listing);
      if (!comparison) continue;
      if (!best || RANK.indexOf(comparison.relation) <= RANK.indexOf(best.relation)) best = comparison;
      if (RANK.indexOf(best.relation) <= RANK.indexOf("later-page")) break;
    }
    return best;
  }
}
