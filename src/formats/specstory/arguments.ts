import type { Field, ToolCall } from '../../model/session.ts';

export function fieldsOf(args: [string, unknown][]): Field[] {
  return args.map(([name, value]) => ({
    name,
    value: typeof value === 'string' ? value : JSON.stringify(value, null, 2),
  }));
}

export function applyArguments(call: ToolCall, args: [string, unknown][]): void {
  const fields = fieldsOf(args);
  const take = (pattern: RegExp) => {
    const index = fields.findIndex(({ name }) => pattern.test(name));
    return index === -1 ? undefined : fields.splice(index, 1)[0]?.value;
  };
  const command = call.kind === 'shell' && take(/^(command|cmd)$/);
  if (command) call.input.unshift({ type: 'command', text: command });
  const path = ['read', 'edit', 'write'].includes(call.kind) && take(/^(path|file_?path)$/i);
  if (path) call.path = path;
  call.subject =
    call.input.find((part) => part.type === 'command')?.text.split('\n')[0] ??
    call.path ??
    fields[0]?.value.split('\n')[0] ??
    '';
  if (fields.length > 0) call.input.unshift({ type: 'fields', fields });
}
