// Turns a PATCH of a site's settings into the saves of the forms that hold those fields.
import * as z from "zod";
import type { Actor } from "../../activity/record";
import type { SitePermission } from "../../auth/permissions";
import { typedName } from "../../base/fields";
import { checkSelectors, dateSettingsForm, saveDateSettings } from "../../crawl/date-settings";
import { readKeyPages } from "../../monitor/key-pages";
import {
  generalForm,
  monitoringForm,
  storeAccess,
  storeCrawling,
  storeGeneral,
  storeMonitoring,
  storePublicUrl,
} from "../../pipeline/save-settings";
import { unusedPatterns } from "../../publish/files/pattern-use";
import {
  checkFileSettings,
  extraFeed,
  filesForm,
  saveFileSettings,
  saveGuardSettings,
  section,
  withItem,
} from "../../publish/files/settings";
import { crawlSettings, listingSettings, speedSettings } from "../../settings/crawl-settings";
import { guardSettings } from "../../settings/guard-settings";
import { accessHeader } from "../../sites/access";
import { type CrawlForm, readCrawlForm } from "../../sites/crawl-form";
import { describeAccess, expiryTime, readTypedAccess } from "../../sites/edit";
import { readPublicUrl } from "../../sites/settings-forms";
import { reloadSite, type Site } from "../../sites/site";
import { editTags, readTags } from "../../sites/tags";
import { patched, patchOf } from "./patch";
import { secret } from "./schemas";

const files = filesForm.extend({
  sections: z.array(section.strict()),
  extraFeeds: z.array(extraFeed.strict()),
});

const access = z.object({
  user: typedName.describe("Empty removes the user name and the password."),
  password: secret,
  headers: z
    .array(
      z.strictObject({
        name: accessHeader.shape.name,
        value: accessHeader.shape.value.max(16_000).meta({ writeOnly: true }).optional(),
      }),
    )
    .max(100)
    .describe("A name with no value keeps the stored one."),
  expires: z.iso.date().nullable(),
  allowPrivate: z.boolean(),
});

export const settingsPatch = patchOf(
  z.object({
    general: generalForm.extend({
      tags: z.array(z.string().max(100)).max(100),
      publicUrl: z.string().describe("For administrators."),
    }),
    crawl: crawlSettings,
    listing: listingSettings,
    speed: speedSettings,
    dates: dateSettingsForm,
    files,
    guard: guardSettings,
    monitoring: monitoringForm,
    access,
  }),
);

type SettingsPatch = z.output<typeof settingsPatch>;

export interface FormSave {
  /** The name under which the form's own action locks. */
  lock: string;
  permission: SitePermission;
  /** Throws what `save` would. */
  check?(site: Site): unknown;
  save(site: Site, actor: Actor): Promise<unknown>;
  warnings?(site: Site): Promise<string[]>;
}

function generalSave({ general: { name, timeZone } = {} }: SettingsPatch): FormSave | undefined {
  if (name === undefined && timeZone === undefined) return undefined;
  return {
    lock: "general",
    permission: "site.settings",
    save: (site, actor) =>
      storeGeneral(site, { name: name ?? site.name, timeZone: timeZone ?? site.settings.general.timeZone }, actor),
  };
}

function tagsSave({ general: { tags } = {} }: SettingsPatch): FormSave | undefined {
  return (
    tags && {
      lock: "general",
      permission: "site.settings",
      check: () => readTags(tags.join()),
      save: (site, actor) => editTags([site.id], "replace", readTags(tags.join()), actor),
    }
  );
}

function publicUrlSave({ general: { publicUrl } = {} }: SettingsPatch): FormSave | undefined {
  if (publicUrl === undefined) return undefined;
  return {
    lock: "general",
    permission: "delivery.edit",
    check: () => readPublicUrl(publicUrl),
    save: (site, actor) => storePublicUrl(site, publicUrl, actor),
  };
}

