import { SECOND } from "../../base/clock";
import { openSample, serveSample, stopServingSample } from "../../sample/sample";
import { deleteSiteHandler } from "../../sites/delete";
import type { Tasks } from "./tasks";

export const sitesTasks: Tasks = {
  handlers: [deleteSiteHandler, openSample],
  periodic: [{ name: "sample-site", every: 30 * SECOND, run: serveSample }],
  start(signal) {
    signal.addEventListener("abort", stopServingSample);
    return serveSample();
  },
};
