"use server";

import * as z from "zod";
import { AppError, describeProblem, isAppError } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import { ENCODINGS, type Encoding, encodingSamples } from "@/lib/pages/import/encoding";
import { typedAddress } from "@/lib/pages/input/typed-url";
import { type CheckRequest, checkAgain, deleteCheck, resumeCheck, startCheck, stopCheck } from "@/lib/redirects/checks";
import { chooseTarget, decide, getOldUrl } from "@/lib/redirects/decisions";
import { oldUrlFilter } from "@/lib/redirects/filter";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { defineAction } from "@/lib/web/action";

const ofCheck = z.object({ checkId: z.int() });

const startInput = z.object({
  source: z.enum(["version", "sitemap", "list", "clicks"]),
  version: z.int32().min(1).optional(),
  sitemap: z.string().default(""),
  file: z.file().optional(),
  text: z.string().default(""),
  encoding: z.enum(Object.keys(ENCODINGS) as Encoding[]).optional(),
  samePath: z.boolean().default(false),
});

async function sourceOf(site: Site, input: z.output<typeof startInput>): Promise<CheckRequest["source"]> {
  const { source: kind, version, file, text, encoding } = input;
  const missing = (field: string, message: string): AppError =>
    new AppError("unreadable-list", { field, message, remedy: "" });
  if (kind === "clicks") return { kind };
  if (kind === "version") {
    if (version === undefined) throw missing("version", "Choose a version.");
    return { kind, number: version };
  }
  if (kind === "sitemap") {
    const url = typedAddress(site.scope, input.sitemap);
    if (!url) throw missing("sitemap", "Give the sitemap's URL, such as /sitemap.xml.");
    return { kind, url };
  }
  if (Boolean(file) === Boolean(text.trim())) throw missing("text", "Either choose a file or paste some URLs.");
  if (!file) return { kind, name: "", bytes: Buffer.from(text) };
  return { kind, name: file.name, bytes: Buffer.from(await file.arrayBuffer()), encoding };
}

export const startMigrationCheck = defineAction({
  permission: "site.crawl",
  input: startInput,
  async run(input, { site, user }) {
    const source = await sourceOf(site, input);
    try {
      const id = await startCheck(site, { source, samePath: input.samePath }, user);
      return { redirect: sitePath(site.id, `/migration/${id}`) };
    } catch (error) {
      if (source.kind !== "list" || !isAppError(error, "not-unicode")) throw error;
      return { notice: describeProblem(error.problem), tone: "warning", data: encodingSamples(source.bytes) };
    }
  },
});

export const stopMigrationCheck = defineAction({
  permission: "site.crawl",
  input: ofCheck,
  async run({ checkId }, { site }) {
    await stopCheck(site.id, checkId);
    return { notice: "The check was stopped. What it found is kept." };
  },
});

export const resumeMigrationCheck = defineAction({
  permission: "site.crawl",
  input: ofCheck,
  async run({ checkId }, { site, user }) {
    await resumeCheck(site.id, checkId, user);
    return {};
  },
});

export const repeatMigrationCheck = defineAction({
  permission: "site.crawl",
  input: ofCheck.extend({ filter: oldUrlFilter.default({}) }),
  async run({ checkId, filter }, { site, user }) {
    await checkAgain(site.id, checkId, filter, user);
    return {};
  },
});

export const deleteMigrationCheck = defineAction({
  permission: "urls.edit",
  input: ofCheck,
  async run({ checkId }, { site, user }) {
    await deleteCheck(site.id, checkId, user);
    return { notice: "The check was deleted.", redirect: sitePath(site.id, "/migration") };
  },
});

const DONE = { accept: "accepted", reject: "rejected", reset: "taken back" };

export const decideRedirects = defineAction({
  permission: "urls.edit",
  input: ofCheck.extend({
    decision: z.enum(["accept", "reject", "reset"]),
    ids: z.array(z.int()).max(1000).default([]),
    all: z.boolean().default(false),
    filter: oldUrlFilter.default({}),
  }),
  async run({ checkId, decision, ids, all, filter }, { site, user }) {
    const count = await decide(site.id, checkId, all ? { filter } : { ids }, decision, user);
    if (count === 0) return { notice: `None of these has a redirect that can be ${DONE[decision]}.`, tone: "info" };
    return { notice: `${plural(count, "redirect")} ${DONE[decision]}.` };
  },
});

export const setRedirectTarget = defineAction({
  permission: "urls.edit",
  input: ofCheck.extend({ id: z.int(), target: z.string().trim().min(1, "Give the URL of the new page.") }),
  edits: {
    name: "redirect-target",
    revision: ({ checkId, id }, { site }) => ({ target: displayPath(getOldUrl(site.id, checkId, id).target ?? "") }),
  },
  async run({ checkId, id, target }, { site, user }) {
    await chooseTarget(site, checkId, id, target, user);
    return { notice: "1 redirect accepted." };
  },
});
