import { rules as secretlintRules } from '@secretlint/secretlint-rule-preset-recommend';
import { wordSet } from '../../../model/text.ts';
import { isRandom } from '../appearance.ts';
import { anyOf, characterTable, codeUnitsOf, endOf, matchAt, matches } from '../../patterns.ts';
import { detectionAt, detectionEnding, type Finder, type Detection } from '../../detections.ts';

// Credentials that are known by their shape alone. A prefix that could end an ordinary word has `\b` before it.
// Session ids depend on this table, so a new shape goes in `otherShapes` below.
const shapes: Record<string, RegExp> = {
  'anthropic-key': /sk-ant-[a-z]{2,8}\d\d-[\w-]{16,}|\bsk-ant-(?=[a-z-]{0,40}[A-Z\d])[\w-]{20,}/,
  'openai-key': /sk-(?:proj|svcacct|admin)-(?=[a-z-]{0,20}[A-Z\d])[\w-]{20,}|sk-[A-Za-z\d]{48,}/,
  'api-key': /\bsk[-_](?!live_|test_)(?:[a-z\d]{1,8}[-_]){0,2}[A-Za-z\d]{20}[\w-]*/,
  'github-token': /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,}/,
  'gitlab-token': /gl(?:pat|dt|rt|ptt|cbt|oas|soat|ft|imt|agent)-[\w-]{20,}(?:\.\w\w\.\w{9})?|GR1348941[\w-]{20,}/,
  'slack-token': /xox[abcdeoprs]-\d[A-Za-z\d%+/-]{9,}|xapp-\d-[A-Za-z\d-]{10,}/,
  'stripe-key': /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/,
  'npm-token': /npm_[A-Za-z\d]{30,}/,
  'pypi-token': /pypi-Ag[\w-]{30,}/,
  'rubygems-key': /rubygems_[a-f\d]{48}/,
  'docker-token': /dckr_[po]at_[\w-]{20,}/,
  'hugging-face-token': /hf_[A-Za-z\d]{30,}/,
  'google-key': /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}|\b1\/\/0[\w-]{40,}/,
  'aws-key': /A[KS]IA[A-Z\d]{16}(?![A-Z\d])|\bABSK[A-Za-z\d+/=]{100,}|IQoJb3JpZ2lu[A-Za-z\d+/=]{40,}/,
  'azure-key': /\b[\w~.]{3}[78]Q~[\w~.-]{31,34}/,
  'alibaba-key': /\bLTAI[A-Za-z\d]{12,20}\b/,
  'digitalocean-token': /do[opr]_v1_[a-f\d]{64}/,
  'atlassian-token': /AT[AC]TT3[\w=-]{20,}|\bATBB[A-Za-z\d]{28,}/,
  'notion-token': /ntn_[A-Za-z\d]{36,}|secret_[A-Za-z\d]{43}(?![A-Za-z\d])/,
  'linear-key': /lin_(?:api|oauth)_[A-Za-z\d]{32,}/,
  'figma-token': /figd_[\w-]{32,}/,
  'airtable-token': /\bpat[A-Za-z\d]{14}\.[a-f\d]{64}/,
  'sendgrid-key': /SG\.[\w-]{16,32}\.[\w-]{16,}/,
  'twilio-key': /\bSK[a-f\d]{32}\b/,
  'mail-key': /\bkey-[a-f\d]{32}\b|xkeysib-[\w-]{64,}|\bre_[A-Za-z\d]{8}_[A-Za-z\d]{24}\b|\b[a-f\d]{32}-us\d\d?\b/,
  'telegram-token': /:AA[\w-]{32,34}(?![\w-])(?<=\d{8}:[\w-]{34,36})/,
  'discord-token': /\b[MNO][\w-]{23,27}\.[\w-]{6}\.(?=[a-zA-Z_-]{0,26}\d)[\w-]{27,}/,
  'shopify-token': /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32}/,
  'square-token': /sq0(?:atp|csp)-[\w-]{22,}/,
  'groq-key': /gsk_[A-Za-z\d]{40,}/,
  'xai-key': /xai-[A-Za-z\d]{40,}/,
  'perplexity-key': /pplx-[A-Za-z\d]{40,}/,
  'replicate-token': /\br8_[A-Za-z\d]{36,}/,
  'nvidia-key': /nvapi-[\w-]{40,}/,
  'langsmith-key': /lsv2_(?:pt|sk)_\w{32,}/,
  'pinecone-key': /pcsk_\w{40,}/,
  'tavily-key': /tvly-[\w-]{28,}/,
  'supabase-key': /sbp_[a-f\d]{40}|sb_secret_[\w-]{20,}/,
  'planetscale-token': /pscale_(?:tkn|pw|oauth)_[\w-]{32,}/,
  'databricks-token': /\bdapi[a-f\d]{32}/,
  'netlify-token': /\bnfp_[A-Za-z\d]{32,}/,
  'fly-token': /\bfm[12][ar]?_[\w+/=]{80,}/,
  'heroku-key': /HRKU-[\w-]{32,}/,
  'tailscale-key': /tskey-[a-z]{3,8}-[\w-]{20,}/,
  'vault-token': /\bhv[sbr]\.[\w-]{24,}/,
  'doppler-token': /\bdp\.(?:pt|st|sa|ct)\.[\w.-]{40,}/,
  'pulumi-token': /\bpul-[a-f\d]{40}/,
  'grafana-token': /glsa_\w{32,}|glc_[A-Za-z\d+/=]{32,}/,
  'sentry-token': /sntry[su]_[\w+/=]{40,}/,
  'new-relic-key': /NRAK-[A-Z\d]{27}/,
  'postman-key': /PMAK-[a-f\d-]{50,}/,
  'sonar-token': /\bsq[apu]_[a-f\d]{40}/,
  'private-key': /AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  // Its later parts are optional so that a long first part is read once; a match with none is passed over below.
  jwt: /eyJ[\w-]{8,}(?:\.\.?[\w-]{3,}){0,4}/,
};

