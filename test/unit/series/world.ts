// A month of one author, one platform and one unreliable laptop. It knows the truth, and nothing of the planner.
import { at, DAY, HOUR, MINUTE, sampleSeries } from './sample';

export const LENGTH = 30;
const START = at(1, '00:00');
export const dayAt = (time: number) => Math.floor((time - START) / DAY) + 1;

/** mulberry32 */
function seeded(seed: number) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export interface TrueDraft {
  id: string;
  title: string;
  kind: 'article' | 'reserve' | 'outside';
  day?: number;
  /** Too short for the series' rule. */
  isShort?: boolean;
  /** The author did not mean this one to go out. */
  isStray?: boolean;
  savedAt: number;
  /** A date of its own, which the post would keep. */
  fixedAt?: number;
  /** How often the author has reworded it. */
  version?: number;
  /** The author's own tab has a newer text. */
  isUnsaved?: boolean;
  date?: string;
}

interface TruePost {
  id: string;
  draft: TrueDraft;
  at: number;
  sentAt: number;
  listedAt: number;
  bySchedule: boolean;
}

export class World {
  readonly random: () => number;
  readonly series = sampleSeries({ rules: { bytes: 1_000, cjk: 0, outline: true, repeat: true } });
  readonly entries = [];
  readonly drafts = new Map<string, TrueDraft>();
  readonly posts: TruePost[] = [];
  /** The true time. */
  now = at(0, '12:00');
  /** The laptop's clock minus the true time. */
  offset = 0;
  session = 1;
  /** What happens to the laptop, in order. */
  readonly mishaps: { at: number; kind: 'sleep' | 'restart' | 'worker' | 'clock'; ms: number }[] = [];
  readonly faultRate: number;
  /** When the laptop could do nothing. */
  readonly outages: [from: number, to: number][] = [];
  /** By day, when the author last put right what was wrong with its draft. */
  readonly mendedAt: number[] = [];
  /** Called when the author changes something in the dashboard. */
  onEdit = () => {};
  readonly #acts: { at: number; act(): void }[] = [];
  readonly #spells = { offline: [], draftsHidden: [], listDown: [], deadButton: [], captchaTab: [] };

  /** With no days planned, it is an empty world without faults. */
  constructor(seed: number, days = LENGTH) {
    this.random = seeded(seed);
    this.faultRate = days && this.pick([0, 0.1, 0.3, 0.5]);
    for (let count = days && this.pick([0, 2, 5]); count > 0; count--) {
      const reserve = { id: `r${count}`, title: `Evergreen ${count}` };
      this.#save({ ...reserve, kind: 'reserve', isShort: this.random() < 0.15 });
      this.entries.push({ ...reserve, platform: 'ithelp', seriesId: 's', role: 'reserve', order: -count });
    }
    this.#save({ id: 'idea', title: 'An idea for later', kind: 'outside' });
    for (let day = 1; day <= days; day++) {
      this.#planAuthor(day);
      this.#planTrouble(day);
    }
    this.#acts.sort((a, b) => a.at - b.at);
    this.mishaps.sort((a, b) => a.at - b.at);
  }

  pick<Item>(items: Item[]): Item {
    return items[Math.floor(this.random() * items.length)];
  }

  isFaulty(share = 1) {
    return this.random() < this.faultRate * share;
  }

  fateOfRequest() {
    return this.isFaulty() ? this.pick(['lost', 'lost', 'stored', 'slow', 'unlisted', 'refused']) : 'good';
  }

  is(obstacle: 'offline' | 'draftsHidden' | 'listDown' | 'deadButton' | 'captchaTab') {
    return this.#spells[obstacle].some(([from, to]) => from <= this.now && this.now < to);
  }

  /** Whether anything is in the schedule's way at some moment between two times. */
  isTroubled(from: number, to: number) {
    return this.outages.concat(...Object.values(this.#spells)).some(([start, end]) => start < to && from < end);
  }

  get nextActAt() {
    return this.#acts[0]?.at ?? Infinity;
  }

  /** Plans an act of the author's. */
  later(time: number, act: () => void) {
    this.#acts.push({ at: time, act });
    this.#acts.sort((a, b) => a.at - b.at);
  }

  /** Lets the author act up to a time. */
  runTo(time: number) {
    while (this.#acts[0]?.at <= time) {
      const { at: when, act } = this.#acts.shift();
      this.now = when;
      act();
    }
    this.now = time;
  }

  /** The worst case: a second publish of one draft makes a second post. */
  store(draft: TrueDraft, { delay = 0, lag = 0, bySchedule = true }) {
    const id = this.posts.some((post) => post.draft.id === draft.id) ? `${draft.id}-copy` : draft.id;
    const time = this.now + delay;
    this.posts.push({ id, draft: { ...draft }, at: time, sentAt: this.now, listedAt: time + lag, bySchedule });
  }

  savedDrafts() {
    const published = new Set(this.posts.filter((post) => post.at <= this.now).map(({ id }) => id));
    return [...this.drafts.values()].filter(({ id }) => !published.has(id));
  }

  #save(draft: Omit<TrueDraft, 'savedAt'>) {
    this.drafts.set(draft.id, { ...draft, savedAt: this.now });
  }

  #between(day: number, from: string, to: string) {
    return Math.round(at(day, from) + this.random() * (at(day, to) - at(day, from)));
  }

