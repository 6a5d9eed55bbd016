import type { JSX } from 'preact';
import type { Attempt, KeptText as Kept } from '../../core/model';
import { copyText } from '../../runtime/clipboard';
import { db } from '../../runtime/database';
import { useLive } from '../use-live';
import { act } from './act';
import { KeptText } from './KeptText';
import { reachOf } from './reach';

/** Null where the attempt has no text to give back, and undefined until that is known. */
export function useKeptText({ id, editorId }: Attempt): Kept | null | undefined {
  return useLive(async () => (await db.texts.get(editorId)) ?? null, [id]);
}

/** The same offer as on the card, in the extension's own pages. */
export function StoredText({ attempt, text }: { attempt: Attempt; text: Kept }): JSX.Element {
  const putBack = reachOf(attempt).passive ? undefined : () => act(attempt.id, 'put-back');
  return <KeptText putBack={putBack} copy={async () => copyText(text)} />;
}
