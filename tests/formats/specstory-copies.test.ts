import { describe, expect, it } from 'vitest';
import { specStory } from '../../src/formats/specstory/index.ts';
import { agent, blocksIn, cases, fence, fixture, tool, transcript, user } from './specstory-support.ts';

function merged(...texts) {
  const { sessions } = specStory.read(texts.map((text, index) => ({ path: `${index}.md`, text })));
  expect(sessions).toHaveLength(1);
  return sessions[0].session;
}

const outline = ({ turns }) =>
  turns.map(({ prompt, blocks }) => [prompt?.text, ...blocks.map((block) => block.text ?? block.subject)].join(' '));

describe('copies of one id', () => {
  const later = { start: '2026-06-02 13:00:00Z' };

  it('drops a snapshot and keeps a later part', () => {
    const names = Object.keys(cases).filter((name) => name.startsWith('2026-07-01'));
    const [{ session, paths }] = specStory.read(names.sort().map((name) => fixture('specstory', name))).sessions;

    expect(paths).toHaveLength(3);
    expect(paths[0]).toContain('label-the-jam-jars');
    expect(session).toMatchObject({ startedAt: '2026-07-01T08:00:00.000Z', endedAt: '2026-07-01T13:30:06.000Z' });
    expect(outline(session)).toEqual(['/model', expect.stringMatching(/^Label .* plum .* continued .* quince/)]);
  });

  it('keeps the order of parts when the later one outgrows the earlier', () => {
    const first = transcript([user('one', '09:00:00'), agent('1', '09:00:01')]);
    const second = transcript([user('two', '13:00:00'), agent('2'.repeat(500), '13:00:01')], later);

    expect(merged(second, first).turns.map(({ prompt }) => prompt.text)).toEqual(['one', 'two']);
  });

  it('puts a message that only a smaller copy has in its place', () => {
    const [one, two, three] = [user('one', '09:00:00'), user('two', '09:01:00'), user('three', '09:02:00')];
    const session = merged(transcript([one, three, agent('a long reply', '09:03:00')]), transcript([one, two, three]));

    expect(outline(session)).toEqual(['one', 'two', 'three a long reply']);
  });

  it('takes the finished form of a call that an earlier copy caught without its result', () => {
    const call = (result) => agent(tool('Bash', `\`ls\`${result}`), '09:00:01');
    const session = merged(transcript([call('')]), transcript([call(`\n\n${fence('text', 'a.txt')}`)], later));

    expect(blocksIn(session)).toMatchObject([{ output: [{ text: 'a.txt' }] }]);
  });

  it.each(['a', 'a'.repeat(60)])('publishes only the form of a message that SpecStory redacted', (secret) => {
    const say = (text) => transcript([user(`the key is ${text} today`, '09:00:00')]);
    expect(outline(merged(say(secret), say('[REDACTED:key]')))).toEqual(['the key is [REDACTED:key] today']);
  });

  it('keeps different calls of the same second', () => {
    const call = (path) => agent(tool('Read', ` \`${path}\``), '09:00:01');
    expect(outline(merged(transcript([call('apple')]), transcript([call('fig')])))).toEqual([' apple fig']);
  });

  it('matches a copy with times to one with none', () => {
    const old = transcript([user('one'), agent('Shall I?'), user('yes')]);
    const fresh = transcript([user('one', '09:00:00'), agent('Shall I?', '09:00:01'), user('yes', '09:00:02')]);

    expect(outline(merged(old, fresh))).toEqual(['one Shall I?', 'yes']);
  });

  it('does not take one "yes" for another', () => {
    const first = transcript([user('one'), agent('Sort?'), user('yes')]);
    const second = transcript([user('two'), agent('Delete?'), user('yes')], later);

    expect(outline(merged(first, second))).toEqual(['one Sort?', 'yes', 'two Delete?', 'yes']);
  });

  it('keeps two replies of the same second that have the same words in another order', () => {
    const say = (text) => transcript([user('which', '09:00:00'), agent(text, '09:00:01')]);
    expect(outline(merged(say('red not blue'), say('blue not red')))).toEqual(['which red not blue blue not red']);
  });
});
