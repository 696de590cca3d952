import { changesBetween, type Fields, Hidden } from "../activity/changes";
import { type Actor, recordChanges } from "../activity/record";
import { readScheduleSecrets, type ScheduleSecrets, updateScheduleSecrets } from "./webhooks";

/** Of an address, only the host is shown: the rest is its password. */
function loggedFields(siteId: number): Fields {
  const { webhook, heartbeat, hookSecret } = readScheduleSecrets(siteId);
  const targets = Object.entries({ Webhook: webhook, Heartbeat: heartbeat }).flatMap(([label, target]) => [
    [`${label} host`, target && new URL(target.url).host],
    [`${label} URL`, new Hidden(target)],
  ]);
  return { ...Object.fromEntries(targets), "Hook secret": new Hidden(hookSecret) };
}

/** `updateScheduleSecrets`, with an entry in the activity log. */
export async function editScheduleSecrets(siteId: number, patch: ScheduleSecrets, actor: Actor): Promise<void> {
  const before = loggedFields(siteId);
  await updateScheduleSecrets(siteId, patch);
  const changes = changesBetween(before, loggedFields(siteId));
  await recordChanges({ siteId, actor, kind: "site.settings", summary: "Changed the webhook settings.", changes });
}
