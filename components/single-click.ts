/*
 * The second click of a double click does nothing on the extension's own pages. By then the first has acted, and what
 * lies under the pointer is the same button or one that has slid there. The browser counts the clicks, by the user's
 * own setting. A control that wants every click says so with `data-every-click`.
 */

const CONTROLS = 'button, a, input, select, textarea, label, summary';

function controlOf(event: Event): Element | undefined {
  const [target] = event.composedPath();
  return (target instanceof Element && target.closest(CONTROLS)) || undefined;
}

function swallow(event: Event): void {
  if (controlOf(event)?.matches('[data-every-click]')) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreRepeatedClicks(): void {
  let first: Element | undefined;
  const listen = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void => addEventListener(type, listener, { capture: true });

  listen('click', (event) => event.detail > 1 && swallow(event));
  // A list opens, and a field takes the focus, before any click. In the same field, a double click selects a word.
  listen('mousedown', (event) => {
    const control = controlOf(event);
    if (event.detail <= 1) first = control;
    else if (control && control !== first) swallow(event);
  });
  // A held Enter key clicks again and again.
  listen(
    'keydown',
    (event) => event.repeat && event.key === 'Enter' && !controlOf(event)?.matches('textarea') && swallow(event),
  );
}
