// What saving each part of a site's settings does, for the forms and the API alike. Each returns its notice.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Actor } from "../activity/record";
import { chooseTestedDelivery, type DeliveryChoice } from "../deliver/choose";
import { forgetVerification } from "../deliver/delivery";
import { isUpload } from "../deliver/method";
import { readKeyPages } from "../monitor/key-pages";
import { rejudge } from "../pages/jobs";
import { generalSettings } from "../settings/crawl-settings";
import { monitoringSettings } from "../settings/monitoring-settings";
import { type CrawlForm, readCrawlForm } from "../sites/crawl-form";
import { renameSite, saveAccess, setAllowPrivate, type TypedAccess } from "../sites/edit";
import { readPublicUrl } from "../sites/settings-forms";
import { recordSettingsChange } from "../sites/settings-log";
import { type Site, siteName, updateSettings } from "../sites/site";
import { queueReaddress } from "./file-addresses";
import { queueDelivery } from "./requests";

const SAVED = "Settings saved.";

export const generalForm = generalSettings.pick({ timeZone: true }).extend({ name: siteName });
export const monitoringForm = monitoringSettings.extend({ keyPages: z.array(z.string()).max(1000) });

export async function storeGeneral(
  site: Site,
  { name, timeZone }: z.output<typeof generalForm>,
  actor: Actor,
): Promise<string> {
  await renameSite(site, name);
  await updateSettings(site.id, { general: { timeZone } });
  await recordSettingsChange(site, actor, "general");
  return SAVED;
}

export async function storePublicUrl(site: Site, typed: string, actor: Actor): Promise<string> {
  const publicUrl = readPublicUrl(typed);
  if (publicUrl === site.settings.general.publicUrl) return SAVED;
  await updateSettings(site.id, { general: { publicUrl } });
  await forgetVerification(site.id);
  await recordSettingsChange(site, actor, "general");
  return `${SAVED} Crawl and publish to use the new URL.`;
}

export async function storeCrawling(site: Site, form: CrawlForm, actor: Actor): Promise<string> {
  const { settings } = await updateSettings(site.id, readCrawlForm(site, form));
  await recordSettingsChange(site, actor, "crawling");
  if (isDeepStrictEqual(settings.listing, site.settings.listing)) return `${SAVED} They apply from the next crawl.`;
  const done = (await rejudge(site.id)) === "done";
  return `${SAVED} The URLs ${done ? "have been" : "are being"} judged again.`;
}

export async function storeMonitoring(
  site: Site,
  form: z.output<typeof monitoringForm>,
  actor: Actor,
): Promise<string> {
  await updateSettings(site.id, { monitoring: { ...form, keyPages: readKeyPages(site, form.keyPages) } });
  await recordSettingsChange(site, actor, "monitoring");
  return SAVED;
}

export async function storeAccess(
  site: Site,
  { allowPrivate, ...typed }: TypedAccess & { allowPrivate: boolean },
  actor: Actor,
): Promise<string> {
  await saveAccess(site, typed);
  await setAllowPrivate(site, allowPrivate);
  await recordSettingsChange(site, actor, "access");
  return SAVED;
}

export async function storeDelivery(site: Site, choice: DeliveryChoice, actor: Actor): Promise<string> {
  const { moved } = await chooseTestedDelivery(site, choice, actor);
  // Files that move are written again first, and then delivered.
  await (moved ? queueReaddress(site.id) : queueDelivery(site.id, actor));
  return isUpload(choice.method) ? "Delivery saved. The connection works." : "Delivery saved.";
}
