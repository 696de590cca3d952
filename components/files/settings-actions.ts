"use server";

import * as z from "zod";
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
import { defineAction } from "@/lib/web/action";

const SAVED = { notice: "Settings saved. They apply from the next publication." };

export const saveFiles = defineAction({
  permission: "site.settings",
  input: filesForm,
  edits: { name: "files", revision: (_, { site }) => site.settings.files },
  run: (files, { site, user }) => saveFileSettings(site, files, user).then(() => SAVED),
});

export const saveSection = defineAction({
  permission: "site.settings",
  input: sectionForm,
  edits: { name: "files", revision: ({ replaces }, { site }) => replacedItem(site.settings.files.sections, replaces) },
  async run({ replaces, ...section }, { site, user }) {
    await saveFileSettings(site, { sections: withItem(site.settings.files.sections, section, replaces) }, user);
    return SAVED;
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
    return SAVED;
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

export const saveGuard = defineAction({
  permission: "site.settings",
  input: guardSettings,
  edits: { name: "guard", revision: (_, { site }) => site.settings.guard },
  run: (limits, { site, user }) => saveGuardSettings(site, limits, user).then(() => SAVED),
});
