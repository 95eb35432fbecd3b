// Makes the README's picture from the built samples: `npm run screenshot`.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { servePlainly } from '../tests/support/plain-server.ts';
import { chromiumPath } from './chromium.js';

const sessions = JSON.parse(readFileSync('dist/sessions.json', 'utf8'));
const { id } = sessions.find(({ title }) => title === 'Fix the flaky checkout test');

const server = await servePlainly('dist');
const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage({ viewport: { width: 1280, height: 1080 }, locale: 'en-GB', timezoneId: 'UTC' });

await page.goto(`${server.url}s/${id}/`);
await page.locator('details[data-tool-name="Edit"] > summary').first().click();
await page.mouse.move(0, 0);
await page.waitForLoadState('networkidle');
await page.screenshot({ path: 'docs/screenshot.png', animations: 'disabled' });

await browser.close();
server.close();
