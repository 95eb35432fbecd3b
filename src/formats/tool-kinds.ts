import type { ToolKind } from '../model/session.ts';

const namesByKind: [ToolKind, string][] = [
  [
    'shell',
    `Bash BashOutput KillBash KillShell PowerShell Shell Execute shell_command exec_command exec_shell local_shell
    container.exec write_stdin run_terminal_cmd run_terminal_command run_in_terminal get_terminal_output run_command
    run_shell_command command_status send_command_input task_shell_start task_shell_wait read_bash
    write_bash stop_bash list_bash bash_input`,
  ],
  ['read', 'Read NotebookRead view read_file read_many_files view_file view_file_outline view_code_item view_image'],
  [
    'edit',
    `Edit MultiEdit NotebookEdit apply_patch edit_file edit_notebook edit_notebook_file delete_file Delete replace
    search_replace str_replace replace_file_content multi_replace_file_content replace_string multi_replace_string
    replace_string_in_file multi_replace_string_in_file insert_edit insert_edit_into_file patch smart_edit reapply`,
  ],
  ['write', 'Write Create write_file write_to_file create_file'],
  [
    'search',
    `Grep Glob LS find rg ripgrep ripgrep_raw_search grep_search grep_files glob_file_search file_search find_by_name
    find_files find_text_in_files search_file_content codebase_search search_codebase semantic_search list_dir
    list_directory list codesearch`,
  ],
  [
    'web',
    `WebFetch WebSearch search_web google_web_search fetch_url fetch_webpage fetch_web_page read_url_content
    web_search_call`,
  ],
  [
    'plan',
    `TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet EnterPlanMode update_plan
    write_todos update_todos manage_todo_list checklist_write`,
  ],
  [
    'task',
    'Task Agent spawn_agent agent_spawn invoke_agent invoke_subagent run_subagent delegate_to_agent subagent spawn_subagent subagent_spawn',
  ],
  ['question', 'AskUserQuestion request_user_input ask_user ask_question ask_questions vscode_askQuestions question'],
  ['approval', 'ExitPlanMode create_plan ExitSpecMode'],
];

/** One tool goes by `read_file`, `ReadFile`, `copilot_readFile` and `read_file_v2`. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/^copilot_|_v\d$|[_-]/g, '');
}

const kinds = new Map(
  namesByKind.flatMap(([kind, names]) => names.split(/\s+/).map((name) => [plainName(name), kind] as const)),
);

export function toolKindOf(name: string): ToolKind {
  return kinds.get(plainName(name)) ?? 'other';
}
