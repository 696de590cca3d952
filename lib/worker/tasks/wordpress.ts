import { MINUTE } from "../../base/clock";
import { pollPlugins, statusHandler } from "../../wordpress/jobs";
import type { Tasks } from "./tasks";

export const wordPressTasks: Tasks = {
  handlers: [statusHandler],
  periodic: [{ name: "wordpress-plugins", every: 5 * MINUTE, run: pollPlugins }],
};
