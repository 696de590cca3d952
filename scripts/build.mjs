// Builds what is outdated: all that a package holds, or the parts named.
import { ensureBuilt } from "./build/ensure.mjs";

const names = process.argv.slice(2);
process.exitCode = (await ensureBuilt(names.length > 0 ? names : ["cli", "web", "notices"])) ? 0 : 1;
