"use server";

import * as z from "zod";
import {
  feedForm,
  filesForm,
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
  run: (files, { site, user }) => saveFileSettings(site, files, user).then(() => SAVED),
});

export const saveSection = defineAction({
  permission: "site.settings",
  input: sectionForm,
  async run({ replaces, ...section }, { site, user }) {
    await saveFileSettings(site, { sections: withItem(site.settings.files.sections, section, replaces) }, user);
    return SAVED;
  },
});

export const saveFeed = defineAction({
  permission: "site.settings",
  input: feedForm,
  async run({ replaces, ...feed }, { site, user }) {
    await saveFileSettings(site, { extraFeeds: withItem(site.settings.files.extraFeeds, feed, replaces) }, user);
    return SAVED;
  },
});

export const removeItem = defineAction({
  permission: "site.settings",
  input: z.object({ list: z.enum(["sections", "extraFeeds"]), name: z.string() }),
  async run({ list, name }, { site, user }) {
    await saveFileSettings(site, { [list]: site.settings.files[list].filter((item) => item.name !== name) }, user);
    return SAVED;
  },
});

export const saveGuard = defineAction({
  permission: "site.settings",
  input: guardSettings,
  run: (limits, { site, user }) => saveGuardSettings(site, limits, user).then(() => SAVED),
});
