import { HOUR, SECOND } from "../../base/clock";
import { linkAccountsHandler } from "../../pipeline/defaults/engines";
import { importSitesHandler, pruneSiteImports } from "../../pipeline/import-sites";
import { openSample, serveSample, stopServingSample } from "../../sample/sample";
import { deleteSiteHandler } from "../../sites/delete";
import type { Tasks } from "./tasks";

export const sitesTasks: Tasks = {
  handlers: [deleteSiteHandler, openSample, importSitesHandler, linkAccountsHandler],
  periodic: [
    { name: "sample-site", every: 30 * SECOND, run: serveSample },
    { name: "prune-site-imports", every: 12 * HOUR, run: pruneSiteImports },
  ],
  start(signal) {
    signal.addEventListener("abort", stopServingSample);
    return serveSample();
  },
};
