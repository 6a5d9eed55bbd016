/* "Check this site": what of a description works on the open editor, for the user and for a bug report. */
import { guardedPlatformAt } from '../../history/platforms';
import { leadingFrame } from '../model/state';
import { diagnose } from './diagnosis';
import { readState } from './guard';
import { type CheckLine, checkReads } from './site-reads';
import { editorIn, type TabEditor } from './tabs';

export interface SiteCheck {
  lines: CheckLine[];
  /** In English, and with nothing personal. */
  report: string;
}

function checkParts({ arming, measures }: TabEditor): CheckLine[] {
  const body: CheckLine = { what: measures?.bytes ? 'body-found' : 'body-empty' };
  if (arming === 'update') return [{ what: 'editor-update' }, body];
  return [
    { what: arming === 'armed' || arming === 'no-control' ? 'title-found' : 'title-missing' },
    body,
    { what: arming === 'armed' || arming === 'no-title' ? 'button-found' : 'button-missing' },
  ];
}

/** Resolves to nothing where the tab has no editor any more. */
export async function checkSite(tabId: number): Promise<SiteCheck | undefined> {
  const editor = await editorIn(tabId);
  const frame = leadingFrame(await readState(), tabId);
  const platform = frame && (await guardedPlatformAt(frame.url));
  if (!editor || !platform) return undefined;
  const lines = [...checkParts(editor), ...(await checkReads(platform, tabId, editor.account))];
  const found = lines.map(({ what, problem, count }) => `check: ${what} ${problem ?? count ?? ''}`.trim());
  return { lines, report: [await diagnose(tabId), ...found].join('\n') };
}
