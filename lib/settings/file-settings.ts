import * as z from "zod";

export const fileSettings = z.object({
  /** Where the files are addressed; empty for the site's own folder. A delivery sets it. */
  baseUrl: z.string().default(""),
  /** The WebSub hubs that feeds name. Turning a hub on sets it. */
  hubs: z.array(z.string()).default([]),
  /** Whether the IndexNow key file is among the files. Turning IndexNow on sets it. */
  indexNowKeyFile: z.boolean().default(false),
});

export const guardSettings = z.object({});
