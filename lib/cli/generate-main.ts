// Built to dist/generate.cjs, so that this command need not even read the others' code.
import { execute } from "./execute";
import * as generate from "./generate";
import { runProcess } from "./process";

void runProcess(([, ...args]) => execute("generate", generate, args));
