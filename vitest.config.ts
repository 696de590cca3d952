import { configDefaults, defineConfig } from "vitest/config";

/** Too slow for every change: `npm run test:servers` runs these alone. */
const SLOW = "lib/**/*.servers.test.ts";

export default defineConfig(({ mode }) => ({
  // The tsconfig leaves tests out, so its paths would not reach them.
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: [mode === "servers" ? SLOW : "{lib,app,components,scripts}/**/*.test.ts"],
    exclude: [...configDefaults.exclude, ...(mode === "servers" ? [] : [SLOW])],
    globalSetup: "e2e/support/absent-dashboard.ts",
    env: { MAPWRIGHT_LOG: "silent" },
    // Generous, because these only end a hung test: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
