import * as z from "zod";
import { AppError } from "../../base/errors";
import { listReceipts, RECEIPT_GROUPS } from "../../store/submit/receipt-search";
import { getReceipt, type Result, type Subject } from "../../store/submit/receipts";
import { RESULTS } from "../../submit/adapters/answers";
import { ENGINE_KINDS } from "../../submit/engines/kinds";
import { SUBJECTS } from "../../submit/receipts/subjects";
import { defineEndpoint } from "./endpoint";
import { paged, paging, placeIn, time, windowOf } from "./schemas";

const subject = z.enum(Object.keys(SUBJECTS) as Subject[]);

const receipt = z.object({
  id: z.int(),
  at: time,
  kind: z.enum<string[]>(ENGINE_KINDS),
  engineName: z.string(),
  actorName: z.string(),
  subject,
  url: z.string().describe("The URL that was sent, or the first of `count`."),
  count: z.int(),
  result: z.enum(Object.keys(RESULTS) as Result[]),
  status: z.int().nullable().describe("The engine's status code; null when no response came."),
  meaning: z.string(),
  remedy: z.string(),
});

export const receiptEndpoints = {
  listReceipts: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/receipts",
    summary: "List the submission log: what was sent to engines and their responses, newest first",
    permission: "site.view",
    query: paging.extend({
      status: z.enum(RECEIPT_GROUPS).optional(),
      engine: z.enum(ENGINE_KINDS).optional(),
      subject: subject.optional(),
      s: z.string().optional().describe("Part of a URL that was sent."),
    }),
    returns: paged.extend({ items: z.array(receipt) }),
    run({ site, query }) {
      const { rows, total } = listReceipts(site.id, { ...query, ...windowOf(query) });
      return { items: rows, ...placeIn(total, query) };
    },
  }),
  getReceipt: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/receipts/{id}",
    summary: "Give a submission with every URL that was sent",
    permission: "site.view",
    returns: receipt.extend({ urls: z.array(z.string()) }),
    async run({ site, id }) {
      const found = await getReceipt(site.id, id);
      if (found) return found;
      throw new AppError("no-such-receipt");
    },
  }),
};
