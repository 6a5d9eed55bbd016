import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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
  /** It can be dragged by its heading. */
  isMovable?: boolean;
  children?: ComponentChildren;
}

export function Sheet(props: Props): JSX.Element {
  const { modal, side, tone, heading, code, footnote, corner, onEscape, isMovable, children } = props;
  const [offset, setOffset] = useState({ x: 0, y: 0 });
  const grip = useRef({ x: 0, y: 0 });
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

  const grab = ({ target, currentTarget, pointerId, clientX, clientY }: PointerEvent): void => {
    if (!isMovable || (target as Element).closest('button')) return;
    grip.current = { x: clientX - offset.x, y: clientY - offset.y };
    (currentTarget as Element).setPointerCapture(pointerId);
  };
  const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void => {
    if (!(currentTarget as Element).hasPointerCapture(pointerId)) return;
    const [x, y] = [Math.min(Math.max(clientX, 0), innerWidth), Math.min(Math.max(clientY, 0), innerHeight)];
    setOffset({ x: x - grip.current.x, y: y - grip.current.y });
  };

  return (
    <dialog
      ref={ref}
      class={modal ? 'sheet modal' : `sheet card ${side ?? ''}`}
      lang={t('language')}
      style={isMovable ? { translate: `${offset.x}px ${offset.y}px` } : undefined}
      tabIndex={-1}
      aria-labelledby="heading"
      onCancel={() => onEscapeNow.current()}
    >
      <div class={isMovable ? 'head movable' : 'head'} onPointerDown={grab} onPointerMove={drag}>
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