function crawlingSave({ crawl, listing, speed }: SettingsPatch): FormSave | undefined {
  if (!crawl && !listing && !speed) return undefined;
  function form({ settings }: Site): CrawlForm {
    const { quietHours, ...limits } = patched(settings.speed, speed);
    return {
      crawl: patched(settings.crawl, crawl),
      listing: patched(settings.listing, listing),
      speed: speed && { ...limits, quietFrom: quietHours?.from ?? "", quietTo: quietHours?.to ?? "" },
    };
  }
  return {
    lock: "crawling",
    permission: speed ? "speed.edit" : "site.settings",
    check: (site) => readCrawlForm(site, form(site)),
    save: (site, actor) => storeCrawling(site, form(site), actor),
  };
}

function datesSave({ dates }: SettingsPatch): FormSave | undefined {
  return (
    dates && {
      lock: "dates",
      permission: "site.settings",
      check: (site) => checkSelectors(patched(site.settings.dates, dates)),
      save: (site, actor) => saveDateSettings(site, patched(site.settings.dates, dates), actor),
    }
  );
}

function filesSave({ files: patch }: SettingsPatch): FormSave | undefined {
  if (!patch) return undefined;
  const { sections = [], extraFeeds = [], feedPatterns = [], newsPatterns = [] } = patch;
  // The engines and the delivery write other fields of these settings, under no form's lock.
  const form = ({ settings }: Site): z.output<typeof files> => {
    const { sections, extraFeeds, ...rest } = patched(settings.files, patch);
    return { ...filesForm.parse(rest), sections, extraFeeds };
  };
  return {
    lock: "files",
    permission: "site.settings",
    check(site) {
      for (const list of [sections, extraFeeds])
        for (const [at, item] of list.entries()) withItem(list.slice(0, at), item);
      checkFileSettings(site, form(site));
    },
    save: (site, actor) => saveFileSettings(site, form(site), actor),
    async warnings(site) {
      const others = [...feedPatterns, ...newsPatterns, ...extraFeeds.flatMap(({ patterns }) => patterns)];
      const unused = await unusedPatterns(reloadSite(site), others);
      for (const { name, patterns } of sections)
        unused.push(...(await unusedPatterns(reloadSite(site), patterns, name)));
      return unused;
    },
  };
}

function guardSave({ guard }: SettingsPatch): FormSave | undefined {
  return (
    guard && {
      lock: "guard",
      permission: "site.settings",
      save: (site, actor) => saveGuardSettings(site, patched(site.settings.guard, guard), actor),
    }
  );
}

function monitoringSave({ monitoring }: SettingsPatch): FormSave | undefined {
  return (
    monitoring && {
      lock: "monitoring",
      permission: "site.settings",
      check: (site) => readKeyPages(site, patched(site.settings.monitoring, monitoring).keyPages),
      save: (site, actor) => storeMonitoring(site, patched(site.settings.monitoring, monitoring), actor),
    }
  );
}

function accessSave({ access: patch }: SettingsPatch): FormSave | undefined {
  if (!patch) return undefined;
  const { user, password = "", headers, expires, allowPrivate } = patch;
  function form(site: Site): Parameters<typeof storeAccess>[1] {
    const stored = describeAccess(site);
    return {
      user: user ?? stored.user,
      password,
      headers: headers?.map(({ name, value = "" }) => `${name}: ${value}`).join("\n") ?? stored.headers,
      expiresAt: expires === undefined ? stored.expiresAt : expiryTime(site, expires),
      allowPrivate: allowPrivate ?? Boolean(site.allowPrivate),
    };
  }
  return {
    lock: "access",
    permission: "credentials.edit",
    check: (site) => readTypedAccess(site, form(site)),
    save: (site, actor) => storeAccess(site, form(site), actor),
  };
}

export function savesFor(patch: SettingsPatch): FormSave[] {
  const forms = [
    generalSave,
    tagsSave,
    crawlingSave,
    datesSave,
    filesSave,
    guardSave,
    monitoringSave,
    accessSave,
    publicUrlSave,
  ];
  return forms.flatMap((form) => form(patch) ?? []);
}
