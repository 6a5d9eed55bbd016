import browser from 'webextension-polyfill';
import { guardedPlatformAt } from '../../history/platforms';
import { db } from '../../runtime/database';
import { leadingFrame } from '../model/state';
import { readState } from './guard';

/** Runs in the page. */
function countMatches(selectors: string[]): number[] {
  return selectors.map((selector) => document.querySelectorAll(selector).length);
}

/**
 * What a contributor needs to repair a description. It is built from counts, states and our own selectors only,
 * because an address, a note or a pointed selector can hold a title or an account.
 */
export async function diagnose(tabId: number): Promise<string> {
  const frame = leadingFrame(await readState(), tabId);
  const lines = [`Publish Once ${browser.runtime.getManifest().version}`, navigator.userAgent];
  const platform = frame && (await guardedPlatformAt(frame.url));
  if (!frame || !platform) return [...lines, 'No guard runs in this tab.'].join('\n');

  const [editor] = frame.editors;
  const { title, body, publish, opener } = platform.page;
  const parts = Object.entries({ title, body, publish: publish.selectors, opener: opener?.selectors });
  const signs = parts.flatMap(([part, selectors = []]) =>
    selectors.map((selector, index) => ({ part, index, selector })),
  );
  const [injection] = await browser.scripting.executeScript({
    target: { tabId, frameIds: [frame.frameId] },
    func: countMatches,
    args: [signs.map(({ selector }) => selector)],
  });
  const counts = injection?.result as number[] | undefined;
  const [list, site, audit] = await Promise.all([
    db.lists.get([platform.id, frame.account]),
    db.sites.get(new URL(frame.url).origin),
    db.audit.orderBy('at').reverse().limit(200).toArray(),
  ]);
  const recent = audit.filter((row) => row.platform === platform.id).slice(0, 15);
  return [
    ...lines,
    `platform: ${platform.id.split(':')[0]}${site ? ' (taught)' : ''}`,
    `frame: ${frame.frameId === 0 ? 'top' : 'inner'}; found: ${editor?.arming ?? 'not-editor'}; verdict: ${editor?.verdict?.kind ?? 'none'}`,
    `list: ${editor?.accountProblem ?? list?.problem ?? (list?.readAt ? 'read' : 'never read')}`,
    ...signs.map(({ part, index }, at) => `${part} selector ${index + 1}: ${counts?.[at] ?? '?'} found`),
    `recent: ${recent
      .map(({ action, note }) => (/^HTTP \d+$/.test(note) ? `${action} ${note}` : action))
      .reverse()
      .join(', ')}`,
  ].join('\n');
}
