import { summarise } from '../../src/archive/summarise.ts';
import { writeStored } from '../../src/formats/stored/write.ts';
import { reply, sessionOf } from '../render/support.ts';

export const markup = `"'></title></a><script>ran=1</script><img src=/missing onerror="ran=1">]]>&amp;`;

/** A session with one question and its answer, unless `turns` says otherwise. */
export function chat(id, { turns = [[`Question of ${id}`, reply(`Answer of ${id}`)]], ...fields } = {}) {
  return sessionOf(turns, { id, title: `Title of ${id}`, ...fields });
}

export const exitOnly = (id, fields = {}) =>
  chat(id, { title: '/exit', turns: [[{ kind: 'command', text: '/exit' }]], ...fields });

/** Markup in every field that the pages around the sessions show. */
export const hostileFields = {
  ...Object.fromEntries(['title', 'provider', 'project', 'author', 'branch'].map((field) => [field, markup])),
  models: [markup],
  tags: { [markup]: markup },
};

export const summaryOf = (id, fields = {}) => summarise(chat(id, fields), Buffer.alloc(0));

/** The files of a site's folder that hold these sessions. */
export const contentOf = (...sessions) =>
  Object.fromEntries(sessions.flat().map((session) => [`content/${session.id}.json`, writeStored(session)]));
