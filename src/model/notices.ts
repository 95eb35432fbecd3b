import type { Notice } from './session.ts';

export const noticeLabels: Record<Notice['kind'], string> = {
  context: 'Added context',
  compaction: 'Conversation compacted',
  interruption: 'Interrupted',
  'command-output': 'Command output',
  rewind: 'Rewound',
  error: 'Error',
  status: 'Status',
};
