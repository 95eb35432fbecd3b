import { providerOf } from './providers.ts';
import type { Session } from './session.ts';

/** A word that a POSIX shell reads back as itself. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The command that continues a session, or that ran a one-shot session. Null where there is none. */
export function resumeCommand(session: Pick<Session, 'id' | 'agentId' | 'provider' | 'command'>): string | null {
  if (session.command) return session.command;

  const { resume } = providerOf(session.provider);
  const id = session.agentId ?? session.id;

  // Quotes neither stop a program from reading an id as an option nor a terminal from obeying control characters.
  if (!resume || /^-|\p{Cc}/u.test(id)) return null;
  return [...resume, id].map(shellWord).join(' ');
}
