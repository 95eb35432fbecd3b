import ky, { type KyInstance } from 'ky';
import { UsageError, UserError } from '../../model/errors.ts';
import type { Connection } from '../service.ts';
import { serviceAddress, tokenFrom } from '../settings.ts';
import { transportFor } from '../transport.ts';

export interface ConfluenceSettings {
  url: string;
  /** A space's key. */
  space: string;
  /** The id or link of a page or, on Cloud, a folder. */
  parent?: string | undefined;
  /** The Cloud token has scopes, so it works only at Atlassian's gateway. */
  scoped?: boolean | undefined;
  legacy?: boolean | undefined;
}

export interface ConfluenceSite {
  isCloud: boolean;
  /** Where people read its pages, with no slash at the end. */
  address: string;
  /** Signs every request, and sends it to the one origin that the token is for. */
  http: KyInstance;
}

const rules = {
  service: 'Confluence',
  perSecond: 10,
  permanentError: 'Incorrect string value',
  advice: {
    401:
      'The token is wrong or has expired. On Cloud, set CONFLUENCE_EMAIL, and add --scoped if the token has scopes. ' +
      'On Data Center, leave CONFLUENCE_EMAIL unset.',
    403: 'Check that the token has not expired, that its account may add and edit pages in the space, and that the page is not restricted.',
    404: 'Check the address, and that the page is still there.',
    413: 'Try --detail no-output, or a lower --max-output.',
    other: 'On an older Data Center, add --legacy. Otherwise export the session as Markdown and paste that.',
  },
};

/** Cloud takes an e-mail address with its token, and Data Center takes none. */
export async function connect(
  { url, scoped }: ConfluenceSettings,
  { environment, timing }: Connection,
): Promise<ConfluenceSite> {
  const email = environment.CONFLUENCE_EMAIL?.trim();
  const address = siteAddress(url, Boolean(email));
  const token = tokenFrom(environment, 'CONFLUENCE_TOKEN', 'docs/confluence.md');
  const { origin, hostname } = new URL(address);

  if (!email && (scoped || hostname.endsWith('.atlassian.net'))) {
    throw new UsageError("Confluence Cloud needs CONFLUENCE_EMAIL too: the address of the token's account.");
  }

  const credentials = email ? Buffer.from(`${email}:${token}`).toString('base64') : token;
  const send = transportFor({ ...rules, secrets: [credentials, token] }, timing, environment);

  const anonymous = ky.create({
    // The transport times each request itself, and may wait for minutes between tries.
    retry: 0,
    timeout: false,
    fetch: async (request) => {
      const { url, method, headers } = request;
      return send(url, { method, headers, ...(request.body && { body: await request.text() }) });
    },
  });

  let prefix = address;

  if (scoped) {
    const gateway = serviceAddress(
      environment.CONFLUENCE_GATEWAY_URL || 'https://api.atlassian.com',
      'CONFLUENCE_GATEWAY_URL',
    );
    const { cloudId } = await anonymous(`${origin}/_edge/tenant_info`).json<{ cloudId?: string }>();
    if (!cloudId) throw new UserError(`${origin} is not a Confluence Cloud site. Check the address, or drop --scoped.`);
    prefix = `${gateway}/ex/confluence/${encodeURIComponent(cloudId)}/wiki`;
  }

  const authorization = `${email ? 'Basic' : 'Bearer'} ${credentials}`;
  return { isCloud: Boolean(email), address, http: anonymous.extend({ prefix, headers: { authorization } }) };
}

/** The site's address, with no slash at its end. People paste the address of whatever page they have open. */
export function siteAddress(text: string, isCloud: boolean): string {
  const { origin, pathname } = new URL(serviceAddress(text, 'The Confluence address'));
  const path = pathname.replace(/\/$/, '');

  return (
    origin + (isCloud ? path.replace(/(\/wiki(\/.*)?)?$/, '/wiki') : path.replace(/\/(display|pages|spaces)\/.*/, ''))
  );
}

export function parentIdIn(link: string): string {
  const url = URL.parse(link.trim());
  const rest = url ? url.pathname + url.search : link.trim();

  const id = /(?:^|\/(?:pages|folder)\/|[?&](?:pageId|homepageId)=)(\d+)(?:[/?&#]|$)/.exec(rest)?.[1];
  if (!id) throw new UsageError('--parent must be the id of a page or folder, or a link that holds the id.');
  return id;
}
