// The keys and the file format of an encrypted site. The build and the browser share this, so it uses WebCrypto alone.

/** Below the site's base. They hold nothing of the team's, and are not encrypted. */
export const lockPaths = {
  page: 'lock/index.html',
  script: 'lock/unlock.js',
  styles: 'lock/unlock.css',
  parameters: 'lock/key.json',
  worker: 'lock-worker.js',
};

/** What `lock/key.json` holds: all that is needed, with the password, to derive the keys and to check them. */
export interface KeyParameters {
  version: 1;
  salt: string;
  iterations: number;
  check: string;
}

export interface SiteKeys {
  encryption: CryptoKey;
  /** Makes nonces, file names and the check value. Each use starts its input with a label of its own. */
  digest: CryptoKey;
}

export interface PlainFile {
  type: string;
  isCompressed: boolean;
  body: Bytes;
}

type Bytes = Uint8Array<ArrayBuffer>;

const encode = (text: string) => new TextEncoder().encode(text);
const formatMark = encode('TPE1');
const nonceLength = 12;
const headerLength = 6;

export async function deriveKeys(
  password: string,
  { salt, iterations }: Pick<KeyParameters, 'salt' | 'iterations'>,
): Promise<SiteKeys> {
  const { subtle } = crypto;
  const typed = await subtle.importKey('raw', encode(normalizePassword(password)), 'PBKDF2', false, ['deriveBits']);
  const stretched = await subtle.deriveBits(
    { name: 'PBKDF2', hash: 'SHA-256', salt: encode(salt), iterations },
    typed,
    256,
  );
  const master = await subtle.importKey('raw', stretched, 'HKDF', false, ['deriveKey']);
  const hkdf = (purpose: string) => ({
    name: 'HKDF',
    hash: 'SHA-256',
    salt: new Uint8Array(),
    info: encode(`threadpress 1 ${purpose}`),
  });

  return {
    encryption: await subtle.deriveKey(hkdf('encryption'), master, { name: 'AES-GCM', length: 256 }, false, [
      'encrypt',
      'decrypt',
    ]),
    digest: await subtle.deriveKey(hkdf('digest'), master, { name: 'HMAC', hash: 'SHA-256', length: 256 }, false, [
      'sign',
    ]),
  };
}

/** The same however it was typed or pasted. */
export function normalizePassword(password: string): string {
  return password.normalize('NFKC').trim();
}

/** A path holds no NUL, so no two inputs run together. */
async function keyedDigest(keys: SiteKeys, label: string, path: string, content?: Bytes): Promise<Bytes> {
  const input = concatenate([encode(`${label}\0${path}\0`), content ?? new Uint8Array()]);
  return new Uint8Array(await crypto.subtle.sign('HMAC', keys.digest, input));
}

const toName = (digest: Bytes) =>
  Array.from(digest.subarray(0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');

export async function checkValueOf(keys: SiteKeys): Promise<string> {
  return toName(await keyedDigest(keys, 'check', ''));
}

/** Where a file that is not a page lies. Its own name could give away what it holds, or confirm a guess. */
export async function encryptedPathOf(keys: SiteKeys, path: string): Promise<string> {
  return `lock/files/${toName(await keyedDigest(keys, 'name', path))}.bin`;
}

/** The nonce comes from all that is encrypted, so a file that did not change stays the same, and no others share it. */
export async function encryptFile(
  keys: SiteKeys,
  path: string,
  { type, isCompressed, body }: PlainFile,
): Promise<Bytes> {
  const typeBytes = encode(type);
  const plain = new Uint8Array(paddedLength(headerLength + typeBytes.length + body.length));

  new DataView(plain.buffer).setUint32(0, body.length);
  plain.set([Number(isCompressed), typeBytes.length, ...typeBytes], 4);
  plain.set(body, headerLength + typeBytes.length);

  const iv = (await keyedDigest(keys, 'nonce', path, plain)).subarray(0, nonceLength);
  const encrypted = await crypto.subtle.encrypt(
    { name: 'AES-GCM', iv, additionalData: encode(path) },
    keys.encryption,
    plain,
  );
  return concatenate([formatMark, iv, new Uint8Array(encrypted)]);
}

/** Undefined if the file is damaged, belongs at another path or has another key. */
export async function decryptFile(keys: SiteKeys, path: string, file: Bytes): Promise<PlainFile | undefined> {
  if (!formatMark.every((byte, index) => file[index] === byte)) return undefined;

  const start = formatMark.length + nonceLength;
  const algorithm = { name: 'AES-GCM', iv: file.subarray(formatMark.length, start), additionalData: encode(path) };
  const decrypted = await crypto.subtle
    .decrypt(algorithm, keys.encryption, file.subarray(start))
    .catch(() => undefined);
  if (!decrypted) return undefined;

  const header = new DataView(decrypted);
  const typeLength = header.getUint8(5);
  return {
    type: new TextDecoder().decode(new Uint8Array(decrypted, headerLength, typeLength)),
    isCompressed: header.getUint8(4) === 1,
    body: new Uint8Array(decrypted, headerLength + typeLength, header.getUint32(0)),
  };
}

/** Padmé, from "Reducing Metadata Leakage from Encrypted Files" (Nikitin and others, 2019). It adds at most 12%. */
function paddedLength(length: number): number {
  const exponent = Math.floor(Math.log2(length));
  const step = Math.max(256, 2 ** (exponent - Math.floor(Math.log2(exponent)) - 1));
  return Math.ceil(length / step) * step;
}

function concatenate(parts: Bytes[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

const pageMark = '<!--threadpress-page ';

/** An encrypted page follows the unlock form in one file, so that any host finds it as it would the plain one. */
export function embedPage(path: string, base64: string): string {
  return `${pageMark}${encodeURIComponent(path).replaceAll('-', '%2D')} ${base64}-->\n`;
}

export function findEmbeddedPage(html: string): { path: string; base64: string } | undefined {
  const start = html.indexOf(pageMark);
  const [path, base64] = start === -1 ? [] : html.slice(start + pageMark.length, html.indexOf('-->', start)).split(' ');
  return path && base64 ? { path: decodeURIComponent(path), base64 } : undefined;
}
