import { defineConfig } from '@playwright/test';

const AS_SHIPPED = /(example|lockdown|screens|tutorial)\.spec/;

export default defineConfig({
  workers: 1,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: 'checkout', testDir: 'test/e2e', testIgnore: AS_SHIPPED },
    { name: 'packaged', testDir: 'test/e2e', testMatch: AS_SHIPPED },
    { name: 'real-data', testDir: 'test/real-data', testMatch: '*.spec.ts', timeout: 600_000 },
  ],
});
