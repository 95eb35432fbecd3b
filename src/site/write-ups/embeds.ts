import options from 'virtual:threadpress/options';
import { completeId } from '../../archive/prefixes.ts';
import { getManifest, getRenderer, getSessions } from '../sessions.ts';

/** The session and the turns that `<Session />` names, or null if that session is withdrawn. */
export async function findEmbed({ id, turns, ...others }: { id?: unknown; turns?: unknown }) {
  // A mistyped `turns` would otherwise embed the whole session. Astro adds an attribute for a parent's scoped styles.
  const unknown = Object.keys(others).find((name) => !name.startsWith('data-astro-cid-'));
  if (unknown) throw new Error(`It has no property "${unknown}", only id and turns.`);
  if (!id) throw new Error('It needs an id, as in <Session id="3f2a" turns="2-3" />.');

  const { sessions, withdrawn } = getManifest();
  const wholeId = completeId(String(id), [...sessions.map(({ id }) => id), ...withdrawn]);
  const body = sessions.find(({ id }) => id === wholeId)?.body;
  const session = (await getSessions()).find(({ id }) => id === wholeId);
  if (!body || !session) return null;

  const choice = turns === undefined ? undefined : String(turns);
  return { session, turns: await getRenderer().renderEmbed(body, choice, options.base) };
}
