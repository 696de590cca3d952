import { LIMITS } from "../base/limits";

/**
 * Bounds the memory that one page takes, whatever its markup. All that the reader keeps is made from the page's
 * elements, attributes, text and addresses, so these are counted as they arrive, and past the limit no more is kept.
 */
export class Allowance {
  /** Something of the page was not kept, which the crawl reports. */
  isExceeded = false;
  private parts: number = LIMITS.pageParts;
  private characters: number = LIMITS.pageCharacters;

  /** Whether there is room for these. Once there is not, there is none for anything later. */
  take(parts: number, characters: number): boolean {
    this.parts -= parts;
    this.characters -= characters;
    return this.allows(this.parts >= 0 && this.characters >= 0);
  }

  /** For what has a limit of its own. */
  allows(isWithinLimit: boolean): boolean {
    if (!isWithinLimit) this.isExceeded = true;
    return isWithinLimit;
  }
}
