import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Code } from '../../core/states';
import { t } from '../../locales/translate';
import { Icon, type Tone } from '../Icon';

interface Props {
  /** Covers the page and takes the focus. Otherwise it is a card in the corner. */
  modal: boolean;
  /** Puts the card in the opposite corner. */
  side?: 'end';
  tone: Tone;
  heading: string;
  code?: Code;
  footnote?: string;
  /** The button in the corner, which Escape also presses. */
  corner?: { label: string; press(): void };
  onEscape(): void;
  children?: ComponentChildren;
}

export function Sheet({ modal, side, tone, heading, code, footnote, corner, onEscape, children }: Props): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  const onEscapeNow = useRef(onEscape);
  onEscapeNow.current = onEscape;

  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return undefined;
    if (modal) {
      dialog.showModal();
      // On the dialog itself and not on a button, where a held Enter key would press it.
      dialog.focus();
    } else {
      // Unlike `show()`, this leaves the focus where the user is typing.
      dialog.setAttribute('open', '');
    }
    return () => dialog.close();
  }, [modal]);

  return (
    <dialog
      ref={ref}
      class={modal ? 'sheet modal' : `sheet card ${side ?? ''}`}
      lang={t('language')}
      tabIndex={-1}
      aria-labelledby="heading"
      onCancel={() => onEscapeNow.current()}
    >
      <div class="head">
        <Icon tone={tone} />
        <h2 id="heading" aria-live="polite">
          {heading}
        </h2>
        {corner && (
          <button type="button" class="quiet" onClick={corner.press}>
            {corner.label}
          </button>
        )}
      </div>
      {children && (
        <>
          {children}
          <div class="foot muted small">
            <span>{[t('extensionName'), code !== undefined && t('code', code)].filter(Boolean).join(' · ')}</span>
            <span>{footnote}</span>
          </div>
        </>
      )}
    </dialog>
  );
}
