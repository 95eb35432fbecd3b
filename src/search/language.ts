import { stemmer as russianStem } from '@orama/stemmers/russian';
import { stem as englishStem } from 'porter2';
import { wordSet } from '../model/text.ts';
import { normalise } from './letters.ts';

// All words here are normalised and in lower case.

/** Words that say nothing about a subject. A query ignores them, unless it has no others. */
export const stopWords = wordSet(
  normalise(`
    a about after again all also am an and any are as at be because been before being but by can could did do does
    doing for from had has have having he her here him his how i if in instead into is it its just me might my no not
    of on or our please shall she should so some such than that the their them then there these they this those to
    too us very was we were what when where whether which while who whom why will with would you your
    i'd i'll i'm i've we'd we'll we're we've you're they're let's

    а без бы был была были было в вам вас во вот все вы где да для до его ее если есть же за зачем и из или им их к
    как какая какие какой когда кто ли меня мне мой можно мы на над нам нас не нет но о об он она они оно от по под
    почему при про с со так там то тот у чем что чтобы эта эти это этот я

    的 了 吗 嗎 呢 吧 啊 是 在 和 与 與 或 把 被 给 給 对 對 让 讓 从 從 到 用 有 要 能 会 會 更 很 也 都 就 还 還 请 請
    我 你 我们 我們 这 這 那 这个 這個 那个 那個 一个 一個 一下 什么 什麼 怎么 怎麼 怎样 怎樣 如何 为什么 為什麼 为何 為何
    哪里 哪裡 哪个 哪個 是否 是不是 可以 关于 關於
    の は が を に で と も へ か から です ます する した どう なぜ
  `),
);

export const isRussian = (word: string) => /^[а-я]/.test(word);

/** What the forms of a word have in common: `condit` for `condition` and `conditions`. */
export function stemOf(word: string): string {
  if (!isRussian(word)) return englishStem(word);

  // Normalising took the breve from `й`, by which the stemmer knows many endings.
  return russianStem(word.replace(/(?<=[аеиоуыэюя])и/g, 'й')).replaceAll('й', 'и');
}

let segmenter: Intl.Segmenter | undefined;

/** The words of a text in a script without spaces, but for its stop words. */
export function segmentWords(text: string): string[] {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  const words: string[] = [];
  let isAfterLoneCharacter = false;

  for (const { segment } of segmenter.segment(text)) {
    const isKept = !stopWords.has(segment);
    const isLone = isKept && segment.length === 1;

    // A word that the dictionary lacks comes as single characters, each of which would match almost anything.
    if (isKept) words.push(isLone && isAfterLoneCharacter ? words.pop() + segment : segment);
    isAfterLoneCharacter = isLone;
  }
  return words;
}
