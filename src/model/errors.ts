/** A failure that the user can mend. Its message says how, and is shown without a stack. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A command line that makes no sense. */
export class UsageError extends UserError {
  override name = 'UsageError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
