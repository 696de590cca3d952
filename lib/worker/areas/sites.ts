import { SECOND } from "../../base/clock";
import { openSample, serveSample, stopServingSample } from "../../sample/sample";
import { deleteSiteHandler } from "../../sites/delete";
import type { Area } from "../area";

export const sitesArea: Area = {
  handlers: [deleteSiteHandler, openSample],
  ticks: [{ name: "sample-site", every: 30 * SECOND, run: serveSample }],
  start(signal) {
    signal.addEventListener("abort", stopServingSample);
    return serveSample();
  },
};
