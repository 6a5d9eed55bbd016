import { problemOf } from '../../../history/reader';
import { readBack } from '../../../publish/background/read-back';
import { db } from '../../../runtime/database';
import { queuePing, raiseAlert } from '../../../runtime/outbox';
import type { Environment } from '../model/environment';
import type { Outcome, Series } from '../model/model';
import { OpenDraft } from './editor';
import { changeProgress, readFacts, seriesById } from './facts';
import { closeTab } from './own-tab';
import { pressesNoted } from './presses';
import { lookAt, readDrafts } from './reading';
import { alertWords } from './words';

/** The author can close the tab at any moment. */
function lostEditor(error: unknown): Outcome {
  console.error(error);
  return { kind: 'no-editor' };
}

export function environmentFor(series: Series, session: number): Environment {
  let opened: OpenDraft | undefined;
  const inEditor = (work: (draft: OpenDraft) => Promise<Outcome>): Promise<Outcome> =>
    opened ? work(opened).catch(lostEditor) : Promise.resolve({ kind: 'no-editor' });
  return {
    clock: () => ({ now: Date.now(), session }),

    async facts() {
      await pressesNoted();
      return readFacts(await seriesById(series.id));
    },

    update: (change, raising) =>
      db.transaction('rw', db.series, db.seriesProgress, db.alerts, async () => {
        await changeProgress(series.id, change);
        if (!raising) return;
        const { alert, facts, day } = raising;
        const key = `series ${series.id} ${day.date} ${alert.name}`;
        // The day's log keeps an alert from repeating. The time lets it be told again after a wrong clock told it early.
        await raiseAlert({ key: `${key} ${Date.now()}`, level: alert.level, ...alertWords(alert, facts, day) });
        if (alert.name === 'filled' && series.heartbeat) await queuePing(`${key} heartbeat`, series.heartbeat);
      }),

    look: (vanished) => lookAt(series, vanished),
    drafts: () => readDrafts(series).catch((error: unknown) => ({ problem: problemOf(error) })),

    async open(draft) {
      opened = await OpenDraft.open(series, draft).catch((error: unknown) => void console.error(error));
      return inEditor((editor) => editor.settledVerdict());
    },
    fillDate: (date) => inEditor((editor) => editor.fillDate(date)),
    press: (notAfter) => inEditor((editor) => editor.press(notAfter)),
    close: () => closeTab(series),
    askRetryGate: (attempt) => readBack(attempt, 'retry'),
  };
}
