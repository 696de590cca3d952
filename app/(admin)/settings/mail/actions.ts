"use server";

import { changesBetween } from "@/lib/activity/changes";
import { recordChanges } from "@/lib/activity/record";
import { mailFields, mailForm, mailTo, saveMailSettings } from "@/lib/alerts/mail";
import { readRecipients } from "@/lib/sites/settings-forms";
import { defineAction } from "@/lib/web/action";
import { mailRevision } from "@/lib/web/form-revisions";

export const saveMail = defineAction({
  permission: "settings.manage",
  input: mailForm,
  edits: {
    name: "mail",
    revision: mailRevision,
    together: [["host", "port", "security", "allowPrivate", "user", "password", "storedSecret"]],
  },
  async run({ password, ...settings }, { user }) {
    const before = mailFields();
    await saveMailSettings({ ...settings, recipients: readRecipients(settings.recipients) }, password);
    const changes = changesBetween(before, mailFields());
    await recordChanges({
      siteId: null,
      actor: user,
      kind: "settings",
      summary: "Changed the e-mail settings.",
      changes,
    });
    return { notice: "Settings saved." };
  },
});

export const sendTestMail = defineAction({
  permission: "settings.manage",
  async run(_input, { user }) {
    await mailTo(
      [user.email],
      "A test from Mapwright",
      "Password links, alerts and the weekly digest can reach you.\n",
    );
    return { notice: `The mail server took a test message for ${user.email}.` };
  },
});