export const tokenKinds = Object.keys(shapes);

// The engine keeps a stack entry for each step of `{20,}` and overflows on megabytes; `{20}` and then `*` needs none.
const sources = Object.values(shapes).map(({ source }) => source.replace(/(\[[^\]]+\]|\\w)\{(\d+),\}/g, '$1{$2}$1*'));
const token = new RegExp(sources.map((source) => `(${source})`).join('|'), 'g');

const shortestToken = 20;
const isTokenCharacter = characterTable([/[\w.~:%+/=-]/]);

/** Most long words are paths, whose parts are too short to be a token or most of one. */
const plainPath =
  /^(?:(?:[A-Za-z_-]{0,19}|(?=[a-z_-]{0,18}\d)(?!xox|xapp)[a-z\d_-]{1,19})[/.]){1,30}[A-Za-z_-]{0,19}(?::\d{1,6}:?)?$/;

/** The unbroken runs that are long enough to hold a token. Reading each backwards lets most characters go unread. */
function longWords(text: string): { start: number; word: string }[] {
  if (text.length < shortestToken) return [];

  const words = [];
  const units = codeUnitsOf(text);
  const belongs = (position: number) => isTokenCharacter[units[position] as number] === 1;

  for (let start = 0; start + shortestToken <= text.length;) {
    let end = start + shortestToken;
    let position = end - 1;
    while (position >= start && belongs(position)) position--;

    if (position < start) {
      while (end < text.length && belongs(end)) end++;
      const word = text.slice(start, end);
      if (!plainPath.test(word)) words.push({ start, word });
      position = end;
    }
    start = position + 1;
  }

  return words;
}

const afterFacebookApp = /(?<=\b\d{15,16}\|)/y;

/** AWS's secret has no shape of its own, but it is usually written just after its key's id. */
const awsSecret = /[^]{0,80}?(?<![A-Za-z\d+/])(?![a-f\d]{40})([A-Za-z\d+/]{40})(?![A-Za-z\d+/])/y;

/** Base64 whose first fifteen bytes could be text. */
const encodedText = /(?<![A-Za-z\d+/])(?:[CDI-Za-f][AC-HQS-Xgi-nwyz0-3][A-Za-z\d][A-Za-z\d+/]){5}[A-Za-z\d+/]*={0,2}/g;

/** Tokens, and base64 in which the other finder finds a secret. That goes whole. */
export function findTokens(text: string, findDecoded: Finder, namedOnly = false): Detection[] {
  const detections: Detection[] = [];

  for (const { start, word } of longWords(text)) {
    for (const match of matches(token, word)) {
      const kind = tokenKinds[match.indexOf(match[0], 1) - 1] ?? 'token';
      if (kind === 'jwt' && !match[0].includes('.')) continue;
      detections.push(detectionAt(start + match.index, match[0], kind));

      const after = kind === 'aws-key' && matchAt(awsSecret, text, start + endOf(match));
      if (after && after[1]) detections.push(detectionEnding(after, after[1], kind));
    }

    if (!namedOnly && mayBeGenerated.test(word))
      for (const other of findOtherTokens(word, start)) detections.push(other);

    if (!namedOnly && text[start - 1] === '|' && matchAt(afterFacebookApp, text, start) && isRandom(word))
      detections.push(detectionAt(start, word, 'token'));

    for (const match of matches(encodedText, word)) {
      const [secret] = findDecoded(Buffer.from(match[0], 'base64').toString());
      if (secret) detections.push(detectionAt(start + match.index, match[0], secret.kind));
    }
  }

  return detections;
}

