const FIELD = /^([!#$%&'*+.^_`|~\w-]+)[ \t]*:(.*)$/s;
const WELL_FORMED = /^HTTP\/1\.[01] \d{3} [^\r\n]*\r\n(?:[!#$%&'*+.^_`|~\w-]+:[\t -~\x80-\xff]*\r\n)*\r\n$/;
const FRAMING = /^(?:content-length|transfer-encoding):.*/gim;
const PLAIN_FRAMING = /^(?:content-length: *\d+|transfer-encoding: *chunked)$/i;

function needsRepair(head: string): boolean {
  if (!WELL_FORMED.test(head)) return true;
  const [framing, another] = head.match(FRAMING) ?? [];
  return framing !== undefined && (another !== undefined || !PLAIN_FRAMING.test(framing));
}

/** The lines that say where the body ends (RFC 9112 §6.3). Lengths that disagree stay, for the parser to refuse. */
function framingLines(lengths: string[], codings: string[]): string[] {
  if (codings.some((coding) => /\bchunked\b/i.test(coding))) return ["Transfer-Encoding: chunked"];
  const numbers = lengths.flatMap((value) => value.split(",")).filter((value) => /^\s*\d+\s*$/.test(value));
  return [...new Set(numbers.map(Number))].map((length) => `Content-Length: ${length}`);
}

/**
 * A response's status line and headers (as Latin-1, with the empty line) in the strict form, read as browsers read
 * them: folded lines are joined (RFC 9112 §5.2), a bare LF ends a line (§2.2), and a line that is no header is dropped.
 */
export function repairHead(head: string): string {
  if (!needsRepair(head)) return head;
  const [status = "", ...lines] = head
    .replace(/\r?\n[ \t]+/g, " ")
    .split(/\r?\n/)
    .map((line) => line.replace(/[^\t -~\x80-\xff]/g, " "));
  const kept: string[] = [];
  const lengths: string[] = [];
  const codings: string[] = [];
  for (const line of lines) {
    const [, name, value = ""] = FIELD.exec(line) ?? [];
    if (name?.toLowerCase() === "content-length") lengths.push(value);
    else if (name?.toLowerCase() === "transfer-encoding") codings.push(value);
    else if (name) kept.push(`${name}:${value}`);
  }
  return [status.replace(/^(\S+) +(\d{3}) */, "$1 $2 "), ...kept, ...framingLines(lengths, codings), "", ""].join(
    "\r\n",
  );
}
