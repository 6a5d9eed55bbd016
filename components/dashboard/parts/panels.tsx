import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../../locales/translate';
import { Glyph, type GlyphName } from './Glyph';

interface Props {
  heading: string;
  children?: ComponentChildren;
}

export function Panel({ heading, hint, children }: Props & { hint?: string }): JSX.Element {
  return (
    <section class="panel padded">
      <div>
        <h2>{heading}</h2>
        {hint && <p class="muted">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

export function Empty({ glyph, heading, hint, children }: Props & { glyph: GlyphName; hint: string }): JSX.Element {
  return (
    <section class="panel empty">
      <Glyph name={glyph} />
      <h2>{heading}</h2>
      <p class="muted">{hint}</p>
      {children}
    </section>
  );
}

export function NoMatch(): JSX.Element {
  return <Empty glyph="search" heading={t('noMatch')} hint={t('noMatchHint')} />;
}

export function Loading(): JSX.Element {
  return <progress class="loading" aria-label={t('working')} />;
}

/** A line of a panel: what it is on the left, its controls on the right. */
export function Setting({ heading, hint, children }: Props & { hint?: ComponentChildren }): JSX.Element {
  return (
    <div class="setting">
      <div>
        <h3>{heading}</h3>
        <div class="muted">{hint}</div>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}

export function Drawer({ heading, onClose, children }: Props & { onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back; merely leaving the document would not.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="drawer" aria-labelledby={id} onClose={onClose}>
      <div class="drawer-head">
        <h2 id={id}>{heading}</h2>
        <button type="button" class="quiet" onClick={onClose}>
          {t('close')}
        </button>
      </div>
      {children}
    </dialog>
  );
}

/** What a file would do, shown before it is done. */
export function Offer(props: {
  accept?: string;
  onAccept(): void;
  onCancel(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="offer">
      {props.children}
      <div class="actions">
        {props.accept && (
          <button type="button" class="primary" onClick={props.onAccept}>
            {props.accept}
          </button>
        )}
        <button type="button" onClick={props.onCancel}>
          {t('cancel')}
        </button>
      </div>
    </div>
  );
}
