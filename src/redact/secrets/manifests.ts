import type { Search } from '../landmarks.ts';
import { endOf, matchAt } from '../patterns.ts';
import { spanEnding, type Span } from '../spans.ts';
import { margin } from './lines.ts';
import { isPlaceholder } from './values.ts';

const isSecret = /\bkind"?: "?Secret\b/;
const data = new RegExp(`(?<![^\\n])(${margin.source})"?(?:data|stringData)"?:(?: \\{)?(?=\\n)`, 'g');
const entry = new RegExp(`\\n(${margin.source})"?[\\w.-]{1,253}"?: ["']?([^\\n]*?)(?=["']?,?(?:\\n|$))`, 'y');

function findInDocument(text: string, offset: number): Span[] {
  const spans: Span[] = [];

  for (let header, position = 0; (header = matchAt(data, text, position));) {
    position = endOf(header);

    for (let match; (match = matchAt(entry, text, position)); position = endOf(match)) {
      const [, indent = '', value = ''] = match;
      if (indent.length <= (header[1]?.length ?? 0)) break;
      if (isPlaceholder(value)) continue;

      const span = spanEnding(match, value, 'secret');
      spans.push({ ...span, start: offset + span.start, end: offset + span.end });
    }
  }

  return spans;
}

/** Every value of a Kubernetes Secret, whatever it is called. */
export const manifestSearch: Search = {
  landmarks: ['kind: secret', 'kind": "secret'],
  find(text) {
    let end = 0;

    return text.split(/(?=\n---)/).flatMap((document) => {
      end += document.length;
      return isSecret.test(document) ? findInDocument(document, end - document.length) : [];
    });
  },
};
