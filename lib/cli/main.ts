// Built to dist/cli.js.
import { runCommand } from "./commands";
import { runProcess } from "./process";

void runProcess(runCommand);