  #planAuthor(day: number) {
    const later = (when: number, act: () => void) => this.#acts.push({ at: when, act });
    const article = { id: `a${day}`, title: this.series.outline[day - 1], kind: 'article' as const, day };
    const savedAt = this.pick([at(day - 1, '15:00'), at(day, '09:00'), this.#between(day, '18:55', '20:30')]);
    const fate = this.isFaulty()
      ? this.pick(['none', 'none', 'short', 'mended', 'misnamed', 'twice', 'dated', 'unsaved', 'late'])
      : 'good';
    if (fate === 'twice') later(savedAt, () => this.#save({ ...article, id: `b${day}`, isStray: true }));
    if (fate === 'misnamed')
      later(savedAt, () => this.#save({ ...article, title: `Day ${day}: other`, isStray: true }));
    else if (fate !== 'none' && fate !== 'late') {
      const fixedAt = fate === 'dated' ? at(day + this.pick([-3, 2]), '10:00') : undefined;
      const flaws = { isShort: fate === 'short' || fate === 'mended', isUnsaved: fate === 'unsaved', fixedAt };
      later(savedAt, () => this.#save({ ...article, ...flaws }));
    }
    // Mostly after the second chance.
    const mendedAt = this.#between(day, '20:31', '23:55');
    if (['good', 'mended', 'dated', 'unsaved', 'late', 'twice'].includes(fate)) {
      this.mendedAt[day] = fate === 'good' ? savedAt : mendedAt;
    }
    if (['mended', 'dated', 'unsaved', 'late'].includes(fate)) later(mendedAt, () => this.#save(article));
    if (fate === 'twice') {
      later(mendedAt, () => {
        this.entries.push({ ...article, platform: 'ithelp', seriesId: 's', role: 'queued', order: day });
        this.onEdit();
      });
    }
    if (fate === 'good' && this.isFaulty())
      later(mendedAt, () => Object.assign(this.drafts.get(article.id), { version: 2 }));
    if (fate === 'good' && this.random() < 0.3) {
      const entry = { ...article, platform: 'ithelp', seriesId: 's', role: 'queued', order: day };
      later(savedAt, () => this.entries.push(entry));
    }
    if (this.random() < 0.15) {
      // From a phone, and only if nothing has been sent for the day. It may be the saved draft or a new text.
      later(this.#between(day, '17:00', '23:50'), () => {
        if (this.posts.some(({ draft, sentAt }) => draft.kind !== 'outside' && dayAt(sentAt) === day)) return;
        const draft = this.pick([this.drafts.get(article.id), undefined]) ?? { ...article, id: `p${day}`, savedAt: 0 };
        const title = this.pick([article.title, `[Day ${day}] topic ${day}`]);
        this.store({ ...draft, title }, { bySchedule: false });
      });
    }
    if (this.random() < 0.2) {
      const outside = { id: `o${day}`, title: `Holiday notes ${day}`, kind: 'outside' as const, savedAt: 0 };
      later(this.#between(day, '08:00', '22:00'), () => this.store(outside, { bySchedule: false }));
    }
  }

  #planTrouble(day: number) {
    // Most trouble is aimed at the minutes in which the schedule works.
    const moment = () =>
      this.#between(
        day,
        ...this.pick<[string, string]>([
          ['19:59:50', '20:01'],
          ['20:14', '20:17'],
          ['08:00', '23:59'],
        ]),
      );
    const duration = () => this.pick([20_000, 10 * MINUTE, 2 * HOUR, 3.9 * HOUR, 12 * HOUR, 30 * HOUR]);
    for (const spells of Object.values(this.#spells)) {
      const from = moment() - 5_000;
      if (this.isFaulty(0.3)) spells.push([from, from + this.pick([30_000, 10 * MINUTE, 2 * HOUR, 5 * HOUR])]);
    }
    if (this.isFaulty()) this.mishaps.push({ at: moment(), kind: 'sleep', ms: duration() });
    if (this.isFaulty(0.6)) this.mishaps.push({ at: moment(), kind: 'restart', ms: duration() });
    if (this.isFaulty()) this.mishaps.push({ at: moment(), kind: 'worker', ms: 30_000 });
    if (this.isFaulty(0.3)) {
      const ms = this.pick([0, 0, 10 * MINUTE, -10 * MINUTE, 8 * HOUR, -8 * HOUR, DAY, -DAY]);
      this.mishaps.push({ at: moment(), kind: 'clock', ms });
    }
  }
}
