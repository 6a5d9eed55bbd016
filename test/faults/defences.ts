// What people use instead of the guard. The page scripts run before the page's own.
export const DEFENCES = ['guard', 'none', 'debounce', 'disable', 'script'] as const;
export type Defence = (typeof DEFENCES)[number];

function debounce(selector: string) {
  let last = -Infinity;
  const onClick = (event) => {
    if (!event.target.closest?.(selector)) return;
    if (performance.now() - last > 1_000) last = performance.now();
    else {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
  };
  addEventListener('click', onClick, true);
}

/** A form's button stays off until its page is replaced; a script's, until the first write after the click is over. */
function disable(selector: string) {
  let isOff = false;
  const { fetch } = window;
  window.fetch = (...args) => {
    const reply = fetch(...args);
    if (isOff && /publish|posts/.test(String(args[0]))) reply.catch(() => {}).then(() => (isOff = false));
    return reply;
  };
  const onClick = (event) => {
    if (!event.target.closest?.(selector)) return;
    if (isOff) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
    isOff = true;
  };
  addEventListener('click', onClick, true);
}

export const PAGE_SCRIPTS: Partial<Record<Defence, (selector: string) => void>> = { debounce, disable };

/** The usual script polls six times 5 s apart and waits 20 s. No fault here depends on time, so it runs 100 times faster. */
export const USUAL_SCRIPT = { attempts: 3, polls: 6, pollMs: 50, waitMs: 200 };
