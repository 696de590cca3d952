import { refreshFileAddresses } from "../deliver/served";
import { readdressJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { getSite } from "../sites/site";

/** Files name one another by address, so a live version whose address changed is written again, then delivered. */
export async function queueReaddress(siteId: number): Promise<void> {
  if (getSite(siteId).liveVersion !== null) await enqueue(readdressJob, { siteId, key: "", payload: {} });
}

/** For when Mapwright's public address may have changed. Returns the sites whose files moved. */
export async function readdressSites(): Promise<number[]> {
  const moved = await refreshFileAddresses();
  for (const siteId of moved) await queueReaddress(siteId);
  return moved;
}
