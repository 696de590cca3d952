export interface Token {
  kind: "text" | "tag" | "value" | "comment";
  text: string;
}

/** Splits one line of Mapwright's own XML or HTML, in which `<`, `>` and quotes are always markup, for colouring. */
export function highlightLine(line: string): Token[] {
  return line.split(/(<[^<>]*>)/).flatMap((part): Token[] => {
    if (!part.startsWith("<")) return part ? [{ kind: "text", text: part }] : [];
    if (/^<[!?]/.test(part)) return [{ kind: "comment", text: part }];
    return part.split(/("[^"]*")/).map((text) => ({ kind: text.startsWith('"') ? "value" : "tag", text }));
  });
}
