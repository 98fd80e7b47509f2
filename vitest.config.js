import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    testTimeout: 180_000,
    maxWorkers: availableParallelism(),
    // Node plays the built package several times as fast as vitest plays the source.
    server: { deps: { external: [/\/dist\//] } },
  },
});
