// What the series' browser tests share: a series whose day is half over, and a clock that they can move on.
import { expect } from 'vitest';
import type { Progress } from '@/features/series/model/model';
import { until } from '../harness';
import { Ithelp, Juejin } from '../simulators';

const MINUTE = 60_000;
export const DAY = 86_400_000;

/** A zone in which it is about noon, so that no test meets midnight. */
const HOURS_AHEAD = 12 - new Date().getUTCHours();
export const ZONE = `Etc/GMT${HOURS_AHEAD > 0 ? '-' : '+'}${Math.abs(HOURS_AHEAD)}`;
const local = (offsetMs: number) => new Date(Date.now() + HOURS_AHEAD * 60 * MINUTE + offsetMs).toISOString();
export const dateIn = (days: number) => local(days * DAY).slice(0, 10);

/** A schedule whose run is this many minutes away, with its other times as far from it as the defaults. */
export const timesWithRunIn = (minutes: number) => {
  const time = (after: number) => local((minutes + after) * MINUTE).slice(11, 16);
  return { checkAt: time(-60), runAt: time(0), secondAt: time(15) };
};

/** Today is its day 2. */
export const seriesOn = (platform: string, account: string, changes = {}) => ({
  id: 's',
  name: 'Thirty days',
  platform,
  account,
  start: dateIn(-1),
  length: 30,
  zone: ZONE,
  deadline: '23:59',
  outline: ['Day 1: Setup', 'Day 2: Closures', 'Day 3: Promises'],
  marker: '',
  pageId: '',
  wholeAccount: false,
  rules: { bytes: 0, cjk: 0, outline: true, repeat: true },
  ...timesWithRunIn(-1),
  scheduled: true,
  ...changes,
});

export class SeriesIthelp extends Ithelp {
  readonly user = '20100001';

  addDraft(title: string, body: string) {
    return this.store.add({ state: 'draft', account: 'alice', title, body });
  }

  /** Like CodeMirror, the editor draws only the start of a long text, and its object has all of it. */
  async handle(request) {
    const reply = await super.handle(request);
    if (request.url.pathname !== '/_sim/ithelp.js') return reply;
    const editor = `
      let whole = part('body').textContent;
      const draw = () => { part('body').textContent = whole.slice(0, 80); };
      if (whole.length > 80) {
        part('body').CodeMirror = { getValue: () => whole, setValue(text) { whole = text; draw(); } };
        draw();
      }
      form.addEventListener('submit', () => { if (part('body').CodeMirror) form.elements.description.value = whole; });`;
    return { ...reply, body: `${reply.body}${editor}` };
  }
}

export class SeriesJuejin extends Juejin {
  addDraft(title: string, body: string) {
    return this.store.add({ state: 'draft', account: 'alice', title, body });
  }

  /** Its drafts were saved with a tag. */
  async handle(request) {
    const reply = await super.handle(request);
    const body = reply.body?.toString().replace('<div sim="tags"', '<div sim="tags" chosen');
    return request.url.pathname.startsWith('/editor/') ? { ...reply, body } : reply;
  }
}

export function useSeriesStage(stage) {
  const progress = async () => (await stage.rows('seriesProgress'))[0];
  return {
    progress,

    async signIn(site) {
      const page = await stage.session.newPage();
      await site.signIn(page);
      await page.close();
    },

    /** Waits for a try to end, and gives how. */
    async outcome(name: string, tries = 1) {
      let state: Progress | undefined;
      const isOver = async () => {
        state = await progress();
        const current = state?.days[dateIn(0)]?.rounds[name];
        return current?.tries >= tries && current.outcome.kind !== 'interrupted' && !state.tab && current.outcome;
      };
      return until(isOver, () => `try ${tries} of the ${name}: ${JSON.stringify(state)}`, 40_000);
    },

    /** Ends the pauses between tries. The simulation is what checks their length. */
    async skipPauses(change = (_rounds) => {}) {
      const state = await progress();
      const { rounds } = state.days[dateIn(0)];
      for (const each of Object.values(rounds)) each.nextAt = 0;
      change(rounds);
      await stage.put('seriesProgress', [state]);
    },

    alerts: async () =>
      (await stage.rows('alerts'))
        .sort((a, b) => a.raisedAt - b.raisedAt)
        .flatMap(({ message }) =>
          message.kind === 'alert' ? `${message.level} ${message.heading}\n${message.text}` : [],
        ),

    async expectNoEditorTab() {
      const urls = () => stage.session.evaluate(async () => (await chrome.tabs.query({})).map(({ url }) => url ?? ''));
      await expect.poll(async () => (await urls()).filter((url) => url.startsWith('http'))).toEqual([]);
    },
  };
}
