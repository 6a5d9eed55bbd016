// The browser around the planner. Attempts go through the product's own machine and gates; only tabs, reads and
// storage are played here.

import { blockingPost, claimPost, toPost } from '@/core/identity';
import { isOpen } from '@/core/states';
import { dayAt as productDayAt } from '@/features/series/model/calendar';
import { noteEdit } from '@/features/series/model/edited';
import type { Environment } from '@/features/series/model/environment';
import { newProgress } from '@/features/series/model/model';
import { ruleFailures } from '@/features/series/model/rules';
import { advance, begin } from '@/publish/model/attempt';
import { isPostOf, lockingAttempt } from '@/publish/model/gates';
import { at, HOUR, MINUTE, OWNER } from './sample';
import { dayAt, LENGTH, type TrueDraft, type World } from './world';

/** By day, when its last hour begins. */
const RISK_AT = Array.from({ length: LENGTH + 1 }, (_, day) => at(day, '23:00'));

class Died extends Error {}

export class Laptop implements Environment {
  readonly alerts: { day: number; level: string; name: string; at: number }[] = [];
  readonly clicks: { at: number; draft: TrueDraft; sent: boolean; fate?: string }[] = [];
  readonly seen = { silent: 0, lostReply: 0, sleep: 0, restart: 0, worker: 0, clock: 0, retry: 0 };
  /** By day, how long the browser ran within the last hour or after it, with no error raised. */
  readonly silentMs: number[] = Array(LENGTH + 1).fill(0);
  readonly #state;
  readonly #warned: boolean[] = [];
  /** The furthest ahead that the planner has seen the clock since the platform last gave its time. */
  #knownOffset = 0;
  #open?: TrueDraft;

