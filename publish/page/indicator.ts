import { attach, createSurface } from './surface';

export interface Indication {
  tone: 'ok' | 'busy' | 'warn' | 'bad';
  text: string;
  choices?: [label: string, choose: () => void][];
}

const COLOURS = { ok: '#34d399', busy: '#94a3b8', warn: '#fbbf24', bad: '#f87171' };

/** A choice cannot be hit by the next of a run of impatient clicks. */
const CHOICE_DELAY_MS = 700;

function styled(tag: string, css: string, text = ''): HTMLElement {
  const element = document.createElement(tag);
  // Set through the CSSOM, which no page's CSP forbids.
  element.style.cssText = css;
  element.textContent = text;
  return element;
}

/** The small status line in the corner. It needs no other script, so it also works when the guard does not. */
export function createIndicator(): (indication: Indication | undefined) => void {
  const root = createSurface();
  const pill = styled(
    'div',
    'position:fixed;left:12px;bottom:12px;z-index:2147483647;display:flex;flex-wrap:wrap;align-items:center;gap:8px;' +
      'box-sizing:border-box;max-width:min(560px,100vw - 24px);padding:6px 12px;border-radius:15px;background:#0f172a;color:#f8fafc;' +
      'font:500 12px/18px system-ui,sans-serif;box-shadow:0 0 0 1px #fff3,0 2px 8px #0004;pointer-events:none',
  );
  pill.role = 'status';
  root.append(pill);
  let shown = '';

  return (indication) => {
    if (!indication) return root.host.remove();
    attach(root);
    const { tone, text, choices = [] } = indication;
    if (shown === tone + text) return;
    shown = tone + text;
    const shownAt = Date.now();
    const buttons = choices.map(([label, choose]) => {
      const css =
        'font:inherit;padding:4px 10px;border:1px solid #94a3b8;border-radius:6px;background:none;color:inherit;cursor:pointer;pointer-events:auto';
      const button = styled('button', css, label);
      button.onclick = (event) => event.isTrusted && Date.now() > shownAt + CHOICE_DELAY_MS && choose();
      return button;
    });
    const dot = styled('span', `width:8px;height:8px;border-radius:50%;background:${COLOURS[tone]}`);
    pill.replaceChildren(dot, styled('span', `flex:1 1 ${buttons.length ? '90%' : '0'}`, text), ...buttons);
  };
}
