import { PAGE_CODES, type PageState } from '../../core/states';

let written: PageState | undefined;

/** An editor in a same-origin frame speaks for the whole page. */
function rootElements(): Element[] {
  return [document, window.frameElement?.ownerDocument].flatMap((each) => each?.documentElement ?? []);
}

/** Tells scripts where things stand. It is output only: nothing is ever read back from it. */
export function writeContract(state: PageState | undefined): void {
  if (state === undefined && written === undefined) return;
  written = state;
  const values = { 'data-publish-once-code': state && String(PAGE_CODES[state]), 'data-publish-once': state };
  for (const root of rootElements()) {
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) root.removeAttribute(name);
      else if (root.getAttribute(name) !== value) root.setAttribute(name, value);
    }
  }
}
