import { changesBetween } from "../activity/changes";
import { type Actor, recordChanges } from "../activity/record";
import { reportRecipients, setReportRecipients } from "../store/reports/mail";
import { forgetStatus, type StatusKey } from "../store/statuses";
import { write } from "../store/transaction";

export const MOST_RECIPIENTS = 20;

export function recipientAddresses(siteId: number): string[] {
  return reportRecipients(siteId).map(({ address }) => address);
}

export function recipientStatusKey(siteId: number, address: string): StatusKey {
  return { siteId, subject: "report", item: address };
}

/** With none, the monthly mail is off. */
export async function saveRecipients(siteId: number, addresses: string[], actor: Actor): Promise<void> {
  const before = recipientAddresses(siteId);
  await write(() => {
    setReportRecipients(siteId, addresses);
    for (const address of before) if (!addresses.includes(address)) forgetStatus(recipientStatusKey(siteId, address));
  });
  const changes = changesBetween({ Recipients: before }, { Recipients: recipientAddresses(siteId) });
  await recordChanges({ siteId, actor, kind: "report", summary: "Changed who is mailed the client report.", changes });
}
