"use server";

import * as z from "zod";
import { sentences } from "@/lib/pages/edit-result";
import { unusedPatterns } from "@/lib/publish/files/pattern-use";
import {
  feedForm,
  filesForm,
  replacedItem,
  saveFileSettings,
  saveGuardSettings,
  sectionForm,
  withItem,
} from "@/lib/publish/files/settings";
import { guardSettings } from "@/lib/settings/guard-settings";
import { getSite } from "@/lib/sites/site";
import { defineAction, type Outcome } from "@/lib/web/action";

const SAVED = { notice: "Settings saved. They apply from the next publication." };

/** A pattern may be for pages that are still to come, so one that selects nothing is saved, and named. */
async function savedWith(siteId: number, patterns: string[], section?: string): Promise<Outcome<undefined>> {
  const unused = await unusedPatterns(getSite(siteId), patterns, section);
  return unused.length > 0 ? { notice: sentences(SAVED.notice, ...unused), tone: "warning" } : SAVED;
}

export const saveFiles = defineAction({
  permission: "site.settings",
  input: filesForm,
  edits: { name: "files", revision: (_, { site }) => site.settings.files },
  async run(files, { site, user }) {
    await saveFileSettings(site, files, user);
    return savedWith(site.id, [...files.feedPatterns, ...files.newsPatterns]);
  },
});

export const saveSection = defineAction({
  permission: "site.settings",
  input: sectionForm,
  edits: { name: "files", revision: ({ replaces }, { site }) => replacedItem(site.settings.files.sections, replaces) },
  async run({ replaces, ...section }, { site, user }) {
    await saveFileSettings(site, { sections: withItem(site.settings.files.sections, section, replaces) }, user);
    return savedWith(site.id, section.patterns, section.name);
  },
});

export const saveFeed = defineAction({
  permission: "site.settings",
  input: feedForm,
  edits: {
    name: "files",
    revision: ({ replaces }, { site }) => replacedItem(site.settings.files.extraFeeds, replaces),
  },
  async run({ replaces, ...feed }, { site, user }) {
    await saveFileSettings(site, { extraFeeds: withItem(site.settings.files.extraFeeds, feed, replaces) }, user);
    return savedWith(site.id, feed.patterns);
  },
});

export const removeItem = defineAction({
  permission: "site.settings",
  input: z.object({ list: z.enum(["sections", "extraFeeds"]), name: z.string() }),
  edits: { name: "files", revision: () => undefined },
  async run({ list, name }, { site, user }) {
    await saveFileSettings(site, { [list]: site.settings.files[list].filter((item) => item.name !== name) }, user);
    return SAVED;
  },
});

export const saveSafetyCheck = defineAction({
  permission: "site.settings",
  input: guardSettings,
  edits: { name: "guard", revision: (_, { site }) => site.settings.guard },
  run: (limits, { site, user }) => saveGuardSettings(site, limits, user).then(() => SAVED),
});
