// A form's revision is what its fields held when it was opened. Saving merges three states, field by field: that
// revision, what was typed, and what is stored now.
import { hashText } from "../base/hash";
import { shorten } from "../base/words";
import { sentences } from "../pages/edit-result";
import { isRecord } from "../settings/changes";

/** Values under their fields' names, with `a.b` nested. Names that the form lacks do no harm. It goes to the browser. */
export type Revision = object;

type Fields = Map<string, unknown>;

export interface Conflict {
  /** What others have made of each field, by its name. */
  fields: Record<string, string>;
  notice: string;
  /** With this revision the same form is saved, as its editor has now been told. */
  revision: Revision;
}

type Merge = { conflict: Conflict } | { values: Record<string, unknown>; keptOthers: boolean };

const SECRET = "storedSecret";

/** The parts of a revision that no field shows, so that the notice has to name them. */
const UNSHOWN: Record<string, string> = {
  [SECRET]: "A password or key was changed.",
  server: "The server's URL was changed.",
};

/** Part of a revision: it changes when a sealed secret does, and says nothing of the secret. */
export function secretMark(sealed: string | null | undefined): { [SECRET]: number | null } {
  return { [SECRET]: sealed ? hashText(sealed) : null };
}

function flatten(values: object, prefix = ""): [string, unknown][] {
  return Object.entries(values).flatMap(([key, value]): [string, unknown][] =>
    isRecord(value) && !(value instanceof Blob) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

function nest(fields: Iterable<[string, unknown]>, depth = 0): Record<string, unknown> {
  const groups = new Map<string, [string, unknown][]>();
  for (const field of fields) {
    const key = field[0].split(".")[depth] ?? "";
    if (!groups.get(key)?.push(field)) groups.set(key, [field]);
  }
  return Object.fromEntries(
    [...groups].map(([key, group]) => {
      const leaf = group.find(([name]) => name.split(".").length === depth + 1);
      return [key, leaf ? leaf[1] : nest(group, depth + 1)];
    }),
  );
}

/** The same text for a stored value and for what an untouched control that shows it sends. */
function asText(value: unknown): string {
  if (value instanceof Blob) return value.size > 0 ? "file" : "";
  const items = [value ?? ""].flat().flatMap((item) => String(item).split(/[\r\n]+/));
  // A ticked box sends "false", and then "true".
  if (items.join() === "false,true") return "true";
  const filled = items.map((item) => item.trim()).filter(Boolean);
  return filled.sort().join("\n");
}

function quote(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  const text = asText(value).replaceAll("\n", ", ");
  return text === "" ? "empty" : `“${shorten(text, 200)}”`;
}

function conflictOver(names: string[], opened: Fields, stored: Fields): Conflict {
  return {
    notice: sentences(
      "Nothing was saved, because this was changed after you opened it.",
      ...names.map((name) => UNSHOWN[name]),
      "Save again to replace that change, or reload to keep it.",
    ),
    fields: Object.fromEntries(names.map((name) => [name, `Changed meanwhile. It is now ${quote(stored.get(name))}.`])),
    revision: nest(new Map([...opened, ...names.map((name) => [name, stored.get(name)] as const)])),
  };
}

/**
 * A field that only others changed keeps their value, and one that both changed differently is a conflict. Each list in
 * `together` names fields that make sense only as a whole, such as a server and its password, and counts as one field.
 */
export function mergeEdit(
  states: Record<"opened" | "typed" | "stored", Revision>,
  together: readonly (readonly string[])[] = [],
): Merge {
  const opened: Fields = new Map(flatten(states.opened));
  const typed: Fields = new Map(flatten(states.typed));
  const stored: Fields = new Map(flatten(states.stored));
  const names = [...new Set([...opened.keys(), ...stored.keys(), ...typed.keys()])];
  const groups = together.map((roots) =>
    names.filter((name) => roots.some((root) => `${name}.`.startsWith(`${root}.`))),
  );
  const singles = names.filter((name) => !groups.flat().includes(name)).map((name) => [name]);
  const differing = (unit: string[], one: Fields, other: Fields): string[] =>
    unit.filter((name) => asText(one.get(name)) !== asText(other.get(name)));

  const conflicts = new Set<string>();
  const kept: string[] = [];
  for (const unit of [...groups, ...singles]) {
    const theirs = differing(unit, opened, stored);
    const sent = unit.filter((name) => typed.get(name) !== undefined);
    if (theirs.length === 0 || differing(sent, typed, stored).length === 0) continue;
    if (differing(sent, typed, opened).length === 0) kept.push(...unit);
    else for (const name of theirs) conflicts.add(name);
  }
  if (conflicts.size > 0) return { conflict: conflictOver([...conflicts], opened, stored) };
  for (const name of kept) typed.set(name, stored.get(name) ?? "");
  return { values: nest(typed), keptOthers: kept.length > 0 };
}
