import type { Detection } from './catalogue.ts';
import { detectFormat } from './sources/detect.ts';
import { type GroupFile, type IngestContext, type Ingested, ingestGroup } from './ingest.ts';
import type { Batch } from '../cache/pool.ts';
import type { FoundFile } from './sources/scan.ts';
import { createRules } from './withhold/rules.ts';

export function detect({ items }: Batch<FoundFile, IngestContext>): Detection[] {
  return items.map(detectFormat);
}

export function ingest({ items, context }: Batch<GroupFile[], IngestContext>): Ingested[] {
  const rules = createRules(context, context.retractions);
  return items.map((files) => ingestGroup(files, context, rules));
}
