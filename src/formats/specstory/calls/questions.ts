import type { ToolPart } from '../../../model/session.ts';
import type { JsonObject } from '../../json-lines.ts';
import { answerParts } from '../../native/questions.ts';
import { arrayOf, objectsOf, stringOf } from '../../native/values.ts';

const endOfQuestions = /^(?:\*{0,2}(?:Answers?|Result|Error):|```text$)/m;

function readOption(item: string): JsonObject {
  const [, label = item, description] =
    /^\*\*(.*?)\*\*(?: - |$)([^]*)/.exec(item) ?? /^(.*?) — ([^]*)/.exec(item) ?? [];
  return { label, description };
}

/** Questions in bold, each above a list of its options. `rest` is the answer or the result that follows them. */
export function readListedQuestions(body: string): { questions: JsonObject[]; rest: string } | undefined {
  if (!/^\s*\*\*(?!Input:|Error:|Result:)/.test(body)) return undefined;

  const end = endOfQuestions.exec(body)?.index ?? body.length;
  const listed = body
    .slice(0, end)
    .trim()
    .split(/\n\n(?=\*\*)/);

  const questions = listed.map((text) => {
    const [wording = '', ...items] = text.replace(/^Options:\n/m, '').split('\n- ');
    const question = wording
      .trim()
      .replace(/^\*\*|\*\*(?= _\(select multiple\)_$|$)/g, '')
      .replace(/_(\(select multiple\))_$/, '$1');
    return { question, options: items.map((item) => readOption(item.trim())) };
  });

  return { questions, rest: body.slice(end) };
}

/** Codex's questions are a Go value as printed, with its keys in order: `[map[header:… id:… options:[…] question:…]]`. */
export function readPrintedQuestions(printed: string): JsonObject[] | undefined {
  const entries = /^\[map\[(.*)\]\]$/s.exec(printed)?.[1]?.split(/\] map\[(?=header:|id:)/);

  const questions = entries?.map((entry) => {
    const start = entry.lastIndexOf(' question:');
    const [keys = '', list = ''] = entry.slice(0, start).split(' options:[map[');

    const options = list
      .replace(/\]\]$/, '')
      .split('] map[')
      .filter(Boolean)
      .map((option) => {
        const [description = '', label] = option.split(/(?:^| )label:/);
        return { label, description: description.replace(/^description:/, '') };
      });

    const header = /^header:(.*?)(?: id:|$)/.exec(keys)?.[1];
    return {
      header,
      id: /(?:^| )id:(\S+)/.exec(keys)?.[1],
      question: start === -1 ? '' : entry.slice(start + 10),
      options,
    };
  });

  return questions?.every(({ question }) => question) ? questions : undefined;
}

const labelsOf = ({ options }: JsonObject) => objectsOf(options).map(({ label }) => stringOf(label));

/**
 * SpecStory joins the answers to several questions with commas. They are told apart where each but the last is one of
 * its question's options, and otherwise stay together.
 */
export function joinedAnswerParts(input: JsonObject, joined: string): ToolPart[] {
  const questions = objectsOf(input.questions ?? [input]);
  const answers: string[] = [];
  let rest = joined.trim();

  for (const question of questions.slice(0, -1)) {
    const chosen: string[] = [];
    const isMultiple = stringOf(question.question).endsWith('(select multiple)');

    for (const label of labelsOf(question)) {
      if (!rest.startsWith(`${label}, `) || (chosen.length > 0 && !isMultiple)) continue;
      chosen.push(label);
      rest = rest.slice(label.length + 2);
    }
    answers.push(chosen.join(', '));
  }

  const parts = answers.every(Boolean) ? answerParts(input, { answers: [...answers, rest] }) : [];
  return parts.length > 0 ? parts : [{ type: 'fields', fields: [{ name: 'Answer', value: joined.trim() }] }];
}

/** The answers in a result that is JSON. Cursor gives the ids of the options that were chosen. */
export function jsonAnswerParts(input: JsonObject, result: JsonObject): ToolPart[] {
  const byId = new Map(objectsOf(input.questions).map(({ id, options }) => [id, objectsOf(options)]));

  const answers = objectsOf(result.answers).flatMap(({ questionId, selectedOptionIds, freeformText }) => {
    const labelOf = (wanted: unknown) => byId.get(questionId)?.find(({ id }) => id === wanted)?.label ?? wanted;
    return questionId
      ? [[stringOf(questionId), [...arrayOf(selectedOptionIds).map(labelOf), freeformText]] as const]
      : [];
  });

  return answerParts(input, answers.length > 0 ? { answers: Object.fromEntries(answers) } : result);
}
