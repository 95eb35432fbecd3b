import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { type CachedFile, cachedPath, cacheFile, digestOf } from '../cache/store.ts';
import type { Document } from './documents.ts';
import { type SaveFile, startLineIndex } from './exact/writer.ts';
import {
  type Catalog,
  catalogName,
  type DocumentInfo,
  type StoredPassage,
  type StoredText,
  textFileName,
  tierOf,
  tiers,
} from './layout.ts';
import { indexedPassages, textFileSize } from './passages.ts';
import type { IndexedCopy, Shard } from './plan.ts';
import { countsOnce, recordMaker, type TokenisedPassage } from './ranked/record.ts';
import { startBundle } from './ranked/writer.ts';

/** Reads each document once, and feeds it to Pagefind, to the line index and to the text files. */
export async function buildShard(documents: Document[], folder: string): Promise<Shard> {
  const files: CachedFile[] = [];
  const save: SaveFile = (name, content) => void files.push(cacheFile(folder, name, content));

  const bundle = await startBundle();
  const recordOf = recordMaker();
  const lineIndex = startLineIndex(save);
  const textFiles = startTextFiles(save);
  const copies: IndexedCopy[] = [];
  const lineCounts: number[][] = [];
  let scope = 0;

  try {
    for (const [number, document] of documents.entries()) {
      const { info, digest, bytes } = document;
      const tokenised: TokenisedPassage[] = [];
      const linesInEachTier = tiers.map(() => 0);
      const fileNumbers = new Set<number>();

      for (const passage of indexedPassages(document)) {
        const [tier, firstLine] = [tierOf[passage[1]], lineIndex.lineCount()];
        if (!countsOnce(tier) || tier !== tokenised.at(-1)?.tier) scope += 1;

        tokenised.push({ tier, tokens: lineIndex.add(passage[2], scope) });
        fileNumbers.add(textFiles.add(info, passage, firstLine));
        (linesInEachTier[tiers.indexOf(tier)] as number) += lineIndex.lineCount() - firstLine;
      }

      await bundle.add(`/${info.path}`, recordOf(info.title, number, tokenised));
      lineCounts.push(linesInEachTier);
      copies.push({ id: info.id, digest, bytes, textFiles: [...fileNumbers] });
    }

    // The line index is written while Pagefind sorts its own.
    await bundle.flush();
    const [ranked, segments] = await Promise.all([bundle.finish(), setImmediate().then(lineIndex.finish)]);

    const catalog: Catalog = {
      documents: documents.map(({ info: { title, path, ...facts } }, number) => {
        return [facts, ranked.ids[number] ?? '', lineCounts[number] ?? []];
      }),
      textFiles: textFiles.finish(),
      segments,
    };
    save(catalogName, gzipSync(JSON.stringify(catalog)));

    const ownFiles = files.length;
    for (const [path, content] of ranked.files) save(path, content);

    const listing = files.map(({ path, digest }) => `${path} ${digest}`).sort();
    return { files, meta: { name: digestOf(listing.join('\n')).slice(0, 12), ownFiles, copies } };
  } finally {
    await bundle.close();
  }
}

/** Cuts the shard's text into files between passages. Small documents share a file. */
function startTextFiles(save: SaveFile) {
  const firstLines = [0];
  let texts: StoredText[] = [];
  let size = 0;

  const write = () => save(textFileName(firstLines.length - 1), gzipSync(JSON.stringify(texts), { level: 2 }));

  return {
    /** Returns the number of the file that takes the passage. */
    add(document: DocumentInfo, passage: StoredPassage, firstLine: number): number {
      if (size > textFileSize / 2 && size + passage[2].length > textFileSize * 1.25) {
        write();
        firstLines.push(firstLine);
        [texts, size] = [[], 0];
      }

      if (texts.at(-1)?.document !== document) {
        texts.push({ document, passages: [] });
        size += JSON.stringify(document).length;
      }

      texts.at(-1)?.passages.push(passage);
      size += passage[2].length;
      return firstLines.length - 1;
    },

    /** Returns the first line of each file. */
    finish(): number[] {
      write();
      return firstLines;
    },
  };
}

/** Whether the document still says all that its old copy does, so that keeping the copy publishes nothing more. */
export function onlyGrew(shard: Shard, copy: IndexedCopy, document: Document, folder: string): boolean {
  const current = new Set(statementsOf([{ document: document.info, passages: indexedPassages(document) }]));
  const names = new Set(copy.textFiles.map(textFileName));

  return shard.files
    .filter(({ path }) => names.has(path))
    .every((file) => {
      const texts: StoredText[] = JSON.parse(gunzipSync(readFileSync(cachedPath(folder, file))).toString());
      return statementsOf(texts.filter((text) => text.document.id === copy.id)).every((line) => current.has(line));
    });
}

function* statementsOf(texts: StoredText[]): Generator<string> {
  for (const { document, passages } of texts) {
    const { title, project, author, provider, branch, models, tags } = document;
    yield* [title, project, author, provider, branch, ...models].filter((value) => value !== null);
    yield* Object.entries(tags).map((tag) => tag.join(':'));
    for (const [, , text] of passages) yield* text.split('\n');
  }
}
