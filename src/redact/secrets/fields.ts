import type { Field } from '../../model/session.ts';
import { clean } from '../clean.ts';
import { visible } from '../disguises.ts';
import { detectionAt, type Detection } from '../detections.ts';
import { itemsAt } from './syntax.ts';
import { secretName } from './names.ts';
import { isPlaceholder, isSecretValue, secretsAmong } from './values.ts';

/** The value of a field or tag with a secret-like name. */
export function findInField(name: string, value: string): Detection[] {
  // The kind in a marker says nothing about the value.
  const secret = secretName(name.replace(/\[REDACTED:[a-z-]+\]/g, ''));
  if (!secret) return [];

  // A field holds data, never code or prose, so it gets less benefit of the doubt.
  const isSure = secret.certainty === 'certain' || /^(?:token|credentials?|pass)$/i.test(name);
  const isSecret = isSure ? !isPlaceholder(value) : isSecretValue(value, name, secret);
  return isSecret ? [detectionAt(0, value, secret.kind)] : secretsAmong(itemsAt(value, 0), name, secret);
}

/** Secret fields in a subject that was made from them, however ordinary they look there. A subject is one line. */
export function findCopies(fields: Field[], subject: string): Detection[] {
  return fields.flatMap(({ name, value }) => {
    if (!secretName(name)) return [];

    return findInField(name, visible(clean(value))).flatMap((secret) => {
      const line = secret.value.trim().split('\n', 1)[0]?.trimEnd();
      const start = line ? subject.indexOf(line) : -1;
      return line && start !== -1 ? [detectionAt(start, line, secret.kind)] : [];
    });
  });
}
