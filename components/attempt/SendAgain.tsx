import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../locales/translate';
import { Confirmation } from '../Confirmation';

/** The way on from a quiet form that was stopped as a repeat. */
export function SendAgain({ onConfirm }: { onConfirm(): void }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return isAsking ? (
    <Confirmation
      question={t('sendAgainQuestion')}
      confirm={t('sendAgainConfirm')}
      onConfirm={onConfirm}
      onCancel={() => setAsking(false)}
    />
  ) : (
    <div class="actions">
      <button type="button" onClick={() => setAsking(true)}>
        {t('sendAgain')}
      </button>
    </div>
  );
}
