import { createRedactor } from '../redact/index.ts';
import type { Claim } from './catalogue.ts';
import { claimFile } from './sources/claim.ts';
import { type GroupFile, type IngestContext, type Ingested, ingestGroup } from './ingest.ts';
import type { Batch } from '../cache/pool.ts';
import type { FoundFile } from './sources/scan.ts';

export function claim({ items }: Batch<FoundFile, IngestContext>): Claim[] {
  return items.map(claimFile);
}

export function ingest({ items, context }: Batch<GroupFile[], IngestContext>): Ingested[] {
  const redactor = createRedactor(context.redact);
  return items.map((files) => ingestGroup(files, context, redactor));
}
