import { essence } from "../extract/content/fingerprint";
import { displayPath } from "../urls/identity";

const ADDRESS = "\u0000";

/** The lines of a site's page for made-up addresses, with a mark where it quotes the address; null for a line that varies. */
export type MissingPage = (string | null)[];

export interface Probe {
  /** The made-up name that was asked for. */
  name: string;
  lines: string[];
}

function template({ name, lines }: Probe): string[] {
  return lines.map((line) => essence(line).replaceAll(name, ADDRESS));
}

/** What two made-up addresses have in common, if that is enough to know the page by. */
export function learnMissingPage(first: Probe, second: Probe): MissingPage | undefined {
  const [one, other] = [template(first), template(second)];
  if (one.length !== other.length || one[0] !== other[0]) return undefined;
  const shared = one.map((line, i) => (line === other[i] ? line : null));
  const varying = shared.filter((line) => line === null).length;
  if (varying === 0) return shared;
  // A line may vary, for a request's id, only beside a title that doesn't and some fixed text.
  const fixed = shared.filter((line) => line !== null && !line.includes(ADDRESS)).length;
  return !one[0]?.includes(ADDRESS) && fixed > varying ? shared : undefined;
}

/** The ways in which a page may quote its address: whole or in part, as text or as a parameter of a link. */
function quotesOf(name: string): string[] {
  const bare = name.split("?")[0] ?? "";
  const last = bare.replace(/\/$/, "").split("/").at(-1) ?? "";
  const forms = [name, bare, last].flatMap((form) => [form, displayPath(form)]);
  return [...new Set(forms.flatMap((form) => [form.replace(/\s/g, ""), encodeURIComponent(form)]))];
}

/** Whether `line` is these pieces with a quote between each two. */
function fits(line: string, [first = "", ...pieces]: string[], quotes: string[]): boolean {
  let ends = line.startsWith(first) ? [first.length] : [];
  for (const piece of pieces) {
    const further = ends.flatMap((at) =>
      quotes.flatMap((quote) => (line.startsWith(quote + piece, at) ? at + quote.length + piece.length : [])),
    );
    ends = [...new Set(further)];
  }
  return ends.includes(line.length);
}

/** `name` is the page's path below the site's folder. */
export function isMissingPage(missing: MissingPage, lines: string[], name: string): boolean {
  if (lines.length !== missing.length) return false;
  const quotes = quotesOf(name);
  return missing.every((line, i) => line === null || fits(essence(lines[i] ?? ""), line.split(ADDRESS), quotes));
}
