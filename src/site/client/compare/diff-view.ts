import { counted } from '../../../render/words.ts';
import { type Difference, differences, type Words } from '../../compare/differences.ts';
import { html, type Markup } from '../../markup.ts';

const limits = { millisecondsATurn: 200, contextLines: 3 };

const marked = (words: Words) => words.map(([text, isMarked]) => (isMarked ? html`<b>${text}</b>` : text));

function sameRow(lines: string[]): Markup {
  const text = lines.join('\n');
  const sides = [html`<p>${text}</p>`, html`<p aria-hidden="true">${text}</p>`];
  return html`<div class="diff-row same">${sides}</div>`;
}

function rowOf(difference: Difference): Markup {
  if ('removed' in difference) {
    const { removed, added } = difference;
    const sides = [
      removed.length > 0 && html`<del>${marked(removed)}</del>`,
      added.length > 0 && html`<ins>${marked(added)}</ins>`,
    ];
    return html`<div class="diff-row">${sides}</div>`;
  }

  const { same } = difference;
  const context = limits.contextLines;
  if (same.length <= context * 3) return sameRow(same);

  const middle = same.slice(context, -context);
  const fold = html`<details>
    <summary>${counted(middle.length, 'identical line')}</summary>
    ${sameRow(middle)}
  </details>`;
  return html`${sameRow(same.slice(0, context))}${fold}${sameRow(same.slice(-context))}`;
}

export function diffMarkup(before: string[], after: string[]): Markup {
  const found = differences(before, after, limits.millisecondsATurn);
  const isSame = found.every((difference) => 'same' in difference);

  return html`${isSame && html`<p class="diff-note">These replies are identical.</p>`}${found.map(rowOf)}`;
}
