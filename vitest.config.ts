import { defineConfig } from "vitest/config";

export default defineConfig({
  // The tsconfig leaves tests out, so its paths would not reach them.
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,app,components,scripts}/**/*.test.ts"],
    env: { MAPWRIGHT_LOG: "silent" },
    // Generous, because these only end a hung test: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
