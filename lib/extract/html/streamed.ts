import { Source } from "./source";
import type { TagToken } from "./tag-reader";
import { type TokenListener, tokenize } from "./tokenizer";

/** A stretch of markup, and the id of the segment that belongs in its place, if any. */
interface Cut {
  start: number;
  end: number;
  segment?: string;
}

const SEGMENT_ID = /^.{0,40}S:[\da-f]+$/;
const PLACEHOLDER_ID = /^(.{0,40})([BP]):([\da-f]+)$/;
// These bound the work that one page can cause.
const DEEPEST = 64;
const MOST_OPEN = 1024;
const MOST_CUTS = 4000;

/** React sends slow parts at the end of the page, and a script moves each into place. */
export function isStreamed({ latin1 }: Source): boolean {
  return /<template id="[^"]{0,40}[BP]:[\da-f]+"/.test(latin1);
}

/** Finds the placeholders and segments. React closes every element that it opens. */
class Parts implements TokenListener {
  readonly cuts: Cut[] = [];
  readonly segments = new Map<string, Cut>();
  /** The open placeholders and segments. `nested` counts the open elements of the same name inside one. */
  private readonly open: { name: string; id: string; start: number; inner: number; nested: number }[] = [];
  /** The open Suspense boundaries, which React marks with comments. */
  private readonly boundaries: Cut[] = [];
  isTooMuch = false;

  constructor(private readonly source: Source) {}

  tag({ tag: { name, isVoid }, attributes, form, length }: TagToken, start: number): void {
    if (this.isTooMuch || isVoid || form === "self-closing") return;
    const id = attributes.get("id") ?? "";
    const innermost = this.open.at(-1);
    if (SEGMENT_ID.test(id) || (name === "template" && PLACEHOLDER_ID.test(id))) {
      this.open.push({ name, id, start, inner: start + length, nested: 0 });
    } else if (innermost?.name === name) {
      innermost.nested += form === "end" ? -1 : 1;
      if (innermost.nested < 0) this.close(start, start + length);
    }
    this.checkSize();
  }

  comment(start: number, end: number): void {
    const { latin1 } = this.source;
    if (this.isTooMuch) return;
    if (latin1.startsWith("<!--$", start)) this.boundaries.push({ start, end: 0 });
    const boundary = latin1.startsWith("<!--/$-->", start) ? this.boundaries.pop() : undefined;
    if (boundary?.segment) this.cuts.push({ ...boundary, end });
    this.checkSize();
  }

  text(): void {}
  cdata(): void {}

  isInForeignContext(): boolean {
    return false;
  }

  private checkSize(): void {
    this.isTooMuch = this.cuts.length > MOST_CUTS || this.open.length + this.boundaries.length > MOST_OPEN;
  }

  private close(innerEnd: number, end: number): void {
    const { id = "", start = 0, inner = 0 } = this.open.pop() ?? {};
    const [, prefix, kind, number] = PLACEHOLDER_ID.exec(id) ?? [];
    const boundary = this.boundaries.at(-1);
    if (kind === "P") this.cuts.push({ start, end, segment: `${prefix}S:${number}` });
    else if (kind === "B" && boundary) boundary.segment ??= `${prefix}S:${number}`;
    else if (kind === undefined) {
      this.cuts.push({ start, end });
      this.segments.set(id, { start: inner, end: innerEnd });
    }
  }
}

/** A fallback stays where its segment never came, and a segment stays where nothing asks for it. */
function applicableCuts({ cuts, segments }: Parts, source: Source): Cut[] {
  const wanted = new Set(cuts.map(({ segment }) => segment));
  const moved = new Set([...segments].flatMap(([id, { start }]) => (wanted.has(id) ? start : [])));
  const isMoved = ({ start }: Cut): boolean => moved.has(source.after(">", start));
  return cuts
    .filter((cut) => (cut.segment ? segments.has(cut.segment) : isMoved(cut)))
    .sort((a, b) => a.start - b.start);
}

/** The page as it stands once every streamed segment has replaced its fallback. */
export function withSegmentsInPlace(source: Source): Source {
  const parts = new Parts(source);
  tokenize(source, false, parts);
  if (parts.isTooMuch) return source;
  const { segments } = parts;
  const cuts = applicableCuts(parts, source);
  const pieces: Buffer[] = [];
  function assemble({ start, end }: Cut, depth: number): void {
    let done = start;
    for (const cut of depth < DEEPEST ? cuts : []) {
      if (cut.start < done || cut.end > end) continue;
      const segment = segments.get(cut.segment ?? "");
      // Each is used once, so no markup can make the page grow.
      segments.delete(cut.segment ?? "");
      pieces.push(source.bytes.subarray(done, cut.start));
      if (segment) assemble(segment, depth + 1);
      done = cut.end;
    }
    pieces.push(source.bytes.subarray(done, end));
  }
  assemble({ start: 0, end: source.bytes.length }, 0);
  return new Source(Buffer.concat(pieces));
}
