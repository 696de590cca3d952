import { Parser } from "htmlparser2";

/** A stretch of markup, and the id of the segment that belongs in its place, if any. */
interface Cut {
  start: number;
  end: number;
  segment?: string;
}

const SEGMENT_ID = /^(.*)S:([\da-f]+)$/;
const PLACEHOLDER_ID = /^(.*)([BP]):([\da-f]+)$/;
// These bound the work that one page can cause.
const DEEPEST = 64;
const MOST_CUTS = 4000;

/** React sends slow parts at the end of the page, and a script moves each into place. */
export function isStreamed(html: string): boolean {
  return /<template id="[^"]{0,40}[BP]:[\da-f]+"/.test(html);
}

function findParts(html: string): { cuts: Cut[]; segments: Map<string, Cut> } {
  const cuts: Cut[] = [];
  const segments = new Map<string, Cut>();
  const elements: { id: string; start: number; inner: number }[] = [];
  /** The open Suspense boundaries, which React marks with comments. */
  const boundaries: Cut[] = [];
  const parser: Parser = new Parser({
    onopentag(_, { id = "" }) {
      elements.push({ id, start: parser.startIndex, inner: parser.endIndex + 1 });
    },
    onclosetag(name) {
      const { id = "", start = 0, inner = 0 } = elements.pop() ?? {};
      const end = parser.endIndex + 1;
      const [, prefix, kind, number] = (name === "template" && PLACEHOLDER_ID.exec(id)) || [];
      const boundary = boundaries.at(-1);
      if (kind === "P") cuts.push({ start, end, segment: `${prefix}S:${number}` });
      else if (kind === "B" && boundary) boundary.segment ??= `${prefix}S:${number}`;
      else if (SEGMENT_ID.test(id)) {
        cuts.push({ start, end });
        segments.set(id, { start: inner, end: parser.startIndex });
      }
    },
    oncomment(text) {
      if (text.startsWith("$")) boundaries.push({ start: parser.startIndex, end: 0 });
      const boundary = text === "/$" ? boundaries.pop() : undefined;
      if (boundary?.segment) cuts.push({ ...boundary, end: parser.endIndex + 1 });
    },
  });
  parser.end(html);
  // A fallback stays where its segment never came, and a segment stays where nothing asks for it.
  const wanted = new Set(cuts.map(({ segment }) => segment));
  const moved = new Set([...segments].flatMap(([id, { start }]) => (wanted.has(id) ? start : [])));
  const isMoved = ({ start }: Cut): boolean => moved.has(html.indexOf(">", start) + 1);
  const applicable = cuts.filter((cut) => (cut.segment ? segments.has(cut.segment) : isMoved(cut)));
  return { cuts: applicable.sort((a, b) => a.start - b.start), segments };
}

/** The page as it stands once every streamed segment has replaced its fallback. */
export function withSegmentsInPlace(html: string): string {
  const { cuts, segments } = findParts(html);
  function assemble({ start, end }: Cut, depth: number): string {
    let text = "";
    let done = start;
    for (const cut of depth < DEEPEST ? cuts : []) {
      if (cut.start < done || cut.end > end) continue;
      const segment = segments.get(cut.segment ?? "");
      // Each is used once, so no markup can make the page grow.
      segments.delete(cut.segment ?? "");
      text += html.slice(done, cut.start) + (segment ? assemble(segment, depth + 1) : "");
      done = cut.end;
    }
    return text + html.slice(done, end);
  }
  return cuts.length > MOST_CUTS ? html : assemble({ start: 0, end: html.length }, 0);
}
