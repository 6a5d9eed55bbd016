// A browser, three tabs and a platform around the real background. Every message waits until a step delivers it.
import { vi } from 'vitest';
import { onPostsRead } from '@/history/lists/page';
import type { Platform } from '@/platforms/support/platform';
import { ReadError } from '@/platforms/support/replies';
import { settleAttempts } from '@/publish/background/attempts';
import { forgetTab, resume } from '@/publish/background/lifecycle';
import { handlePageMessage } from '@/publish/background/page-messages';
import { readBackJobs } from '@/publish/background/read-back';
import { onFailure, onReply, onRequest } from '@/publish/background/requests';
import { withRoom } from '@/publish/background/seats';
import { pushViews } from '@/publish/background/views';
import { announceChange, onChange } from '@/runtime/changes';
import { db } from '@/runtime/database';
import { addJobSource } from '@/runtime/jobs';
import { stubLocks } from '../locks';
import { outside } from './outside';

export const TITLES = ['Alpha', 'Beta'];
const EDITOR = 'https://model.example/new';
const PUBLISH = 'https://model.example/publish';

type Ending = 'ok' | 'vanish' | 'refused' | 'gateway' | 'gateway-late' | 'lost';

export type Step =
  | { do: 'open' | 'type'; tab: number; title: string }
  | { do: 'press' | 'tell' | 'send' | 'send-unseen' | 'store' | 'quiet' | 'retry' | 'close'; tab: number }
  | { do: 'answer'; tab: number; ending: Ending }
  | { do: 'wait'; seconds: number }
  | { do: 'read' | 'toggle-list' | 'kill-worker' | 'kill-browser' };

const settle = () => new Promise((resolve) => setImmediate(resolve));

function freshState() {
  return {
    now: 1_800_000_000_000,
    timers: new Map<number, { at: number; run: () => void }>(),
    tabs: new Map(),
    /** Clicks that went through, from the press until the server is done with them. */
    sends: [],
    posts: [],
    reads: [],
    isListBroken: false,
    ids: 0,
  };
}

export let world = freshState();

const platform: Platform = {
  id: 'model',
  name: 'Model',
  hosts: ['model.example'],
  page: { editors: ['/new'], title: [], body: [], publish: {} },
  classify: ({ fields }) => ({ title: String(fields.title), sharedAddress: true }),
  postsUrl: () => undefined,
  // The platform answers from what it has now; the answer arrives when a step lets it.
  readList() {
    const rows = world.isListBroken ? undefined : world.posts.toReversed();
    return new Promise((resolve, reject) => {
      const fail = () =>
        outside.broken === 'unknown is empty' ? resolve({ rows: [], more: false }) : reject(new ReadError('network'));
      world.reads.push({ fail, arrive: () => (rows ? resolve({ rows, more: false }) : fail()) });
    });
  },
};

function accept(tab, view) {
  if (view && view.serial >= tab.view.serial) tab.view = view;
}

export function install() {
  outside.platform = platform;
  outside.sendMessage = async (tabId, notice) => {
    const tab = world.tabs.get(tabId);
    if (!tab) throw new Error('No such tab');
    if (notice.type === 'view') accept(tab, notice.view);
    if (notice.type === 'withdraw') accept(tab, { serial: notice.serial });
    return { press: tab.unrecorded, draft: tab.draft };
  };
  // Not spies, which would keep every call of 100,000 runs.
  vi.stubGlobal('Date', Object.assign(class extends Date {}, { now: () => world.now }));
  vi.stubGlobal('setTimeout', (run, delay, ...args) => {
    world.timers.set(++world.ids, { at: world.now + Math.max(0, delay), run: () => run(...args) });
    return world.ids;
  });
  vi.stubGlobal('clearTimeout', (id) => world.timers.delete(id));
  stubLocks();
  onPostsRead(settleAttempts);
  addJobSource(readBackJobs);
  onChange(pushViews);
}

async function tell(tabId: number, message) {
  const tab = world.tabs.get(tabId);
  const { view } = await handlePageMessage(message, { tabId, frameId: 0, url: EDITOR });
  if (message.type === 'press') tab.unrecorded = undefined;
  accept(tab, view);
}

/** A page's messages keep their order, so the one about its press goes first. */
function say(tabId: number, message?) {
  const tab = world.tabs.get(tabId);
  if (tab.unrecorded && !tab.hasTold) void tell(tabId, { type: 'press', ...tab.unrecorded, resent: tab.mustResend });
  tab.hasTold = true;
  if (message) void tell(tabId, message);
}

const sync = (tabId: number) =>
  say(tabId, {
    type: 'sync',
    url: EDITOR,
    arming: 'armed',
    draft: world.tabs.get(tabId).draft,
    revision: 0,
    claim: true,
  });

const detailsOf = ({ id, tabId }) => ({ requestId: id, tabId, url: PUBLISH, method: 'POST', type: 'xmlhttprequest' });

function store(send) {
  if (send.isStored) return;
  send.isStored = true;
  world.posts.push({ id: send.id, title: send.title, url: '', state: 'live', publishedAt: world.now });
}

/** The connection is gone. The server may yet store the post, but within the settling time. */
function abandon(send) {
  if (send.stage !== 'sent') return Object.assign(send, { stage: 'over' });
  return Object.assign(send, { stage: 'abandoned', storeBy: world.now + 50_000 });
}

