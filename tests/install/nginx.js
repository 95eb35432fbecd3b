// Serves a built site with the nginx configuration in docs/hosting.md. It needs nginx and openssl on PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium, expect } from '@playwright/test';
import { chromiumPath } from '../../scripts/chromium.js';
import { removeTemporaryFolders, temporaryFolder, writeFiles } from '../support/files.ts';
import { specStory } from '../support/transcripts.ts';

const documented = /```nginx\n([^]+?)```/.exec(
  readFileSync(new URL('../../docs/hosting.md', import.meta.url), 'utf8'),
)[1];
const executable = join(import.meta.dirname, '../../bin/threadpress.js');
const password = ['quince', 'Harbour', '47', 'tundra', 'vellum'].join('-');
const reader = { username: 'ada', password: ['open', 'sesame'].join('-') };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Only the port and the paths differ from the docs. */
async function startNginx(dist, context) {
  const [folder, port] = [temporaryFolder(), await freePort()];
  const openssl = (...args) => execFileSync('openssl', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  openssl(
    ...'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout ai.example.com.key -out ai.example.com.pem'.split(
      ' ',
    ),
  );

  const server = documented
    .replace('443', `127.0.0.1:${port}`)
    .replace('/srv/sessions', dist)
    .replace(/\/etc\/(ssl|nginx)/g, folder);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${folder};`);
  writeFiles(folder, {
    'sessions.htpasswd': `${reader.username}:${openssl('passwd', '-6', reader.password)}`,
    'nginx.conf': `daemon off; user ${userInfo().username}; pid ${folder}/pid; events {}
      http { include /etc/nginx/mime.types; access_log off; ${scratch.join(' ')} ${server} }`,
  });

  const nginx = spawn('nginx', ['-e', join(folder, 'errors'), '-c', join(folder, 'nginx.conf')], { stdio: 'inherit' });
  context.after(() => nginx.kill());
  await once(nginx, 'spawn');
  return `https://127.0.0.1:${port}/team/ai/`;
}

after(removeTemporaryFolders);

for (const encrypt of [false, true]) {
  test(`behind nginx, under a base, with encrypt: ${encrypt}`, async (context) => {
    const root = temporaryFolder({
      'threadpress.config.mjs': `export default { base: '/team/ai/', encrypt: ${encrypt} };`,
      'content/one.md': specStory('pantry-one', [['Count the jars', 'There are nine jars.']]),
    });
    const env = { PATH: process.env.PATH, HOME: temporaryFolder(), THREADPRESS_PASSWORD: password };
    execFileSync(process.execPath, [executable, 'build'], { cwd: root, env, stdio: 'pipe' });

    const url = await startNginx(join(root, 'dist'), context);
    const browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--ignore-certificate-errors'] });
    context.after(() => browser.close());

    const { request } = await browser.newContext({ ignoreHTTPSErrors: true });
    await expect(async () => assert.equal((await request.get(`${url}sessions.json`)).status(), 401)).toPass({
      timeout: 10_000,
    });

    const page = await browser.newPage({ httpCredentials: reader });
    await page.goto(`${url}s/pantry/#t1`);
    if (encrypt) {
      await page.getByLabel('Password').fill(password);
      await page.keyboard.press('Enter');
    }
    await page.waitForURL(`${url}s/pantry-one/#t1`);
    await page.locator('#t1').getByText('There are nine jars.').waitFor();

    await page.goto(`${url}search?q=counting+jar`);
    await page.locator('main a[href*="s/pantry-one/"]').first().waitFor();
  });
}
