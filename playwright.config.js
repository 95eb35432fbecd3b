import { defineConfig } from '@playwright/test';
import { chromiumPath } from './scripts/chromium.js';

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.ts',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  use: { launchOptions: { executablePath: chromiumPath() }, locale: 'en-GB', timezoneId: 'UTC' },
});
