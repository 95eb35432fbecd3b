import type { Field, QuestionOption, ToolPart } from '../../model/session.ts';
import { isObject, type JsonObject, parseJson } from '../json-lines.ts';
import { arrayOf, firstString, objectOf, objectsOf, stringOf } from './values.ts';

// Each is sought in the whole of a result's text. Agents ask four at most.
const maxQuestionsSought = 20;

/** A call asks a list of questions, or is one question itself. */
function questionsOf(input: JsonObject): JsonObject[] {
  return objectsOf(input.questions ?? [input]).filter(wordingOf);
}

function wordingOf({ question, prompt, title, header }: JsonObject): string {
  return firstString(question, prompt, title, header);
}

function optionOf(option: unknown): QuestionOption {
  const { label, text, value, description } = objectOf(option);
  return {
    text: firstString(option, label, text, value),
    ...(stringOf(description) && { description: stringOf(description) }),
  };
}

/** What a call with these arguments asks the person. */
export function questionParts(input: JsonObject): ToolPart[] {
  return questionsOf(input).map((question) => ({
    type: 'question',
    text: wordingOf(question),
    options: arrayOf(question.options ?? question.choices).map(optionOf),
  }));
}

/** One choice, several, or an object that holds them beside typed words. */
function answerText(answer: unknown): string {
  const { answers, selected, freeText } = objectOf(answer);
  const choices = isObject(answer) ? [answers, selected, freeText].flat() : [answer].flat();
  return choices.map(stringOf).filter(Boolean).join(', ');
}

/** Claude Code reports answers in a sentence: `…: "Which flour?"="Rye", "How much?"="2 kg". You can now continue…`. */
function answersInSentence(text: string, wordings: string[]): Field[] {
  const found = wordings
    .map((name) => ({ name, start: text.indexOf(`"${name}"="`) }))
    .filter(({ start }) => start >= 0);

  return found.map(({ name, start }, index) => {
    const rest = text.slice(start + name.length + 4, found[index + 1]?.start);
    return { name, value: rest.slice(0, Math.max(0, rest.lastIndexOf('"'))) };
  });
}

/**
 * The person's answers, named by their questions. `result` is the call's result, as text or parsed. Its answers may go
 * by a question's wording, id, header or position. Empty where the result holds none.
 */
export function answerParts(input: JsonObject, result: unknown): ToolPart[] {
  const questions = questionsOf(input);
  const { answers } = objectOf(typeof result === 'string' ? parseJson(result) : result);
  const given = new Map(isObject(answers) || Array.isArray(answers) ? Object.entries(answers) : []);

  const listed = questions.map((question, index): Field => {
    const name = wordingOf(question);
    const key = [name, stringOf(question.id), stringOf(question.header), String(index)].find((key) => given.has(key));
    return { name, value: answerText(given.get(key ?? '')) };
  });

  const fields =
    given.size > 0
      ? listed
      : answersInSentence(stringOf(result), questions.slice(0, maxQuestionsSought).map(wordingOf));
  const answered = fields.filter(({ value }) => value);
  return answered.length > 0 ? [{ type: 'fields', fields: answered }] : [];
}
