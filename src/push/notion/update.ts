import { diffArrays } from 'diff';
import { batchesOf, contentOf, type NotionBlock } from '../../export/writers/notion.ts';
import { conflict } from '../errors.ts';
import type { Change, ExistingPage, Page } from '../service.ts';
import { type Api, append, childrenOf, type RemoteBlock, type RemotePage, titleOf, withChildren } from './api.ts';
import {
  type Entry,
  entryOf,
  isMarker,
  type Ledger,
  ledgerContent,
  ledgerOf,
  lineDigest,
  markerBlock,
  presentEntries,
  readLedger,
  titleDigest,
  wholeDigest,
} from './ledger.ts';
import { rowProperties, titleProperty } from './parent.ts';

type Present = Entry & { remote: RemoteBlock };
type Wanted = Entry & { block: NotionBlock };

/** Neighbouring blocks with one fate. */
type Run =
  { fate: 'keep' | 'delete'; entries: Present[] } | { fate: 'add'; entries: Wanted[]; batches: NotionBlock[][] };

export async function inspect(
  api: Api,
  remote: RemotePage,
  key: string,
  force: boolean,
): Promise<ExistingPage<NotionBlock>> {
  const { id, url } = remote;

  const all = (await childrenOf(api, id)).filter(isContent);
  const marker = all.find(({ block }) => isMarker(block, key));
  const [record] = marker ? await childrenOf(api, marker.id) : [];
  const ledger = readLedger(record?.block);

  const blocks = all.filter((block) => !ledger || block !== marker);
  const title = titleDigest(titleOf(remote));

  /** What the page holds by our own account, which its title and top level must bear out. */
  function presentByLedger(): Present[] {
    if (!ledger) throw conflict(marker ? 'edited' : 'foreign', url);

    const entries = presentEntries(ledger, blocks.length);
    const present = blocks.flatMap((remote, index) => {
      const entry = entries[index];
      return entry?.line === lineDigest(remote.block, remote.hasChildren) ? { ...entry, remote } : [];
    });

    const isIntact = present.length === blocks.length && present.length === entries.length;
    if (!isIntact || !ledger.titles.includes(title)) throw conflict('edited', url);
    return present;
  }

  /** What the page really holds. Only a block that might be kept is read in full. */
  async function presentByReading(wanted: Wanted[]): Promise<Present[]> {
    const lines = new Set(wanted.map((entry) => entry.line));
    const present: Present[] = [];

    for (const remote of blocks) {
      const line = lineDigest(remote.block, remote.hasChildren);
      present.push({ line, whole: lines.has(line) ? wholeDigest(await withChildren(api, remote)) : '', remote });
    }
    return present;
  }

  /** An edit inside a toggle does not show at the top level, so each is read before it is deleted. */
  async function checkUnedited(doomed: Present[]): Promise<void> {
    for (const { remote, whole } of doomed) {
      if (remote.hasChildren && wholeDigest(await withChildren(api, remote)) !== whole) throw conflict('edited', url);
    }
  }

  async function planUpdate(page: Page<NotionBlock>): Promise<Change | undefined> {
    const wanted = page.units.map((block) => ({ ...entryOf(block), block }));
    const final = ledgerOf(page, wanted);
    const isRecorded = ledger && JSON.stringify(ledgerContent(ledger)) === JSON.stringify(ledgerContent(final));
    if (isRecorded && !force) return undefined;

    const runs = compare(force ? await presentByReading(wanted) : presentByLedger(), wanted);
    const doomed = runs.flatMap((run) => (run.fate === 'delete' ? run.entries : []));
    const batches = runs.flatMap((run) => (run.fate === 'add' ? run.batches : []));
    const isRenamed = !final.titles.includes(title);

    // Only a fact that has changed is written again, so that what a person put in another column stays.
    const changed = Object.entries(page.facts).filter(([name]) => ledger?.columns[name] !== final.columns[name]);
    const properties = {
      ...rowProperties(remote, Object.fromEntries(changed)),
      ...(isRenamed && titleProperty(remote.properties, page.title)),
    };
    const hasProperties = Object.keys(properties).length > 0;

    if (isRecorded && !isRenamed && runs.every((run) => run.fate === 'keep')) return undefined;
    if (!force) await checkUnedited(doomed);

    const during = (fate: Run['fate']): Ledger => ({
      ...final,
      titles: [title, ...final.titles],
      columns: ledger?.columns ?? {},
      entries: runs.flatMap((run) => run.entries.map((entry) => ({ ...entry, pending: run.fate === fate }))),
    });

    async function write(): Promise<void> {
      const markerId = ledger && marker ? marker.id : await append(api, id, [markerBlock(during('add'))]);
      const recordId = ledger ? record?.id : (await childrenOf(api, markerId))[0]?.id;
      const note = (state: Ledger) => api('patch', `blocks/${recordId}`, { code: ledgerContent(state) });

      if (ledger) await note(during('add'));
      if (hasProperties) await api('patch', `pages/${id}`, { properties });

      let last = markerId;
      for (const run of runs) {
        if (run.fate === 'add') for (const batch of run.batches) last = await append(api, id, batch, last);
        else last = run.entries.at(-1)?.remote.id ?? last;
      }

      if (doomed.length > 0) await note(during('delete'));
      for (const { remote } of doomed.toReversed()) await api('delete', `blocks/${remote.id}`);
      await note(final);
    }

    return {
      run: write,
      requests: 2 + Number(hasProperties) + batches.length + Math.sign(doomed.length) + doomed.length,
    };
  }

  async function planRemoval(): Promise<Change> {
    if (!force) await checkUnedited(presentByLedger());
    return { requests: 1, run: () => api('patch', `pages/${id}`, { in_trash: true }) };
  }

  return { id, url, marker: ledger, planUpdate, planRemoval };
}

/** Not so the pages below this one, nor the empty line that a mere click at the end of a page leaves behind. */
function isContent({ block, hasChildren }: RemoteBlock): boolean {
  if (block.type === 'paragraph') return hasChildren || contentOf(block).rich_text?.length !== 0;
  return !block.type.startsWith('child_');
}

function compare(present: Present[], wanted: Wanted[]): Run[] {
  const wholes = (entries: Entry[]) => entries.map((entry) => entry.whole);
  const [old, fresh] = [[...present], [...wanted]];

  return diffArrays(wholes(present), wholes(wanted)).map(({ added, removed, count }): Run => {
    const entries = removed ? [] : fresh.splice(0, count);
    if (added) return { fate: 'add', entries, batches: batchesOf(entries.map((entry) => entry.block)) };
    return { fate: removed ? 'delete' : 'keep', entries: old.splice(0, count) };
  });
}
