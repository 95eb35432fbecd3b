import { toHtml } from 'hast-util-to-html';
import type { Workspace } from '../../../model/work/paths.ts';
import { renderChanges } from '../../../render/page/changes.ts';
import { nodesOf } from '../../../render/tree.ts';
import { sessionOfPage } from '../session-data.ts';

/** The Changes view. This module holds a shell parser and a diff, so it loads only when the view is opened. */
export async function changesHtml(workspace: Workspace): Promise<string> {
  return toHtml(nodesOf(renderChanges(await sessionOfPage(document), workspace)));
}