function answer(send, ending: Ending) {
  const status = { ok: 200, vanish: 200, refused: 422, gateway: 504, 'gateway-late': 504, lost: 0 }[ending];
  if (ending === 'refused' && send.isStored) return;
  if (ending === 'ok') store(send);
  if (ending === 'gateway-late' || ending === 'lost') abandon(send);
  else send.stage = 'over';
  if (status) onReply({ ...detailsOf(send), statusCode: status });
  else onFailure({ ...detailsOf(send), error: 'net::ERR_CONNECTION_RESET' });
}

function close(tabId: number) {
  say(tabId);
  world.tabs.delete(tabId);
  for (const send of world.sends.filter((each) => each.tabId === tabId && ['pressed', 'sent'].includes(each.stage))) {
    if (send.stage === 'sent') answer(send, 'lost');
    else send.stage = 'over';
  }
  void forgetTab(tabId);
}

async function wait(seconds: number) {
  // A request leaves within moments of its press; later ones are the browser tests' business.
  for (const send of world.sends) if (send.stage === 'pressed') await take({ do: 'send', tab: send.tabId });
  world.now += seconds * 1_000;
  for (const send of world.sends) if (send.stage === 'abandoned' && send.storeBy < world.now) send.stage = 'over';
  announceChange();
}

export async function take(step: Step) {
  const tabId = 'tab' in step ? step.tab : 0;
  const tab = world.tabs.get(tabId);
  const sendAt = (...stages) => world.sends.find((send) => send.tabId === tabId && stages.includes(send.stage));
  switch (step.do) {
    case 'open':
      if (tab) break;
      world.tabs.set(tabId, {
        view: { serial: 0 },
        draft: { editorId: `e${++world.ids}`, openedAt: world.now, title: step.title },
      });
      say(tabId, { type: 'hello', url: EDITOR, newDocument: false });
      sync(tabId);
      break;
    case 'type':
      if (!tab) break;
      tab.draft = { ...tab.draft, title: step.title };
      sync(tabId);
      break;
    case 'press': {
      if (!tab) break;
      const permit = !tab.unrecorded && tab.view.draft?.title === tab.draft.title && tab.view.verdict?.permit;
      if (!permit || permit === tab.used) {
        sync(tabId);
        break;
      }
      Object.assign(tab, {
        used: permit,
        hasTold: false,
        mustResend: false,
        unrecorded: { permit, draft: tab.draft, url: EDITOR, at: world.now },
      });
      world.sends.push({ id: `r${++world.ids}`, tabId, title: tab.draft.title, stage: 'pressed' });
      break;
    }
    case 'tell':
      if (tab) say(tabId);
      break;
    case 'send': {
      const send = sendAt('pressed');
      if (!send) break;
      send.stage = 'sent';
      onRequest({ ...detailsOf(send), requestBody: { formData: { title: [send.title] } } });
      break;
    }
    // The worker dies with the request's event in its hands, and with the message about the press if that is still under way.
    case 'send-unseen': {
      const send = sendAt('pressed');
      if (!send) break;
      send.stage = 'sent';
      tab.mustResend = !tab.hasTold;
      await take({ do: 'kill-worker' });
      say(tabId);
      break;
    }
    case 'quiet': {
      const send = sendAt('pressed');
      if (!send) break;
      send.stage = 'over';
      say(tabId, { type: 'quiet', attemptId: tab.used });
      break;
    }
    case 'store':
      if (sendAt('sent', 'abandoned')) store(sendAt('sent', 'abandoned'));
      break;
    case 'answer':
      if (sendAt('sent')) answer(sendAt('sent'), step.ending);
      break;
    case 'retry':
      if (tab?.view.verdict?.attempt)
        say(tabId, { type: 'act', attemptId: tab.view.verdict.attempt.id, action: 'retry' });
      break;
    case 'close':
      if (tab) close(tabId);
      break;
    case 'wait':
      await wait(step.seconds);
      break;
    case 'read':
      world.reads.shift()?.arrive();
      break;
    case 'toggle-list':
      world.isListBroken = !world.isListBroken;
      break;
    case 'kill-worker':
      for (const read of world.reads.splice(0)) read.fail();
      await resume();
      announceChange();
      break;
    case 'kill-browser':
      world.tabs.clear();
      for (const send of world.sends) if (send.stage !== 'abandoned') abandon(send);
      for (const read of world.reads.splice(0)) read.fail();
      await withRoom((room) => Object.assign(room, { seats: [], tabs: {}, startedAt: 0 }));
      await resume();
      announceChange();
  }
  world.now++;
  await runTimers();
}

async function runTimers() {
  for (await settle(); ; await settle()) {
    const [id, timer] = [...world.timers].find(([, { at }]) => at <= world.now) ?? [];
    if (!timer) return;
    world.timers.delete(id);
    timer.run();
  }
}

/** Delivers every read, and those that they lead to. */
export async function finishReads() {
  while (world.reads.length > 0) await take({ do: 'read' });
}

export async function reset() {
  world.tabs.clear();
  for (let round = 0; round === 0 || world.reads.length > 0 || world.timers.size > 0; round++) {
    for (const table of db.tables) table.rows.clear();
    for (const read of world.reads.splice(0)) read.fail();
    world.now += 60_000;
    await runTimers();
  }
  for (const table of db.tables) table.rows.clear();
  world = { ...freshState(), ids: world.ids };
  await withRoom((room) => Object.assign(room, { seats: [], tabs: {}, startedAt: 1 }));
}
