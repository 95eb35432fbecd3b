import { detectionAt, detectionEnding, type Detection } from '../../detections.ts';
import { endOf, matchAt, matches } from '../../patterns.ts';
import { appearanceOf } from '../appearance.ts';
import { isPlaceholder, readsAsWords } from '../values.ts';

// Digits and then a path are a web server's port. A password may hold `@`, and so runs to the last one before the host.
const password =
  /:\/\/[^\s:/"'<>]{0,100}:(?!\$?\{|\d*[?,]|\/|\d+\/(?![^\s/@?]{1,60}@[a-z])|(?<=(?:localhost|\.\w{1,30}|\]):)\d+\/)((?:[^\s"'<>`@/]|'(?=\w)|\/(?!\/)){0,200}?(?:@(?:[^\s"'<>`@/]{0,60}|[^\s"'<>`@.:]{1,30}(?=@\w{1,30}[\w-]{0,30}\.))){0,3})(?=@[\w[${])/y;
const tokenAsUser = /:\/\/([\w-]{20,200})(?=(?::x-oauth-basic|:)?@\w)/y;

/** A login, its password and a host with no scheme before them, as proxies take them. It starts at the rare `@`. */
const withoutScheme =
  /@(?<=(?<![^\s"'`=(])(?!(?:mailto|npm|jsr|github|sips?|acct|xmpp|from|to|author):)[A-Za-z][\w.-]{0,40}:(?!\/)([^\s:"'`@]{4,100})@)(?!sha\d|v?\d+(?:\.\d+){0,2}(?![\d.])|latest|next|main|master)\w/g;

const address = /:\/\/([^\s/"'`<>\\]{1,200})([^\s"'`<>\\)]{16,2000})/y;
const webhookPath =
  /^(?:hooks\.slack\.com\/(?:services|workflows|triggers)|hooks\.zapier\.com\/hooks\/catch|[\w.-]+\.com\/(?:api\/(?:v\d+\/)?webhooks\/\d+|webhookb2))\/([\w@/-]{16,400})/;

const segment = /\/([\w-]{20,})(?![^/?#.,;:])/g;

/** An API names its resources, so a value straight after the version is a key. */
const grantingPath =
  /\/(?:v\d|(?:\w{1,12}[-_]?)?(?:key|token|secret|password)|invite|verify|reset|magic|login|auth|confirm)$|^(?:api|rpc)\.[\w.-]+\/(?!tx|block|commit|blob|address)\w*[^s/]$|hooks?(?:\/[\w-]{1,30})?$|^[\w.-]*(?:ping|hook|quiknode)[\w.-]*$/i;

function findKeysInUrl(match: RegExpExecArray): Detection[] {
  const url = match[0].slice(3);
  const offset = match.index + 3;
  const isOpaque = (value: string) => /random|hex/.test(appearanceOf(value) ?? '');

  const webhook = webhookPath.exec(url);
  if (webhook?.[1]) return [detectionAt(offset + endOf(webhook) - webhook[1].length, webhook[1], 'webhook')];

  return matches(segment, url).flatMap(({ index, 1: value = '' }) =>
    isOpaque(value.replace(/^private-/, '')) &&
    (value.startsWith('private-') || grantingPath.test(url.slice(Math.max(0, index - 80), index)))
      ? detectionAt(offset + index + 1, value, 'api-key')
      : [],
  );
}

/** Passwords before a URL's host, and keys in its path. */
export function findInUrls(text: string): Detection[] {
  const detections: Detection[] = [];
  const hasLogin = text.includes('@');

  for (let start = -1, end = 0; (start = text.indexOf('://', start + 1)) !== -1;) {
    for (const pattern of hasLogin ? [password, tokenAsUser] : []) {
      const match = matchAt(pattern, text, start);
      if (!match?.[1] || isPlaceholder(match[1]) || (pattern === tokenAsUser && readsAsWords(match[1]))) continue;
      detections.push(detectionEnding(match, match[1], 'url-password'));
    }

    const url = start >= end && matchAt(address, text, start);
    if (!url) continue;
    end = endOf(url);
    detections.push(...findKeysInUrl(url));
  }

  for (const { index, 1: value = '' } of hasLogin ? matches(withoutScheme, text) : []) {
    const isPassword = appearanceOf(value) ?? /^\d{4,}\//.test(value);
    if (isPassword) detections.push(detectionAt(index - value.length, value, 'url-password'));
  }

  return detections;
}