/** Starts that mark a token when something random follows them. They are public facts, most listed by gitleaks. */
const prefixes = `
  A3- AKCp API- AQVN CCIPAT_ xa[ap]t- csk- fw_ K10 CLOJARS_ EAA[ACM] EZ[AT]K FLWSECK(?:_TEST)?- NR(?:AK|II|JS)- YC[A-Z] 4b1d
  access-(?:sandbox|development|production)- api_org_ bedrock-api-key- bkua_ cmVmd dnkey- dt0c01\\. duffel_(?:test|live)_
  eyJrIjoi fio-u- fo1_ glffct- ico- ops_ p8e- [ps]at\\. pat-[a-z]{2}\\d- pnu_ rdme_ rnd_ s-s4t2(?:ud|af)- sgp_ sha256~
  shippo_(?:live|test)_ sl\\. sm_[aps]at_ [sr]k_prod_ t1\\. tfp_ tk-us- v1\\.0- xoxe\\. xox[ar]-
`;

const otherShapes = anyOf(
  [
    new RegExp(String.raw`(?<![\w+/-])(?:${[...wordSet(prefixes)].join('|')})([\w+/=.-]{15,2000}[\w=])`),
    /(?<![\w+/-])((?:[A-Za-z\d]{14}\.atlasv1\.|(?:sc|ext|scauth|authress)_\w{5,30}\.\w{4,6}\.acc[_-])[\w+/=.-]{40,200})/,
    /(?<![\w+/.-])(\w{36}_mmk|s\.[A-Za-z\d]{24})(?![\w(])/,
    /\b(?:A3T[A-Z\d]|ABIA|ACCA)([A-Z\d]{16})\b/,
    // Whoever issued it: a short label and then more random characters than an id needs.
    /(?<![\w+/.-])(?!(?:pk|cs|toolu|call|msg|req|resp|id|test|key)_)[a-z]{2,6}_(?:[a-z][a-z\d]{1,5}_)?(?![a-f\d]{32})([A-Za-z\d]{32,200})(?![\w+/-]|\.\w)/,
  ],
  'g',
);

/** Paths and names are long too, but seldom have a letter after a digit, or capitals so close together. */
const mayBeGenerated = /\d[A-Za-z]|[A-Z][a-z]?[A-Z][a-z]{1,2}[A-Z]/;

/** These need more than one word, or report ids. The filter that obeys `secretlint-disable` is no scanner. */
const unusedRules = /-(?:aws|gcp|privatekey|basicauth|database-connection-string)$/;

type Range = readonly [number, number];
const reported: Range[] = [];
const secretlintContext = {
  createTranslator: () => () => '',
  report: ({ range }: { range: Range }) => reported.push(range),
};
const scanners = secretlintRules
  .filter(({ meta }) => meta.type === 'scanner' && !unusedRules.test(meta.id))
  .map((rule) => rule.create(secretlintContext, {}));

/** The rules are called directly, since secretlint's engine is asynchronous and works on files. */
function findBySecretlint(word: string): Range[] {
  for (const scanner of scanners) scanner.file?.({ content: word, filePath: '' });
  return reported.splice(0);
}

/** The tokens in a word that have no kind of their own. */
function findOtherTokens(word: string, offset: number): Detection[] {
  const ranges = matches(otherShapes, word).flatMap((match): Range[] => {
    const rest = match.slice(1).find(Boolean) ?? '';
    return isRandom(rest) || (rest.match(/\d[A-Za-z]/g)?.length ?? 0) > 2 || /^[a-f\d_-]{12,}(?:-X)?$/i.test(rest)
      ? [[match.index, endOf(match)]]
      : [];
  });

  return [
    ...ranges,
    ...(/(?<![A-Za-z])[A-Za-z]{2,10}[_.-][\w-]{20}|dapi/.test(word) &&
    /[A-Za-z\d]{16}/.test(word) &&
    (isRandom(word) || /[a-f\d]{32}/i.test(word))
      ? findBySecretlint(word)
      : []),
  ].map(([start, end]) => detectionAt(offset + start, word.slice(start, end), 'token'));
}
