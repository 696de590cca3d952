import * as z from "zod";
import { changesBetween } from "../activity/changes";
import type { Actor } from "../activity/record";
import { AppError } from "../base/errors";
import { hasControls } from "../base/fields";
import { shorten } from "../base/words";
import { insertActivity } from "../store/activity";
import { replaceTags, tagsBySite } from "../store/site-tags";
import { write } from "../store/transaction";
import { getSite } from "./site";

const LONGEST_TAG = 40;
const MOST_TAGS = 20;

/** Tags as they are typed, with commas between them. */
export const typedTags = z.string().max(2000);

function refuse(message: string, remedy: string): AppError {
  return new AppError("bad-tag", { message, remedy, field: "tags" });
}

/** In one spelling, so that "Acme" and "acme " are one tag. */
export function normalizeTag(typed: string): string {
  return typed.normalize("NFC").replace(/\s+/g, " ").trim().toLowerCase();
}

export function readTags(typed: string): string[] {
  const tags = [...new Set(typed.split(/[,;\n]/).map(normalizeTag))].filter(Boolean);
  const long = tags.find((tag) => tag.length > LONGEST_TAG);
  if (long) {
    const remedy = `Keep each to ${LONGEST_TAG} characters, with commas between them.`;
    throw refuse(`The tag “${shorten(long, LONGEST_TAG)}” is too long.`, remedy);
  }
  if (tags.some(hasControls)) throw refuse("A tag cannot hold control characters.", "Type it again without them.");
  if (tags.length > MOST_TAGS) throw refuse(`A site can have ${MOST_TAGS} tags.`, "Give fewer.");
  return tags;
}

export function tagsOf(siteId: number): string[] {
  return tagsBySite([siteId]).get(siteId) ?? [];
}

/** Every tag that one of these sites has, in alphabetical order. */
export function distinctTags(ofSites: string[][]): string[] {
  return [...new Set(ofSites.flat())].sort(new Intl.Collator("en", { numeric: true }).compare);
}

export type TagEdit = "add" | "remove" | "replace";

const TAGS_AFTER: Record<TagEdit, (own: string[], given: string[]) => string[]> = {
  add: (own, given) => [...new Set([...own, ...given])],
  remove: (own, given) => own.filter((tag) => !given.includes(tag)),
  replace: (_own, given) => given,
};

/** Changes the tags of all these sites or of none. Returns how many sites that changed. */
export function editTags(siteIds: number[], how: TagEdit, tags: string[], actor: Actor): Promise<number> {
  return write(() => {
    const stored = tagsBySite(siteIds);
    let changed = 0;
    for (const { id, name } of [...new Set(siteIds)].map((id) => getSite(id))) {
      const before = stored.get(id) ?? [];
      const after = TAGS_AFTER[how](before, tags);
      if (after.length > MOST_TAGS)
        throw refuse(`${name} would have more than ${MOST_TAGS} tags.`, "Remove some first.");
      const changes = changesBetween({ Tags: before.toSorted() }, { Tags: after.toSorted() });
      if (changes.length === 0) continue;
      replaceTags(id, after);
      insertActivity({ siteId: id, actor, kind: "site.settings", summary: "Changed the tags.", changes });
      changed++;
    }
    return changed;
  });
}
