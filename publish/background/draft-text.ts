import browser from 'webextension-polyfill';
import { MAX_BODY_LENGTH } from '../../core/limits';
import type { Draft } from '../../core/model';
import { type Measures, measure } from '../../core/preflight';

/** Bodies shorter than this are too often alike ("Thanks", "TODO") to identify a post that has a title. */
const MIN_TELLING_BYTES = 20;

/** Runs in the page's own world, where the editor's object is. It only reads. */
function codeMirrorText(limit: number): string | undefined {
  const editors = [...document.querySelectorAll<Element & { CodeMirror?: { getValue(): string } }>('.CodeMirror')];
  return editors
    .find((each) => each.CodeMirror)
    ?.CodeMirror?.getValue()
    .slice(0, limit);
}

/** Measures a draft's text, which is then dropped. CodeMirror draws only the visible lines, so it is asked itself. */
export async function measureBody(
  { text, isCodeMirror }: { text: string; isCodeMirror: boolean },
  { tabId, frameId }: { tabId: number; frameId: number },
): Promise<Measures> {
  if (!isCodeMirror) return measure(text);
  const [injection] = await browser.scripting
    .executeScript({
      target: { tabId, frameIds: [frameId] },
      world: 'MAIN',
      injectImmediately: true,
      func: codeMirrorText,
      args: [MAX_BODY_LENGTH],
    })
    // The page has gone, and no verdict of its matters any more.
    .catch(() => []);
  return measure(typeof injection?.result === 'string' ? injection.result : text);
}

export function withBody(draft: Omit<Draft, 'body'>, measures: Measures | undefined): Draft {
  const isTelling = !draft.title || draft.prefilled || (measures?.bytes ?? 0) >= MIN_TELLING_BYTES;
  return { ...draft, body: (isTelling && measures?.fingerprint) || '' };
}
