import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { writeStored } from '../../src/formats/stored/write.ts';
import { workOf } from '../export/sessions.ts';
import { runCli } from '../support/cli.ts';
import { temporaryFolder } from '../support/files.ts';
import { destination } from './harness.ts';

const keys = temporaryFolder();
const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem';
const subject = '-subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1';
execFileSync('openssl', `${request} ${subject}`.split(' '), { cwd: keys, stdio: 'ignore' });

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

function forward(socket, host) {
  const onward = connect(Number(host.split(':').at(-1)), '127.0.0.1');
  for (const end of [socket, onward]) end.on('error', () => end.destroy());
  socket.pipe(onward).pipe(socket);
}

/** The stand-in behind a self-signed certificate, and a proxy that leads only there. */
async function startNetwork({ proxyAnswer = '200 OK' } = {}) {
  const wiki = await destination('dataCenter');
  const counts = { connections: 0, tunnels: 0 };

  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(keys, name)));
  const tls = createTlsServer({ key, cert }, (socket) => forward(socket, wiki.url));
  const host = await listen(tls.on('connection', () => counts.connections++));

  const proxy = createHttpServer().on('connect', (_, socket) => {
    counts.tunnels++;
    socket.write(`HTTP/1.1 ${proxyAnswer}\r\n\r\n`);
    if (proxyAnswer === '200 OK') forward(socket, host);
    else socket.end();
  });

  return { wiki, counts, url: `https://${host}/confluence`, proxy: await listen(proxy) };
}

test('a push goes through HTTPS_PROXY, to a host whose certificate is in NODE_EXTRA_CA_CERTS', async () => {
  const { wiki, counts, url, proxy } = await startNetwork();
  const cwd = temporaryFolder({ 'content/kiln.json': writeStored(workOf(1)) });
  const env = { ...wiki.environment, HTTPS_PROXY: `http://${proxy}`, NODE_EXTRA_CA_CERTS: join(keys, 'cert.pem') };

  expect(await runCli(['push', 'confluence', 'kiln', '--url', url, '--space', 'ENG'], { cwd, env })).toMatchObject({
    code: 0,
  });
  expect(wiki.pages()).toHaveLength(1);
  expect(counts.tunnels).toBe(counts.connections);
});

test.each([
  ['no proxy', () => ({}), 0],
  ['a proxy', (proxy) => ({ https_proxy: proxy }), 1],
  ['a host in NO_PROXY', (proxy) => ({ HTTPS_PROXY: proxy, NO_PROXY: 'example.com,127.0.0.1' }), 0],
])('with %s, an untrusted certificate is tried once', async (_, environmentFor, tunnels) => {
  const { wiki, counts, url, proxy } = await startNetwork();
  const push = wiki.push(workOf(1), { settings: { url }, environment: environmentFor(proxy) });

  await expect(push).rejects.toThrow('NODE_EXTRA_CA_CERTS');
  expect(counts).toEqual({ connections: 1, tunnels });
});

test('a proxy that wants a password is named at once, and the password is not', async () => {
  const { wiki, counts, url, proxy } = await startNetwork({ proxyAnswer: '407 Proxy Authentication Required' });
  const environment = { HTTPS_PROXY: `http://me:wrongword@${proxy}` };
  const { message } = await wiki.push(workOf(1), { settings: { url }, environment }).catch((error) => error);

  expect(message).toContain('HTTPS_PROXY');
  expect(message).not.toContain('wrongword');
  expect(counts).toEqual({ connections: 0, tunnels: 1 });
});
