import * as z from "zod";
import { getCheck } from "@/lib/redirects/checks";
import { oldUrlsCsv } from "@/lib/redirects/csv";
import { oldUrlFilter } from "@/lib/redirects/filter";
import { RULE_FORMATS, type RuleFormatName } from "@/lib/redirects/rules/formats";
import { redirectRules } from "@/lib/redirects/rules/rules";
import { csvDownload, textDownload } from "@/lib/web/download";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  params: z.object({ checkId: z.int() }),
  search: oldUrlFilter.extend({ format: z.enum(Object.keys(RULE_FORMATS) as RuleFormatName[]).optional() }),
  handle({ site, params, search: { format, ...filter } }) {
    const { id } = getCheck(site.id, params.checkId);
    if (!format) return csvDownload(site, "migration-check", oldUrlsCsv(site, id, filter));
    return textDownload(site, RULE_FORMATS[format].fileName, redirectRules(site, id, RULE_FORMATS[format]));
  },
});
