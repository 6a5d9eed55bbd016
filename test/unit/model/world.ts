// A browser, three tabs and a site around the guard. Every message waits until a step delivers it.

import { isPublished } from '@/core/identity';
import type { Row } from '@/core/model';
import type { GuardEvent, LaterEffect } from '@/publish/model/events';
import { emptyState } from '@/publish/model/state';
import { Background, type Logic } from './background';
import { EDITOR, POST, PUBLISH, Tab } from './tab';

export const TITLES = ['Alpha', 'Beta'];
const STATUSES = { ok: 200, vanish: 200, refused: 422, gateway: 504, 'gateway-late': 504, lost: 0 };
export const ENDINGS = Object.keys(STATUSES);

export interface SiteKind {
  /** Its page reports the publish. On a described platform the browser does. */
  isAdded: boolean;
  /** It publishes by a form, whose reply replaces the page. */
  byForm: boolean;
  hasReview: boolean;
}

/** A click that went through, from the press until the server is done with it. */
interface Send {
  id: string;
  tab: Tab;
  title: string;
  stage: 'pressed' | 'late' | 'sent' | 'abandoned' | 'over';
  attemptId?: string;
  isStored?: boolean;
  isUnseen?: boolean;
  storeBy?: number;
  status?: number;
}

export class World {
  readonly background: Background;
  readonly tabs = new Map<number, Tab>();
  readonly posts: Row[] = [];
  /** A request that followed a press with a permit ran into a block. */
  hasBlockedRightful = false;
  isListBroken = false;
  /** Those of the guard's defences that were put to work. */
  readonly met = new Set<string>();
  readonly #sends: Send[] = [];
  /** The form that F5 would send again, by tab. */
  readonly #postedForms = new Map<number, Send>();
  /** By sender and receiver. Each keeps its order. */
  readonly #queues = new Map<string, { event?: GuardEvent; deliver(): void }[]>();
  #reads: { key: string; finish(): void }[] = [];
  #ids = 0;

  constructor(
    private readonly site: SiteKind,
    logic: Logic,
  ) {
    this.background = new Background(logic, (effect) => this.#doLater(effect));
    this.background.apply({ type: 'started', tabs: [], recent: [] });
  }

  copies(title: string) {
    return this.posts.filter((post) => post.title === title && isPublished(post));
  }

  #enqueue(queue: string, deliver: () => void, event?: GuardEvent) {
    this.#queues.set(queue, [...(this.#queues.get(queue) ?? []), { deliver, event }]);
  }

