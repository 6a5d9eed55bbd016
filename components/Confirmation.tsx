import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../locales/translate';

/** The user must have stopped clicking and typing for this long before the choice is offered. */
const CALM_MS = 700;

interface Props {
  question: string;
  confirm: string;
  onConfirm(): void;
  onCancel(): void;
}

/** The second step of a deliberate act. Neither impatient clicks, a held key nor a script can take it. */
export function Confirmation({ question, confirm, onConfirm, onCancel }: Props): JSX.Element {
  const [isCalm, setCalm] = useState(false);
  const cancel = useRef<HTMLButtonElement>(null);

  useLayoutEffect(() => {
    cancel.current?.focus();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const life = new AbortController();
    const wait = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        life.abort();
        setCalm(true);
      }, CALM_MS);
    };
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, wait, { capture: true, signal: life.signal });
    wait();
    return () => {
      life.abort();
      clearTimeout(timer);
    };
  }, []);

  return (
    <fieldset class="confirmation">
      <legend>{question}</legend>
      <div class="actions">
        <button
          type="button"
          class="danger"
          aria-disabled={!isCalm}
          onKeyDown={(event) => event.repeat && event.preventDefault()}
          onClick={(event) => isCalm && event.isTrusted && onConfirm()}
        >
          {confirm}
        </button>
        <button type="button" ref={cancel} onClick={onCancel}>
          {t('cancel')}
        </button>
      </div>
    </fieldset>
  );
}
