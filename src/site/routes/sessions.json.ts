import options from 'virtual:threadpress/options';
import { permalink } from '../../model/permalinks.ts';
import { listedSession } from '../../model/summary.ts';
import { getSessions } from '../sessions.ts';

export async function GET(): Promise<Response> {
  const summaries = await getSessions();
  return Response.json(
    summaries.map((summary) => listedSession(summary, permalink(options, summary.id), options.prices)),
  );
}
