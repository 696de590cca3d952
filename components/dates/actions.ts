"use server";

import * as z from "zod";
import { dismissChange, setPageDate, stopIgnoring } from "@/lib/pages/history/date-edits";
import { datedPage } from "@/lib/store/pages/dates";
import { defineAction } from "@/lib/web/action";
import { dateRevision } from "@/lib/web/form-revisions";

export const dismiss = defineAction({
  permission: "urls.edit",
  input: z.object({ pageId: z.int(), eventId: z.int() }),
  run: ({ pageId, eventId }, { site, user }) => dismissChange(site, pageId, eventId, user),
});

export const setDate = defineAction({
  permission: "urls.edit",
  input: z.object({ pageId: z.int(), date: z.string() }),
  edits: {
    name: "date",
    revision: ({ pageId }, { site, user }) => dateRevision(datedPage(site.id, pageId), user.timeZone),
  },
  run: ({ pageId, date }, { site, user }) => setPageDate(site, pageId, { typed: date, timeZone: user.timeZone }, user),
});

export const countEveryPart = defineAction({
  permission: "urls.edit",
  input: z.object({ pageId: z.int() }),
  run: ({ pageId }, { site, user }) => stopIgnoring(site, pageId, user),
});
