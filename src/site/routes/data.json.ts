import type { APIContext } from 'astro';
import { getDataFiles } from '../list/data-files.ts';

export async function getStaticPaths() {
  return (await getDataFiles()).map(({ file, json }) => ({ params: { file }, props: { json } }));
}

export function GET({ props }: APIContext<{ json: string }>): Response {
  return new Response(props.json, { headers: { 'content-type': 'application/json' } });
}
