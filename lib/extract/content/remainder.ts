import { hashList, hashText } from "../../base/hash";
import { essence } from "./fingerprint";
import type { Region } from "./regions";

type Part = "chosen" | "furniture" | "other";

/** Stands in for the text and addresses of a page that are past its allowance, so that an edit there still shows. */
export class Remainder {
  private readonly hashes = new Map<Part, number>();

  add(text: string, region: Region): void {
    const counted = region.isIgnored ? "" : essence(text);
    if (counted === "") return;
    const part = region.inFurniture ? "furniture" : region.isChosen ? "chosen" : "other";
    this.hashes.set(part, hashList([this.hashes.get(part) ?? 0, hashText(counted)]));
  }

  /** `isChosen`: a selector has found the content. `isFurniture`: the page had none before this. */
  line(isChosen: boolean, isFurniture: boolean): string | undefined {
    const { hashes } = this;
    const other = isChosen ? undefined : (hashes.get("other") ?? (isFurniture ? hashes.get("furniture") : undefined));
    const hash = hashes.get("chosen") ?? other;
    return hash === undefined ? undefined : `The rest of a very large page ⟨hash:${hash.toString(36)}⟩`;
  }
}
