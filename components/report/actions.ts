"use server";

import * as z from "zod";
import { describeProblem } from "@/lib/base/errors";
import { assertAllowed } from "@/lib/pipeline/site-state";
import { createReportLink, revokeReportLink } from "@/lib/reports/links";
import { mailReportNow } from "@/lib/reports/mailing";
import { MOST_RECIPIENTS, recipientAddresses, saveRecipients } from "@/lib/reports/recipients";
import { readRecipients } from "@/lib/sites/settings-forms";
import { defineAction } from "@/lib/web/action";

const recipientList = z.object({ recipients: z.array(z.string()).max(MOST_RECIPIENTS) });

export const saveReportRecipients = defineAction({
  permission: "site.settings",
  input: recipientList,
  edits: { name: "report-recipients", revision: (_, { site }) => ({ recipients: recipientAddresses(site.id) }) },
  async run(input, { site, user }) {
    // Again, since one line can hold several.
    const { recipients } = recipientList.parse({ recipients: readRecipients(input.recipients) });
    await saveRecipients(site.id, recipients, user);
    return { notice: recipients.length > 0 ? "Recipients saved." : "The report is not mailed to anybody." };
  },
});

export const sendReportNow = defineAction({
  permission: "site.settings",
  input: z.object({ month: z.string(), address: z.string().optional() }),
  async run({ month, address }, { site, user }) {
    assertAllowed("alert", site.id, { trigger: "editor" });
    const { sent, problems } = await mailReportNow(site, month, user, address);
    const notice = [`The mail server took the report for ${sent.join(", ")}.`, ...problems.map(describeProblem)];
    return { notice: notice.join(" "), tone: problems.length > 0 ? "warning" : "success" };
  },
});

export const makeReportLink = defineAction({
  permission: "site.settings",
  async run(_input, { site, user }) {
    await createReportLink(site.id, user);
    return { notice: "The link is ready to copy." };
  },
});

export const removeReportLink = defineAction({
  permission: "site.settings",
  async run(_input, { site, user }) {
    await revokeReportLink(site.id, user);
    return { notice: "The link no longer works." };
  },
});