  #apply(...events: GuardEvent[]) {
    this.background.apply(...events, { type: 'refresh' });
  }

  #deliver(choice: number) {
    const waiting = [...this.#queues.values()].filter((queue) => queue.length > 0);
    waiting[choice % waiting.length]?.shift()?.deliver();
    return waiting.length > 0;
  }

  /** What happens in a second or more finds every message delivered. */
  flush() {
    while (this.#deliver(0));
  }

  #doLater(effect: LaterEffect) {
    if (effect.type === 'check-list') {
      const { editorId } = effect;
      this.#read(editorId, () => this.#apply({ type: 'list-checked', editorId }));
    }
    if (effect.type !== 'view' && effect.type !== 'recall') return;
    const { to: from } = effect;
    const tab = this.tabs.get(from.tabId);
    this.#enqueue(`to ${from.tabId}`, () => {
      const isThere = tab && this.tabs.get(from.tabId) === tab;
      if (effect.type === 'view') return isThere && tab.accept(effect.view);
      const { editorId, documentId, serial } = effect;
      this.met.add('recall');
      if (isThere) tab.giveBack(editorId, serial);
      const press = isThere && tab.unrecorded ? [{ ...tab.unrecorded, type: 'press', from, platform: 'model' }] : [];
      const end = isThere
        ? { type: 'recalled', editorId, draft: { ...tab.draft } }
        : { type: 'frame-gone', from, documentId };
      this.#enqueue(`from ${from.tabId}`, () => this.#apply(...press, end));
    });
  }

  /** The site answers from what it has now; the answer arrives when a step lets it. */
  #read(key: string, then: (finding, startedAt: number) => void) {
    if (this.#reads.some((read) => read.key === key)) return;
    const [rows, startedAt] = [this.isListBroken ? undefined : structuredClone(this.posts), this.background.now];
    this.#reads.push({ key, finish: () => then(this.background.takeList(rows, startedAt), startedAt) });
  }

  #readBack(attemptId: string, type: 'read' | 'retry') {
    const { background } = this;
    this.#read(attemptId, (finding, startedAt) => {
      const post = background.history.get(background.attempts.get(attemptId).post?.id);
      // An added site may have a moderator of whom its list says nothing.
      const absent = this.site.isAdded ? { kind: 'unreadable', problem: 'unlisted' } : finding;
      background.dispatch(attemptId, { type, finding: post ? { kind: 'found', post } : absent, startedAt });
      this.#apply();
    });
  }

  #load(tabId: number, url: string, title?: string) {
    const { site, background } = this;
    const say = (event: GuardEvent) => {
      const deliver = () => {
        if (event.type === 'press') tab.unrecorded = undefined;
        background.apply(event, { type: 'refresh', answerTo: tab.from });
      };
      this.#enqueue(`from ${tabId}`, deliver, event);
    };
    const onPass = () => {
      // A browser drops a form that has not left for a newer one.
      if (site.byForm) this.#end(tabId, ['pressed', 'late']);
      const { attemptId, draft } = tab;
      this.#sends.push({ id: `r${++this.#ids}`, tab, title: draft.title, stage: 'pressed', attemptId });
    };
    const platform = { id: 'model', isGeneric: site.isAdded, list: 'fetched' } as const;
    const tab = new Tab(tabId, `d${++this.#ids}`, url, { platform, now: () => background.now, say, onPass }, title);
    this.tabs.set(tabId, tab);
    tab.report();
  }

  #sendsAt(tabId: number, stages: Send['stage'][]) {
    return this.#sends.filter(({ tab, stage }) => tab.from.tabId === tabId && stages.includes(stage));
  }

  #end(tabId: number, stages: Send['stage'][]) {
    for (const send of this.#sendsAt(tabId, stages)) send.stage = 'over';
  }

  #fromBrowser({ id, tab }: Send, details) {
    const event = { id, ...tab.from, url: PUBLISH, navigates: this.site.byForm, ...details };
    this.#enqueue('browser', () => this.#apply(event), event);
  }

  /** Says whether the request reached the network. */
  #leave(send: Send, { byPage = true } = {}) {
    const { isAdded, byForm } = this.site;
    const { tab, id, title } = send;
    // No two requests of a tab leave within the slack between two clocks.
    this.background.now += 25;
    const { now } = this.background;
    send.stage = 'over';
    if (isAdded && byPage) {
      const role = tab.enter(id, title);
      if (!role) {
        this.met.add('write stopped');
        return false;
      }
      if (byForm && tab.view.blocked.length > 0) {
        tab.say({ type: 'lend-address', url: PUBLISH });
        this.flush();
      }
      if (role.role === 'publish')
        tab.say({ type: 'sent', attemptId: role.attemptId, id, url: PUBLISH, formAt: byForm ? now : undefined });
    }
    const readings = isAdded ? [] : [{ platform: 'model', publish: { title } }];
    if (!send.isUnseen) this.#fromBrowser(send, { type: 'request', leftAt: now, readings, values: [] });
    const isBlocked = this.background.blocks.some(({ tabId }) => tabId === tab.from.tabId);
    if (isBlocked) {
      this.met.add('request blocked');
      this.hasBlockedRightful ||= send.attemptId !== undefined;
      this.#fromBrowser(send, { type: 'request-ended', status: 0 });
    } else send.stage = 'sent';
    return !isBlocked;
  }

  #store(send: Send) {
    if (send.isStored) return;
    send.isStored = true;
    const state = this.site.hasReview ? 'in-review' : 'live';
    this.posts.push({ id: send.id, title: send.title, url: '', state, publishedAt: this.background.now });
  }

  /** The connection is gone. The server may yet store the post, but within the settling time. */
  #abandon(send: Send) {
    Object.assign(send, { stage: 'abandoned', storeBy: this.background.now + 50_000 });
  }

  #answer(send: Send, ending: string) {
    const { tab, id } = send;
    const { tabId } = tab.from;
    const { isAdded, byForm } = this.site;
    if (ending === 'refused' && send.isStored) return;
    if (ending === 'ok') this.#store(send);
    if (ending === 'gateway-late' || ending === 'lost') this.#abandon(send);
    else send.stage = 'over';
    send.status = byForm && STATUSES[ending] === 200 ? 302 : STATUSES[ending];
    const { status } = send;
    this.#fromBrowser(send, { type: 'request-ended', status });
    const answer = isAdded && !byForm && tab.ledger.answer(id, status, {});
    if (answer && this.tabs.get(tabId) === tab) tab.say({ type: 'answered', ...answer });
    if (!byForm || !this.tabs.has(tabId)) return;
    this.flush();
    this.#end(tabId, ['pressed', 'late']);
    if (status === 302) this.#postedForms.delete(tabId);
    else this.#postedForms.set(tabId, send);
    this.#load(tabId, status === 302 ? POST : PUBLISH);
  }

  #leavePage(tabId: number) {
    this.flush();
    this.tabs.delete(tabId);
    this.#postedForms.delete(tabId);
    this.#end(tabId, ['pressed', 'late']);
    for (const send of this.#sendsAt(tabId, ['sent'])) {
      this.#abandon(send);
      this.#fromBrowser(send, { type: 'request-ended', status: 0, wasCancelled: true });
    }
    this.flush();
  }

  /** F5 on a form's reply, or a script that tries again by itself. Neither raises a press. */
  #repeat(tabId: number) {
    const { byForm } = this.site;
    const tab = this.tabs.get(tabId);
    const isRetried = (each: Send) => each.tab === tab && [0, 504].includes(each.status);
    this.flush();
    const last = this.#sends.findLast((each) => each.tab === tab);
    const before = byForm ? this.#postedForms.get(tabId) : last && isRetried(last) && last;
    // The limits in docs/guard.md: a request that no worker saw, and an editor that has moved on to another post.
    if (!before || (!byForm && (before.isUnseen || tab.draft.title !== before.title))) return;
    if (this.#sendsAt(tabId, ['pressed', 'sent']).length > 0) return;
    // Also a limit: an unpatched page that retries by itself after its address was opened again.
    if (!byForm && !this.site.isAdded && this.background.attempts.get(tab.attemptId)?.state === 'released') return;
    const send: Send = { id: `r${++this.#ids}`, tab: before.tab, title: before.title, stage: 'pressed' };
    if (this.#leave(send, { byPage: !byForm })) {
      this.met.add('sent again');
      this.#sends.push(send);
    }
    this.flush();
  }

  #wait(seconds: number) {
    const { background } = this;
    for (this.flush(); this.#sends.some(({ stage }) => stage === 'pressed'); this.flush())
      this.#leave(this.#sends.find(({ stage }) => stage === 'pressed'));
    background.now += seconds * 1_000;
    for (const send of this.#sends)
      if (send.stage === 'abandoned' && send.storeBy < background.now) send.stage = 'over';
    this.#apply();
  }

  #killWorker() {
    this.#reads = [];
    // A page whose message got no answer sends it again, and says so.
    for (const { event } of [...this.#queues.values()].flat()) if (event?.type === 'press') event.unwatched = 'restart';
    this.#apply({ type: 'started', tabs: [], recent: [] });
  }

  #killBrowser() {
    const { background } = this;
    this.flush();
    this.#reads = [];
    for (const send of this.#sends) {
      if (send.stage === 'sent') this.#abandon(send);
      else if (send.stage !== 'abandoned') send.stage = 'over';
    }
    this.tabs.clear();
    this.#postedForms.clear();
    Object.assign(background, { state: emptyState(), blocks: [] });
    this.#apply({ type: 'started', tabs: [], recent: [] });
  }

  /** The attempt whose card the tab shows. */
  #shownIn(tab?: Tab) {
    return tab?.verdict?.kind === 'locked' ? tab.verdict.attempt : tab?.view.results.at(-1)?.attempt;
  }

  #act({ do: action, tab: tabId = 0, title, ending, seconds, choice }) {
    const tab = this.tabs.get(tabId);
    const sendAt = (...stages: Send['stage'][]) => this.#sendsAt(tabId, stages)[0];
    const [pressed, shown] = [sendAt('pressed'), this.#shownIn(tab)];
    switch (action) {
      case 'open':
      case 'reopen':
        if (tab?.draft && action === 'open') return;
        this.#leavePage(tabId);
        return this.#load(tabId, EDITOR, title);
      case 'type':
        if (!tab?.draft) return;
        tab.draft.title = title;
        return tab.report();
      case 'press':
        return tab?.press();
      case 'deliver':
        return this.#deliver(choice);
      case 'flush':
        return this.flush();
      case 'settle':
        return this.settle();
      case 'send':
        return pressed && this.#leave(pressed);
      case 'send-unseen':
        if (!pressed) return;
        this.#leave(Object.assign(pressed, { isUnseen: true }));
        return this.#killWorker();
      // The press sends nothing, or, on an added site, nothing for now.
      case 'stay-silent':
        if (!pressed) return;
        pressed.stage = this.site.isAdded && choice % 2 ? 'late' : 'over';
        return tab.say({ type: 'silent', attemptId: pressed.attemptId, writes: [] });
      // Two tabs that send within milliseconds of each other, one of them late, are a limit in docs/guard.md.
      case 'send-late':
        this.flush();
        if (sendAt('late')) this.#leave(Object.assign(sendAt('late'), { attemptId: undefined }));
        return this.flush();
      case 'store':
        return sendAt('sent', 'abandoned') && this.#store(sendAt('sent', 'abandoned'));
      case 'answer':
        return sendAt('sent') && this.#answer(sendAt('sent'), ending);
      case 'repeat':
        return this.#repeat(tabId);
      case 'retry':
        return shown && this.#readBack(shown.id, 'retry');
      // The person looks, and is right.
      case 'say-not-published': {
        const isPending = ({ stage, title: sent }: Send) => stage !== 'over' && sent === shown.title;
        if (shown?.state !== 'unconfirmed' || this.copies(shown.title).length > 0 || this.#sends.some(isPending))
          return;
        this.background.dispatch(shown.id, { type: 'decided', published: false });
        return this.#apply();
      }
      case 'close':
        this.#leavePage(tabId);
        return this.#apply({ type: 'tab-closed', tabId });
      case 'wait':
        return this.#wait(seconds);
      case 'read':
        return this.#reads.shift()?.finish();
      case 'approve':
      case 'reject':
        return Object.assign(this.posts.find(({ state }) => state === 'in-review') ?? {}, {
          state: action === 'approve' ? 'live' : 'rejected',
        });
      case 'toggle-list':
        this.isListBroken = !this.isListBroken;
        return;
      case 'kill-worker':
        return this.#killWorker();
      case 'kill-browser':
        return this.#killBrowser();
      default:
        throw new Error(`No such step: ${action}`);
    }
  }

  take(step) {
    this.#act(step);
    this.background.now++;
    for (const { id, nextReadAt } of this.background.attempts.values())
      if (nextReadAt <= this.background.now) this.#readBack(id, 'read');
  }

  /** Delivers every message and every read, and those that they lead to. */
  settle() {
    for (this.take({ do: 'flush' }); this.#reads.length > 0; this.take({ do: 'flush' })) this.take({ do: 'read' });
  }
}
