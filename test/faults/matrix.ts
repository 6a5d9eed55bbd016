// The ways that people repeat, and the things that go wrong.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Faults } from '../simulators';
import type { Scene } from './scene';

/** A person who waits a moment for the page to react. */
const PAUSE_MS = 1_100;

export const REPEATS: Record<string, (scene: Scene) => Promise<unknown>> = {
  'double click': (scene) => scene.clickSpot(120),
  'triple click': async (scene) => {
    await scene.clickSpot(600);
    await scene.clickSpot(600);
  },
  'held Enter': async (scene) => {
    await scene.onControl('focus');
    for (let repeat = 0; repeat < 10; repeat++) await scene.page.keyboard.down('Enter').then(() => sleep(30));
    await scene.page.keyboard.up('Enter');
  },
  'script click': (scene) => sleep(PAUSE_MS).then(() => scene.onControl('click')),
  F5: (scene) => scene.navigate('reload'),
  Back: (scene) => scene.navigate('back'),
  'second tab': (scene) => scene.pressInSecondTab(),
  'new draft, same title': (scene) => scene.writeAgain(),
  'title edited while waiting': (scene) => sleep(PAUSE_MS).then(() => scene.onControl('retitle')),
  'browser restart': (scene) => scene.restart().then(() => scene.writeAgain()),
};

export interface Fault {
  site: Faults;
  before?(scene: Scene): Promise<unknown>;
  /** Runs once the first request has arrived, ahead of the repeat. */
  after?(scene: Scene): Promise<unknown>;
  /** Every connection is cut at the press, and the network is back for the repeat. */
  offline?: boolean;
}

const silent = { silent: true };
const slow = { silent: true, hold: 'before-store' } as const;

export const FAULTS: Record<string, Fault> = {
  'silent page': { site: silent },
  'slow reply': { site: slow },
  '502 before the post was stored': { site: { publish: '502-before-store' } },
  '502 after the post was stored': { site: { publish: '502-after-store' } },
  '504 before the post was stored': { site: { publish: '504-before-store' } },
  '504 after the post was stored': { site: { publish: '504-after-store' } },
  'dropped connection': { site: { publish: 'drop-after-store' } },
  'sign-in wall with 200': { site: { publish: 'sign-in-wall' } },
  'lagging list': { site: { ...silent, listLag: true } },
  'rate limit': { site: { ...silent, list: 'rate-limit' } },
  'review queue': { site: { ...silent, review: true } },
  'worker killed before the click': { site: silent, before: (scene) => scene.killWorker() },
  'worker killed before the reply': { site: slow, after: (scene) => scene.killWorker() },
  'worker killed after the reply': { site: { ...silent, listLag: true }, after: (scene) => scene.killWorker() },
  'browser killed': { site: slow, after: (scene) => scene.restart(true).then(() => scene.reopenDraft()) },
  offline: { site: silent, offline: true },
  'extension updated': { site: slow, after: (scene) => scene.updateExtension() },
};
