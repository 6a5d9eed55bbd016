/* The events that must be heard ahead of the page's own listeners. */

/** The events of one press, in order. Pages act on any of them, so the press is guarded as a whole. */
export const STAGES: Record<string, number> = {
  pointerdown: 0,
  keydown: 0,
  touchstart: 1,
  keypress: 1,
  mousedown: 2,
  pointerup: 3,
  touchend: 4,
  mouseup: 5,
  keyup: 5,
  click: 6,
  submit: 7,
};

export const PRESS_EVENTS: string[] = [...Object.keys(STAGES), 'dblclick', 'pointercancel'];

export const FIELD_EVENTS: string[] = ['focusin', 'beforeinput', 'input', 'change'];

export function listenFirst(root: Node | Window, listener: (event: Event) => void, signal?: AbortSignal): void {
  for (const type of [...PRESS_EVENTS, ...FIELD_EVENTS, 'formdata'])
    root.addEventListener(type, listener, { signal, capture: true });
}
