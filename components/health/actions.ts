"use server";

import { robotsTrial, tryRobots } from "@/lib/health/robots-tester";
import { defineAction } from "@/lib/web/action";

export const testRobots = defineAction({
  permission: "site.view",
  quiet: true,
  input: robotsTrial,
  run: async (trial, { site }) => ({ data: await tryRobots(site, trial) }),
});
