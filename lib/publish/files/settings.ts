import * as z from "zod";
import type { Actor } from "../../activity/record";
import { AppError } from "../../base/errors";
import { typedName } from "../../base/fields";
import type { GuardSettings } from "../../settings/guard-settings";
import { patchSettings } from "../../settings/site-settings";
import { type FileSettings, fileSettings, fileStem } from "../../sitemaps/file-settings";
import { languageTag } from "../../sitemaps/languages";
import { recordSettingsChange } from "../../sites/settings-log";
import { reloadSite, type Site, updateSettings } from "../../sites/site";
import { draftVersion } from "../../store/publish/versions";
import { requestPreview } from "../jobs";
import { layoutOf } from "./layout";
import { assertUsableNames } from "./names";

const patterns = z.array(z.string().trim().min(1));

export const filesForm = fileSettings.pick({
  kinds: true,
  stems: true,
  gzip: true,
  feedTitle: true,
  feedSize: true,
  feedPatterns: true,
  newsName: true,
  newsPatterns: true,
});

export const section = z.object({
  name: fileStem,
  patterns: patterns.min(1, "Give at least one pattern, such as /blog/*."),
});

export const extraFeed = z
  .object({
    name: fileStem,
    title: typedName.default(""),
    patterns: patterns.default([]),
    language: z
      .string()
      .trim()
      .refine((tag) => tag === "" || languageTag(tag) !== "", "Give a language code such as de or de-CH.")
      .transform(languageTag)
      .default(""),
  })
  .refine((feed) => feed.patterns.length > 0 || feed.language !== "", {
    path: ["patterns"],
    message: "Give a pattern or a language, or this feed would repeat the main one.",
  });

/** It names the one that is being edited. */
const replaces = z.string().optional();

export const sectionForm = section.extend({ replaces });
export const feedForm = extraFeed.safeExtend({ replaces });

export function checkFileSettings(site: Site, files: Partial<FileSettings>): void {
  const settings = patchSettings(reloadSite(site).settings, { files });
  if (!settings.files.kinds.xml && !settings.files.kinds.text) {
    throw new AppError("no-sitemap", {
      message: "Search engines would be left with no sitemap.",
      remedy: "Keep the XML or the text sitemap on.",
      field: "kinds.xml",
    });
  }
  assertUsableNames(layoutOf({ ...site, settings }));
}

export async function saveFileSettings(site: Site, files: Partial<FileSettings>, actor: Actor): Promise<void> {
  checkFileSettings(site, files);
  await updateSettings(site.id, { files });
  await recordSettingsChange(site, actor, "file");
}

/** The item that a form was opened on; undefined for a form that adds one. */
export function replacedItem<Item extends { name: string }>(list: Item[], replaces?: string): Item | undefined {
  const item = list.find(({ name }) => name === replaces);
  if (item || replaces === undefined) return item;
  const message = `${replaces} was removed or renamed after you opened it, so nothing was saved.`;
  throw new AppError("edit-conflict", { message, remedy: "Copy what you typed, and reload the page." });
}

/** The list with `item` in the place of the one that it replaces, or else at the end. */
export function withItem<Item extends { name: string }>(list: Item[], item: Item, replaces?: string): Item[] {
  if (list.some(({ name }) => name === item.name && name !== replaces)) {
    const message = `There is one called ${item.name} already.`;
    throw new AppError("name-taken", { message, remedy: "Choose another name.", field: "name" });
  }
  const replaced = replacedItem(list, replaces);
  return replaced ? list.with(list.indexOf(replaced), item) : [...list, item];
}

export async function saveGuardSettings(site: Site, guard: GuardSettings, actor: Actor): Promise<void> {
  await updateSettings(site.id, { guard });
  await recordSettingsChange(site, actor, "safety check");
  // A draft that is waiting was judged by the old limits.
  if (draftVersion(site.id)) await requestPreview(site.id);
}
