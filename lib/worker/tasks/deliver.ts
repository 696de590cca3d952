import { SCHEDULE } from "../../activity/record";
import { readdressJob, refreshFileAddresses } from "../../deliver/served";
import { handle } from "../../jobs/handler";
import { requestDelivery } from "../../pipeline/requests";
import { refreshLive } from "../../publish/refresh";
import { getSite } from "../../sites/site";
import type { Tasks } from "./tasks";

export const deliverTasks: Tasks = {
  handlers: [
    handle(readdressJob, async ({ siteId }) => {
      await refreshLive(getSite(siteId));
      await requestDelivery(siteId, SCHEDULE);
    }),
  ],
  // Mapwright's address can also come from its port or its environment, which change between starts.
  start: async () => void (await refreshFileAddresses()),
};
