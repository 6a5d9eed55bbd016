import type { Session } from '../harness/browser';
import { wipe } from '../harness/database';
import type { Site } from '../simulators';
import { openEditor, titleOf } from './editor';

/** Main-thread time for the five events of one press, each on a page of its own. */
export async function clickCosts(session: Session, site: Site, guarded: boolean, count: number) {
  const costs: number[] = [];
  for (let press = 0; press < count; press++) {
    await site.reset();
    await site.setFaults({ silent: true });
    if (guarded) await wipe(session);
    const page = await openEditor(session, site, titleOf(press), guarded);
    // A page's listener cannot be ahead of the guard's, so the events are dispatched from here and timed whole.
    const cost = await page.evaluate((selector) => {
      const control = document.querySelector(selector);
      const types = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
      let reached = 0;
      const stop = (event) => {
        reached++;
        event.stopPropagation();
      };
      for (const type of types) document.addEventListener(type, stop, true);
      document.querySelector('.CodeMirror').className = '';
      const start = performance.now();
      for (const type of types) control.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true }));
      return reached === types.length ? performance.now() - start : Number.NaN;
    }, site.selectors.publish);
    if (Number.isNaN(cost)) throw new Error('The press did not pass with a permit.');
    costs.push(cost);
  }
  return costs;
}
