import options from 'virtual:threadpress/options';
import { feedOf } from '../feed.ts';
import { getSessions } from '../sessions.ts';

export async function GET(): Promise<Response> {
  const conversations = (await getSessions()).filter(({ trivial }) => !trivial);
  return new Response(feedOf(conversations, options), { headers: { 'content-type': 'application/atom+xml' } });
}
