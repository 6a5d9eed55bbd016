import type { PageDescription } from '../../../core/page-description';
import { ChangeLog } from '../../../publish/page/changes';
import { BUTTONS, hasSign, isFinalControl } from '../../../publish/page/controls';
import { queryAll } from '../../../publish/page/dom';
import { scriptScope } from '../../../publish/page/scope';
import { isShowing, readSignals } from '../../../publish/page/signals';
import type { Driver } from '../model/driver';

/** An opener is a toggle, so it is left this long to bring its panel before it is pressed again. */
const PANEL_WAIT_MS = 5_000;

/** A tab in the background may not run the animation that fades a panel in, so opacity is not asked for. */
function usable({ publish, opener }: PageDescription, isWanted: (element: Element) => boolean): Element | undefined {
  const candidates = queryAll([document], [...(publish.selectors ?? []), ...(opener?.selectors ?? []), BUTTONS]);
  return candidates.find(
    (each) => isWanted(each) && each.checkVisibility() && !each.matches(':disabled, [aria-disabled="true"], .disabled'),
  );
}

/** Some editors act on the pointer's events rather than on the click. */
function click(element: Element): void {
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
    element.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true, composed: true }));
  }
}

/** Presses an editor's own controls. The guard judges these presses as it does a person's. */
export function createDriver(): Driver {
  const log = new ChangeLog();
  let openedAt = 0;
  let captcha: Element | undefined;
  const finalControl = (page: PageDescription): Element | undefined =>
    usable(page, (each) => isFinalControl(each, page));
  return {
    reveal(page) {
      if (finalControl(page)) return true;
      const opener = Date.now() > openedAt + PANEL_WAIT_MS && usable(page, (each) => hasSign(each, page.opener));
      if (opener) {
        openedAt = Date.now();
        click(opener);
      }
      return false;
    },
    press(page, notAfter) {
      const control = finalControl(page);
      // The computer may have slept since the background decided.
      if (!control || Date.now() >= notAfter || !scriptScope.publishOnce?.isAlive()) return false;
      log.start();
      click(control);
      return true;
    },
    showsCaptcha() {
      readSignals(log.take(), [], {
        onMessage: () => undefined,
        onDialog(dialog, isCaptcha) {
          if (isCaptcha) captcha = dialog;
        },
      });
      return isShowing(captcha);
    },
  };
}
