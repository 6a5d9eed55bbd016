import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../locales/translate';

interface Props {
  /** Absent on a platform whose pages we do not type into. */
  putBack?(): Promise<unknown>;
  copy(): Promise<boolean>;
}

/** The ways to get a lost text back. */
export function KeptText({ putBack, copy }: Props): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const [isCopied, setCopied] = useState(false);
  const put = async (): Promise<void> => {
    setBusy(true);
    await putBack?.();
    setBusy(false);
  };
  return (
    <div class="decide small">
      <span class="muted">{t('textIsKept')}</span>
      {putBack && (
        <button type="button" class="link" aria-disabled={isBusy} onClick={() => isBusy || put()}>
          {t('putItBack')}
        </button>
      )}
      <button type="button" class="link" aria-live="polite" onClick={() => copy().then(setCopied)}>
        {t(isCopied ? 'textCopied' : 'copyText')}
      </button>
    </div>
  );
}
