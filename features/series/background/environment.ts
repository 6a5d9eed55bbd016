import { problemOf } from '../../../history/reader';
import { readBack } from '../../../publish/background/read-back';
import { db } from '../../../runtime/database';
import { queuePing, raiseAlert } from '../../../runtime/outbox';
import type { Environment } from '../model/environment';
import type { Outcome, Series } from '../model/model';
import { refreshDrafts } from './drafts';
import { OpenDraft } from './editor';
import { changeProgress, readFacts, SeriesDeleted, seriesById } from './facts';
import { awaitsCaptcha, closeTab, removeTab } from './own-tab';
import { pressesNoted } from './presses';
import { lookAt } from './reading';
import { withReadingTab } from './reading-tab';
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

    look: (vanished) => withReadingTab(series, () => lookAt(series, vanished)),
    drafts: () =>
      refreshDrafts(series).catch((error: unknown) => {
        if (error instanceof SeriesDeleted) throw error;
        return { problem: problemOf(error) };
      }),

    async open(draft) {
      opened = await OpenDraft.open(series, draft).catch((error: unknown) => void console.error(error));
      return inEditor((editor) => editor.settledVerdict());
    },
    wordings: async () => opened?.wordings() ?? { elsewhere: [] },
    awaitsCaptcha: (since) => awaitsCaptcha(series, since),
    fillDate: (date, earlier) => inEditor((editor) => editor.fillDate(date, earlier)),
    press: (notAfter) => inEditor((editor) => editor.press(notAfter)),
    async close() {
      // The record of the tab goes with its series.
      if (opened && !(await db.series.get(series.id))) await removeTab(opened.tabId);
      else await closeTab(series);
    },
    askRetryGate: (attempt) => withReadingTab(series, () => readBack(attempt, 'retry')),
  };
}
