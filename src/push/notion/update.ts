import { randomUUID } from 'node:crypto';
import { diffArrays } from 'diff';
import { batchesOf, contentOf, type NotionBlock } from '../../export/writers/notion.ts';
import { conflict, pushedMeanwhile } from '../errors.ts';
import type { PlannedWrites, ExistingPage, Page } from '../service.ts';
import type { Clock } from '../transport.ts';
import { type NotionApi, append, childrenOf, type RemoteBlock, type NotionPage, titleOf, withChildren } from './api.ts';
import {
  type BlockDigest,
  blockDigest,
  isMarker,
  type NotionMarker,
  markerContent,
  markerOf,
  lineDigest,
  markerBlock,
  presentEntries,
  readMarker,
  textOf,
  titleDigest,
  wholeDigest,
} from './marker.ts';
import { rowProperties, titleProperty } from './parent.ts';

type Present = BlockDigest & { remote: RemoteBlock };
type Wanted = BlockDigest & { block: NotionBlock };

/** Neighbouring blocks with one action. */
type BlockGroup =
  { action: 'keep' | 'delete'; entries: Present[] } | { action: 'add'; entries: Wanted[]; batches: NotionBlock[][] };

/** Long enough for a push that is under way to make its next write. */
const otherPushMilliseconds = { unfinished: 5000, starting: 1000 };

/** A page's top-level blocks, and our marker: a code block in a toggle. */
export async function readPage(api: NotionApi, id: string, key: string) {
  const all = (await childrenOf(api, id)).filter(isContent);
  const toggle = all.find(({ block }) => isMarker(block, key));
  const [record] = toggle ? await childrenOf(api, toggle.id) : [];
  const marker = readMarker(record?.block);

  const state = [...all.map((block) => block.id), record && textOf(record.block)].join(' ');
  return { toggle, record, marker, state, blocks: all.filter((block) => !marker || block !== toggle) };
}

export async function inspect(
  api: NotionApi,
  remote: NotionPage,
  key: string,
  force: boolean,
  clock: Clock,
): Promise<ExistingPage<NotionBlock>> {
  const { id, url } = remote;
  const { toggle, record, marker, state, blocks } = await readPage(api, id, key);
  const title = titleDigest(titleOf(remote));

  /** What the page holds by our own account, which its title and top level must bear out. */
  function presentByMarker(): Present[] {
    if (!marker) throw conflict(toggle ? 'edited' : 'foreign', url);

    const entries = presentEntries(marker, blocks.length);
    const present = blocks.flatMap((remote, index) => {
      const entry = entries[index];
      return entry?.line === lineDigest(remote.block, remote.hasChildren) ? { ...entry, remote } : [];
    });

    const isIntact = present.length === blocks.length && present.length === entries.length;
    if (!isIntact || !marker.titles.includes(title)) throw conflict('edited', url);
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
  async function checkUnedited(obsolete: Present[]): Promise<void> {
    for (const { remote, whole } of obsolete) {
      if (remote.hasChildren && wholeDigest(await withChildren(api, remote)) !== whole) throw conflict('edited', url);
    }
  }

  async function planUpdate(page: Page<NotionBlock>): Promise<PlannedWrites | undefined> {
    const wanted = page.units.map((block) => ({ ...blockDigest(block), block }));
    const final = markerOf(page, wanted);
    const isRecorded = marker && JSON.stringify(markerContent(marker)) === JSON.stringify(markerContent(final));
    if (isRecorded && !force) return undefined;

    const groups = compare(force ? await presentByReading(wanted) : presentByMarker(), wanted);
    const obsolete = groups.flatMap((group) => (group.action === 'delete' ? group.entries : []));
    const batches = groups.flatMap((group) => (group.action === 'add' ? group.batches : []));
    const isRenamed = !final.titles.includes(title);

    // Only a column that has changed is written again, so that what a person put in another column stays.
    const changed = Object.entries(page.columnValues).filter(([name]) => marker?.columns[name] !== final.columns[name]);
    const properties = {
      ...rowProperties(remote, Object.fromEntries(changed)),
      ...(isRenamed && titleProperty(remote.properties, page.title)),
    };
    const hasProperties = Object.keys(properties).length > 0;

    if (isRecorded && !isRenamed && groups.every((group) => group.action === 'keep')) return undefined;
    if (!force) await checkUnedited(obsolete);

    const writer = randomUUID();
    const during = (action: BlockGroup['action']): NotionMarker => ({
      ...final,
      writer,
      titles: [title, ...final.titles],
      columns: marker?.columns ?? {},
      entries: groups.flatMap((group) =>
        group.entries.map((entry) => ({ ...entry, pending: group.action === action })),
      ),
    });

    async function write(): Promise<void> {
      // Notion has no version check. A page that is unfinished and still changing is another push's, not a killed one's.
      if (marker?.entries.some((entry) => entry.pending)) await clock.sleep(otherPushMilliseconds.unfinished);
      if ((await readPage(api, id, key)).state !== state) throw pushedMeanwhile(url);

      const toggleId = marker && toggle ? toggle.id : await append(api, id, [markerBlock(during('add'))]);
      const recordId = marker ? record?.id : (await childrenOf(api, toggleId))[0]?.id;
      const saveMarker = (next: NotionMarker) => api('patch', `blocks/${recordId}`, { code: markerContent(next) });

      // Of two pushes that start together, the one whose marker stands goes on.
      if (marker) {
        await saveMarker(during('add'));
        await clock.sleep(otherPushMilliseconds.starting);
        const [current] = await childrenOf(api, toggleId);
        if (readMarker(current?.block)?.writer !== writer) throw pushedMeanwhile(url);
      }

      if (hasProperties) await api('patch', `pages/${id}`, { properties });

      let last = toggleId;
      for (const group of groups) {
        if (group.action === 'add') for (const batch of group.batches) last = await append(api, id, batch, last);
        else last = group.entries.at(-1)?.remote.id ?? last;
      }

      if (obsolete.length > 0) await saveMarker(during('delete'));
      for (const { remote } of obsolete.toReversed()) await api('delete', `blocks/${remote.id}`);
      await saveMarker(final);
    }

    return {
      run: write,
      requests: 2 + Number(hasProperties) + batches.length + Math.sign(obsolete.length) + obsolete.length,
    };
  }

  async function planRemoval(): Promise<PlannedWrites> {
    if (!force) await checkUnedited(presentByMarker());
    return { requests: 1, run: () => api('patch', `pages/${id}`, { in_trash: true }) };
  }

  return { id, url, marker, planUpdate, planRemoval };
}

/** Not so the pages below this one, nor the empty line that a mere click at the end of a page leaves behind. */
function isContent({ block, hasChildren }: RemoteBlock): boolean {
  if (block.type === 'paragraph') return hasChildren || contentOf(block).rich_text?.length !== 0;
  return !block.type.startsWith('child_');
}

function compare(present: Present[], wanted: Wanted[]): BlockGroup[] {
  const wholes = (entries: BlockDigest[]) => entries.map((entry) => entry.whole);
  const [old, fresh] = [[...present], [...wanted]];

  return diffArrays(wholes(present), wholes(wanted)).map(({ added, removed, count }): BlockGroup => {
    const entries = removed ? [] : fresh.splice(0, count);
    if (added) return { action: 'add', entries, batches: batchesOf(entries.map((entry) => entry.block)) };
    return { action: removed ? 'delete' : 'keep', entries: old.splice(0, count) };
  });
}
