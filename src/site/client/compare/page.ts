import { pairExchanges } from '../../../model/compare.ts';
import { messageOf } from '../../../model/errors.ts';
import { providerOf } from '../../../model/providers.ts';
import type { ListEntry } from '../../list/entries.ts';
import { agentOf, dateOf } from '../../list/rows.ts';
import { withIdPrefix } from '../../list/select.ts';
import { html } from '../../markup.ts';
import { part } from '../elements.ts';
import { loadEntries } from '../entries.ts';
import { localiseTimes } from '../times.ts';
import { offerSessions } from './picker.ts';
import { openSession } from './replies.ts';
import { turnPair } from './turns.ts';

const names = ['a', 'b'] as const;
type Name = (typeof names)[number];

const root = part(document, '.compare');
const pairs = part(root, '.turn-pairs');
const status = part(root, '.compare-status');
const more = part(root, '.compare-more');
const pickerOf = (name: Name) => part<HTMLDetailsElement>(root, `[data-side="${name}"]`);

const turnsAtOnce = 25;
const chosen: Partial<Record<Name, ListEntry>> = {};
let current = new AbortController();

const query = () => new URLSearchParams(location.search);
const addressWith = (changes: Record<string, string>) =>
  `?${new URLSearchParams(Object.entries({ ...Object.fromEntries(query()), ...changes }).filter(([, value]) => value))}`;

function showChoice(name: Name, entry: ListEntry | undefined): void {
  const picker = pickerOf(name);
  const facts = entry && [agentOf(entry), entry.project, entry.author, dateOf(entry)].filter(Boolean);

  chosen[name] = entry;
  picker.open = false;
  picker.dataset.provider = providerOf(entry?.provider ?? null).key;
  part(picker, '.picker-title').textContent = entry?.title ?? 'Choose a session';
  part(picker, '.picker-facts').innerHTML = html`${facts?.map((fact, index) => [index > 0 && ' · ', fact])}`.markup;
  localiseTimes(picker);
}

/** Shows the sessions that the address names, and gives what is wrong with it. */
async function choose(): Promise<string> {
  const problems: string[] = [];

  for (const name of names) {
    const prefix = query().get(name);
    const found = prefix ? withIdPrefix(await loadEntries(), prefix) : [];

    showChoice(name, found.length === 1 ? found[0] : undefined);
    if (prefix && found.length !== 1) {
      problems.push(found[0] ? `Several ids start with ${prefix}.` : `No session has the id ${prefix}.`);
    }
  }

  return problems.join(' ');
}

async function drawPairs(a: ListEntry, b: ListEntry, asDiff: boolean, signal: AbortSignal): Promise<void> {
  const [first, second] = await Promise.all([openSession(a.id, signal), openSession(b.id, signal)]);
  const exchanges = pairExchanges(first.session, second.session);
  signal.throwIfAborted();
  status.textContent = exchanges.length > 0 ? '' : 'Neither session has a reply.';

  for (const [count, [left, right]] of exchanges.entries()) {
    if (count > 0 && count % turnsAtOnce === 0) {
      more.hidden = false;
      await new Promise((resolve) => more.addEventListener('click', resolve, { once: true, signal }));
      more.hidden = true;
    }

    const pair = await turnPair(
      [
        { entry: a, exchange: left, drawnReply: first.drawnReply },
        { entry: b, exchange: right, drawnReply: second.drawnReply },
      ],
      asDiff,
    );
    signal.throwIfAborted();
    pairs.append(pair);
    // Listings get their colours and buttons as they do when a fold opens.
    pair.dispatchEvent(new Event('toggle'));
    await new Promise((resolve) => setTimeout(resolve));
  }
}

async function show(): Promise<void> {
  current.abort();
  const { signal } = (current = new AbortController());
  const asDiff = query().get('view') === 'diff';

  pairs.replaceChildren();
  more.hidden = true;

  try {
    const problems = await choose();
    const { a, b } = chosen;
    signal.throwIfAborted();

    status.textContent = a && b ? 'Loading…' : problems;
    root.classList.toggle('ready', Boolean(a && b));
    for (const link of root.querySelectorAll<HTMLAnchorElement>('[data-view]')) {
      link.href = addressWith({ view: link.dataset.view ?? '' });
      link.ariaCurrent = String(asDiff === (link.dataset.view === 'diff'));
    }

    part<HTMLAnchorElement>(root, '.compare-swap').href = addressWith({ a: b?.id ?? '', b: a?.id ?? '' });
    if (a && b) await drawPairs(a, b, asDiff, signal);
  } catch (error) {
    if (!signal.aborted) status.textContent = `The sessions could not be loaded: ${messageOf(error)}`;
  }
}

for (const name of names) {
  offerSessions(pickerOf(name), {
    addressOf: ({ id }) => addressWith({ [name]: id }),
    other: () => chosen[name === 'a' ? 'b' : 'a'],
  });
}

root.addEventListener('click', (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;

  event.preventDefault();
  link.closest('.picker')?.querySelector('summary')?.focus();
  history.pushState(null, '', link.href);
  void show();
});

addEventListener('popstate', show);
void show();
