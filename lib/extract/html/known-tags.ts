import { Recent } from "../../base/recent";
import type { AttributeList } from "./attributes";
import { CodeUnits } from "./code-units";
import type { Tag } from "./tags";

/** What stands between `<` and `>`. */
export interface TagToken {
  tag: Tag;
  attributes: AttributeList;
  form: "start" | "self-closing" | "end";
}

interface Known extends TagToken {
  spelling: { length: number; pairs: number[] };
}

const GREATER_THAN = 62;
const LONGEST = 600;
const SLOTS = 8192;
const OFTEN = 4;
const PAGE = new CodeUnits(256 * 1024);
const known = new Recent<number, Known>(2048);
/** How often tags were met, by hash. One that is rare would cost more to keep than to read. */
const sighted = { hashes: new Int32Array(SLOTS), times: new Uint8Array(SLOTS) };

/** Most of a page's tags are, letter for letter, those of the last page. This spares reading them again. */
export class KnownTags {
  /** The place of the `>` of the tag that was last looked for. */
  end = -1;
  private hash = 0;
  private start = 0;
  private readonly page: DataView;
  private readonly length: number;

  constructor(html: string) {
    this.page = new DataView(PAGE.of(html).buffer);
    this.length = html.length;
  }

  /** The tag whose `<` is at `start`, if it is known. It is read two units at a time, as each step of a loop counts. */
  find(start: number): TagToken | undefined {
    const { page } = this;
    const limit = Math.min(start + LONGEST, this.length - 1);
    let hash = 0;
    this.start = start;
    this.end = -1;
    for (let at = start + 1; at < limit; at += 2) {
      const read = page.getInt32(2 * at, true);
      const endsFirst = (read & 0xffff) === GREATER_THAN;
      hash = ((hash << 5) - hash + (endsFirst ? 0 : read)) | 0;
      if (!endsFirst && read >>> 16 !== GREATER_THAN) continue;
      this.end = endsFirst ? at : at + 1;
      this.hash = (hash ^ (hash >>> 15)) & 0x3fffffff;
      const token = known.get(this.hash);
      return token && this.isSpelled(token.spelling) ? token : undefined;
    }
    return undefined;
  }

  /** Takes note of what the tag that was not found turned out to be. `end` is where it really ended. */
  learn({ tag, attributes, form }: TagToken, end: number): void {
    // The tokenizer itself has to see a tag after which it reads differently.
    if (end !== this.end || tag.isRawText) return;
    const slot = this.hash % SLOTS;
    const times = sighted.hashes[slot] === this.hash ? (sighted.times[slot] ?? 0) + 1 : 1;
    sighted.hashes[slot] = this.hash;
    sighted.times[slot] = times;
    if (times >= OFTEN) known.set(this.hash, { tag, attributes: attributes.copy(), form, spelling: this.spelling() });
  }

  /** The last pair ends with the `>`, and so may overlap the one before it. */
  private pairAt(index: number): number {
    return this.page.getInt32(2 * Math.min(this.start + 1 + 2 * index, this.end - 1), true);
  }

  private spelling(): Known["spelling"] {
    const length = this.end - this.start;
    return { length, pairs: Array.from({ length: (length + 1) >> 1 }, (_, index) => this.pairAt(index)) };
  }

  private isSpelled({ length, pairs }: Known["spelling"]): boolean {
    if (length !== this.end - this.start) return false;
    for (let index = 0; index < pairs.length; index++) if (pairs[index] !== this.pairAt(index)) return false;
    return true;
  }
}
