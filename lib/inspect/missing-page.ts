import { essence } from "../extract/fingerprint";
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

/** `name` is the page's path below the site's folder. */
export function isMissingPage(missing: MissingPage, lines: string[], name: string): boolean {
  if (lines.length !== missing.length) return false;
  const bare = name.split("?")[0] ?? "";
  const last = bare.replace(/\/$/, "").split("/").at(-1) ?? "";
  const quotes = [name, bare, last].flatMap((form) => [form, displayPath(form).replace(/\s/g, "")]);
  return missing.every((expected, i) => {
    if (expected === null) return true;
    const line = essence(lines[i] ?? "");
    return quotes.some((quote) => expected.replaceAll(ADDRESS, () => quote) === line);
  });
}
