import { createRequire } from "node:module";
import { appFolder } from "./folders";

/** Loads a package at first use, out of the bundlers' sight, so that no start-up pays for it. */
export function loadPackage<Exports>(name: "playwright-core" | "bullmq" | "tinypool"): Exports {
  return createRequire(appFolder("package.json"))(name);
}
