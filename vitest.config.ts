import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/{engine,main,kills}/**/*.test.ts'],
          testTimeout: 60_000,
          setupFiles: 'test/support/seed.ts',
        },
      },
      {
        test: { name: 'real-data', include: ['test/real-data/*.test.ts'], testTimeout: 600_000, hookTimeout: 120_000 },
      },
      { test: { name: 'install', include: ['test/install/*.test.ts'], testTimeout: 600_000 } },
      { test: { name: 'slurm', include: ['test/slurm/*.test.ts'] } },
    ],
  },
});
