import { defineConfig } from '@playwright/test';

export default defineConfig({
  workers: 1,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: 'checkout', testDir: 'test/e2e' },
    { name: 'packaged', testDir: 'test/e2e', testMatch: 'example.spec.ts' },
    { name: 'real-data', testDir: 'test/real-data', testMatch: '*.spec.ts', timeout: 600_000 },
  ],
});