  constructor(readonly world: World) {
    const { series, entries } = world;
    this.#state = { series, entries, progress: newProgress('s', world.now), posts: [], presses: [], quarantined: [] };
    world.onEdit = () => noteEdit(series, this.#state.progress, this.clock().now);
  }

  clock() {
    return { now: this.world.now + this.world.offset, session: this.world.session };
  }

  async facts() {
    return this.#state;
  }

  async update(change, raising) {
    change(this.#state.progress);
    if (!raising) return;
    const { level, name } = raising.alert;
    this.alerts.push({ day: raising.day.number, level, name, at: this.world.now });
    if (level === 'error') this.#warned[raising.day.number] = true;
  }

  async look(vanished) {
    this.#work(1_500);
    const { world } = this;
    if (world.is('offline')) return { problem: 'network' as const };
    this.#knownOffset = world.offset;
    const skew = -world.offset;
    if (world.is('listDown')) return { skew, problem: 'server' as const };
    this.#readPosts(vanished);
    return { skew };
  }

  async drafts() {
    this.#work(2_000);
    const { world } = this;
    if (world.is('offline') || world.is('draftsHidden')) return { problem: 'network' as const };
    return world.savedDrafts().map(({ id, title, fixedAt }) => ({ id, title, fixedAt }));
  }

  async open({ id }) {
    this.#work(6_000);
    const draft = this.world.savedDrafts().find((each) => each.id === id);
    this.#open = draft && !this.world.is('offline') ? { ...draft } : undefined;
    return this.#verdict();
  }

  async wordings() {
    const open = this.#asDraft(this.#open);
    return { open, elsewhere: this.world.drafts.get(open.draftId).isUnsaved ? [{ ...open, body: 'newer' }] : [] };
  }

  async awaitsCaptcha() {
    return this.world.is('captchaTab');
  }

  async fillDate(date) {
    this.#work(2_000);
    this.#open.date = date;
    return this.#verdict();
  }

  async press(notAfter) {
    this.#work(1_000);
    if (this.clock().now >= notAfter) return { kind: 'cancelled' as const };
    if (this.#verdict().kind !== 'ready') return { kind: 'no-editor' as const };
    const { world } = this;
    const draft = this.#open;
    const sent = !world.is('deadButton') && !world.isFaulty(0.6);
    const fate = sent ? world.fateOfRequest() : undefined;
    this.clicks.push({ at: world.now, draft, sent, fate });
    const press = this.#recordPress(draft);
    if (!sent) {
      this.seen.silent++;
      this.#work(1_500);
      this.#dispatch(press, { type: 'silent' });
      return { kind: 'silent' as const };
    }
    const isStored = fate !== 'lost' && fate !== 'refused' && !world.is('offline');
    const timing = { delay: fate === 'slow' ? 4 * MINUTE : 0, lag: fate === 'unlisted' ? HOUR : 0 };
    if (isStored) world.store(draft, timing);
    this.#dispatch(press, { type: 'request', id: press.attemptId, url: '' });
    this.#work(3_000);
    const status = fate === 'good' ? 302 : fate === 'refused' ? 422 : world.pick([0, 504]);
    if (status === 0 || status === 504) this.seen.lostReply++;
    this.#dispatch(press, { type: 'reply', status });
    return { kind: 'sent' as const };
  }

  async close() {
    this.#open = undefined;
  }

  async askRetryGate({ id }) {
    this.#work(1_500);
    const press = this.#state.presses.find(({ attemptId }) => attemptId === id);
    this.#readBack(press, 'retry');
    if (press.attempt.state === 'released') this.seen.retry++;
  }

  /** The background's loop: whatever is due is done, and then it waits for its one alarm. */
  async live({ nextAction, perform }) {
    const end = at(LENGTH + 3, '12:00');
    for (let turns = 0; this.world.now < end; turns++) {
      if (turns > 20_000) throw new Error('The planner never comes to rest.');
      const clock = this.clock();
      this.#knownOffset = Math.max(this.#knownOffset, this.world.offset);
      const watched = this.#state.presses.filter(({ attempt }) => attempt.nextReadAt !== undefined);
      const read = watched.find(({ attempt }) => attempt.nextReadAt <= clock.now);
      const action = read ? undefined : nextAction(this.#state, clock);
      try {
        if (read) this.#readBack(read, 'read');
        else if (action?.dueAt <= clock.now) await perform(action, this);
        else this.#idle(Math.min(action?.dueAt ?? Infinity, ...watched.map(({ attempt }) => attempt.nextReadAt)), end);
      } catch (error) {
        if (!(error instanceof Died)) throw error;
      }
    }
  }

  /** An alarm goes by the laptop's clock. Neither waking nor a change of the clock starts the worker by itself. */
  #idle(alarmAt: number, end: number) {
    const { world } = this;
    const { progress } = this.#state;
    const { editedAt } = progress;
    // A change in the dashboard wakes it.
    while (this.clock().now < alarmAt && world.now < end && progress.editedAt === editedAt) {
      this.#runUntil(Math.min(alarmAt - world.offset, end, world.nextActAt));
    }
  }

  #work(ms: number) {
    for (let left = ms; left > 0; ) left -= this.#runUntil(this.world.now + left);
  }

  /** Runs to a time or to the next mishap, and gives how long the browser ran. */
  #runUntil(time: number) {
    const { world } = this;
    const from = world.now;
    const mishap = world.mishaps[0]?.at <= time ? world.mishaps.shift() : undefined;
    const to = Math.max(from, mishap?.at ?? time);
    // A clock that was set back delays the alarm, and nothing can tell the extension before it next asks the platform.
    if (world.offset >= this.#knownOffset) {
      for (let day = Math.min(LENGTH, dayAt(to)); day > 0; day--) {
        if (!this.#warned[day]) this.silentMs[day] += Math.max(0, to - Math.max(from, RISK_AT[day]));
      }
    }
    if (world.offset < this.#knownOffset) world.outages.push([from, to]);
    if (mishap && mishap.kind !== 'clock') world.outages.push([to, to + mishap.ms]);
    world.runTo(mishap && mishap.kind !== 'clock' ? to + mishap.ms : to);
    if (mishap) this.#suffer(mishap);
    return to - from;
  }

  #suffer({ kind, ms }) {
    this.seen[kind]++;
    if (kind === 'clock') this.world.offset = ms;
    if (kind !== 'restart' && kind !== 'worker') return;
    if (kind === 'restart') this.world.session++;
    const event = kind === 'restart' ? { type: 'interrupted' } : { type: 'reply', status: 0 };
    for (const press of this.#state.presses) this.#dispatch(press, event);
    throw new Died();
  }

  #asDraft({ id, title, version = 1 }: TrueDraft) {
    return { ...OWNER, editorId: `${this.world.now}`, openedAt: 0, title, body: `${id} v${version}`, draftId: id };
  }

  #verdict() {
    if (!this.#open) return { kind: 'no-editor' as const };
    const { series, progress, presses, posts } = this.#state;
    const draft = this.#asDraft(this.#open);
    const open = presses.map(({ attempt }) => attempt).filter(({ state }) => isOpen(state));
    const alike = posts.filter(({ title, draftId }) => title === draft.title || draftId === draft.draftId);
    if (lockingAttempt(draft, open) || blockingPost(draft, alike)) return { kind: 'blocked' as const };
    const day = productDayAt(series, this.clock().now + progress.skew);
    const measures = { fingerprint: draft.body, bytes: this.#open.isShort ? 200 : 5_000, cjk: 0, secrets: [] };
    const candidate = { title: draft.title, measures, isReserve: this.#open.kind === 'reserve', bySchedule: true };
    const failures = day ? ruleFailures(series, day, candidate) : [];
    return failures.length > 0 ? { kind: 'preflight' as const, failures } : { kind: 'ready' as const };
  }

  #recordPress(draft: TrueDraft) {
    const { series, progress, presses, entries } = this.#state;
    const { now } = this.clock();
    const earlier = presses.filter(({ attempt }) => attempt.draftId === draft.id);
    for (const press of earlier) this.#dispatch(press, { type: 'superseded' });
    const isRetry = earlier.some(({ attempt }) => attempt.releasedBy === 'retry-gate');
    const id = `attempt ${presses.length}`;
    const { attempt } = begin({ ...this.#asDraft(draft), id, editorUrl: '', pressedAt: now, isRetry });
    const date = productDayAt(series, now + progress.skew)?.date;
    const press = { attemptId: id, seriesId: 's', date, bySchedule: true, fingerprint: draft.id, attempt };
    presses.push(press);
    const entry = entries.find((each) => each.id === draft.id && each.role === 'reserve');
    if (entry) entry.usedOn = date;
    return press;
  }

  #dispatch(press, event) {
    const { attempt, effects } = advance(press.attempt, event, this.clock().now);
    press.attempt = attempt;
    for (const effect of effects)
      if (effect.type === 'claim') Object.assign(effect.post, claimPost(effect.post, attempt));
  }

  /** Reads the list, and the own pages of some drafts. */
  #readPosts(draftIds: string[]) {
    const { world } = this;
    const { posts, presses } = this.#state;
    const known = new Set(posts.map(({ id }) => id));
    for (const { id, draft, at: publishedAt, listedAt } of world.posts) {
      const isShown = listedAt <= world.now || (publishedAt <= world.now && draftIds.includes(id));
      if (!isShown || known.has(id)) continue;
      const row = { id, draftId: draft.id, title: draft.title, url: '', state: 'live' as const, publishedAt };
      const { now } = this.clock();
      const post = toPost(row, { ...OWNER, source: 'platform', now });
      posts.push(post);
      const press = presses.findLast(({ attempt }) => attempt.request && isPostOf(attempt, post));
      if (press) this.#dispatch(press, { type: 'read', finding: { kind: 'found', post }, startedAt: now });
    }
  }

  #readBack(press, type: 'read' | 'retry') {
    const { world } = this;
    const isReadable = !world.is('offline') && !world.is('listDown');
    if (isReadable) this.#readPosts([press.attempt.draftId]);
    if (press.attempt.post) return;
    const finding = isReadable ? { kind: 'absent' } : { kind: 'unreadable', problem: 'network' };
    this.#dispatch(press, { type, finding, startedAt: this.clock().now });
  }
}
