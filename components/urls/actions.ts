"use server";

import * as z from "zod";
import { MOST_URLS } from "@/lib/base/fields";
import { sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import { hints } from "@/lib/listing/hints";
import { chooseUrls } from "@/lib/pages/choices/choices";
import { clicksOfSelection } from "@/lib/pages/choices/clicks";
import { listSelectedPaths, type Selection } from "@/lib/pages/choices/selection";
import { urlFilter } from "@/lib/pages/list/filter";
import { requestQuickCheck } from "@/lib/pipeline/requests";
import { submitChosen } from "@/lib/pipeline/submit-chosen";
import { compareSettings } from "@/lib/settings/changes";
import { defineAction } from "@/lib/web/action";
import { askAboutClicks } from "@/lib/web/clicks-question";
import { urlRevision } from "@/lib/web/form-revisions";

const ticked = z.object({
  ids: z.array(z.int()).min(1).max(1000),
  all: z.boolean().default(false),
  filter: urlFilter.optional(),
});

function selectionOf({ ids, all, filter }: z.infer<typeof ticked>): Selection {
  return all && filter ? { filter } : { ids };
}

export const choose = defineAction({
  permission: "urls.edit",
  input: ticked.extend({
    kind: z.enum(["exclude", "include", "keep", "approve", "reset"]),
    warned: z.int().min(0).max(MOST_URLS).optional(),
  }),
  async run({ kind, warned, ...input }, { site, user }) {
    const chosen = selectionOf(input);
    const question = kind === "exclude" && askAboutClicks(await clicksOfSelection(site.id, chosen), warned);
    return question || chooseUrls(site, chosen, { kind }, user);
  },
});

export const editUrl = defineAction({
  permission: "urls.edit",
  input: hints.extend({ id: z.int() }),
  edits: { name: "url", revision: ({ id }, { site }) => urlRevision(site.id, id) },
  run({ id, ...typed }, { site, user }) {
    // The form sends every field, but only those that it changes are the editor's decisions.
    const changes = compareSettings(urlRevision(site.id, id), typed).map(({ path: [field], to }) => [field, to]);
    return chooseUrls(site, { ids: [id] }, { kind: "edit", ...Object.fromEntries(changes) }, user);
  },
});

export const checkUrls = defineAction({
  permission: "site.crawl",
  input: ticked,
  async run(input, { site, user }) {
    const paths = await listSelectedPaths(site.id, selectionOf(input), "To check more, crawl the site.");
    await requestQuickCheck(site.id, paths, user);
    return { notice: `Checking ${plural(paths.length, "URL")} on the site.`, tone: "info" };
  },
});

export const submitUrls = defineAction({
  permission: "site.submit",
  input: ticked,
  async run(input, { site, user }) {
    const notice = await submitChosen(site, selectionOf(input), user);
    return { notice, tone: "info", redirect: sitePath(site.id, "/submit") };
  },
});
