import { adminTasks } from "./admin";
import { coverageTasks } from "./coverage";
import { curationTasks } from "./curation";
import { healthTasks } from "./health";
import { pipelineTasks } from "./pipeline";
import { redirectsTasks } from "./redirects";
import { sitesTasks } from "./sites";
import { submitTasks } from "./submit";
import { systemTasks } from "./system";
import type { Tasks } from "./tasks";
import { wordPressTasks } from "./wordpress";

export const WORKER_TASKS: Tasks[] = [
  adminTasks,
  sitesTasks,
  redirectsTasks,
  curationTasks,
  submitTasks,
  coverageTasks,
  healthTasks,
  pipelineTasks,
  wordPressTasks,
  systemTasks,
];
