import type { Root } from './dom';

const LOOK_EVERY_MS = 300;

/**
 * Calls back when the page may have changed: at once for the address and for the title, and a few times a second
 * for the rest. Between looks it does not listen to the DOM, so a busy page costs no more than a calm one.
 */
export function watchPage(
  signal: AbortSignal,
  look: (byUser: boolean) => void,
  isTitle: (event: Event) => boolean,
  onTyping: () => void,
): (roots: Root[]) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastLook = 0;
  let byUser = false;
  // The body is read when typing pauses, or when the hand moves to the mouse.
  let isTyping = false;
  const observer = new MutationObserver(() => soon());

  const now = (): void => {
    clearTimeout(timer);
    timer = undefined;
    lastLook = Date.now();
    const wasUser = byUser;
    byUser = false;
    isTyping = false;
    if (!signal.aborted) look(wasUser);
  };
  const soon = (): void => {
    observer.disconnect();
    timer ??= setTimeout(now, Math.max(0, lastLook + LOOK_EVERY_MS - Date.now()));
  };
  const onUser = (event: Event): void => {
    byUser = true;
    if (isTitle(event) || (isTyping && event.type === 'pointerover')) now();
    else if (event.type === 'input' || (isTyping && event.type === 'keyup')) {
      if (!isTyping) onTyping();
      isTyping = true;
      observer.disconnect();
      clearTimeout(timer);
      timer = setTimeout(now, LOOK_EVERY_MS);
    } else soon();
  };

  // Unlike a patch of `history`, the Navigation API is invisible to the page.
  (window as { navigation?: EventTarget }).navigation?.addEventListener('currententrychange', () => setTimeout(now), {
    signal,
  });
  document.addEventListener('DOMContentLoaded', now, { signal });
  document.addEventListener('load', soon, { signal, capture: true });
  window.addEventListener('focus', onUser, { signal });

  return (roots) => {
    for (const root of roots) {
      if (!timer)
        observer.observe(root, { subtree: true, childList: true, attributeFilter: ['class', 'style', 'hidden'] });
      for (const type of ['input', 'keyup', 'focusin', 'pointerover']) {
        root.addEventListener(type, onUser, { signal, capture: true, passive: true });
      }
    }
  };
}
