import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { keyFor, t } from '../../locales/translate';
import type { SiteCheck as Result } from '../../publish/background/site-check';
import type { CheckLine } from '../../publish/background/site-reads';
import { ask } from '../../runtime/client';
import { Icon, type Tone } from '../Icon';

function toneOf({ what }: CheckLine): Tone {
  if (/-(?:found|shown)$/.test(what)) return 'ok';
  return /-(?:missing|failed)$/.test(what) ? 'bad' : 'plain';
}

function Findings({ lines, report }: Result): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  return (
    <>
      <ul class="small">
        {lines.map((line) => (
          <li key={line.what} class="entry">
            <Icon tone={toneOf(line)} />
            <span>
              {t(keyFor('check', line.what), line.problem ? t(keyFor('problem', line.problem)) : (line.count ?? ''))}
            </span>
          </li>
        ))}
      </ul>
      <details class="small">
        <summary class="muted">{t('checkSiteReport')}</summary>
        <pre lang="en">{report}</pre>
      </details>
      <button type="button" onClick={() => navigator.clipboard.writeText(report).then(() => setCopied(true))}>
        {t(isCopied ? 'reportCopied' : 'checkSiteCopy')}
      </button>
    </>
  );
}

/** A read-only check of the open editor, in plain words and as a report. */
export function SiteCheck({ tabId }: { tabId: number }): JSX.Element {
  const [state, setState] = useState<Result | 'idle' | 'busy' | 'failed'>('idle');
  const isBusy = state === 'busy';
  const run = async (): Promise<void> => {
    setState('busy');
    setState((await ask('check-site', { tabId }).catch(() => undefined)) ?? 'failed');
  };
  return (
    <div class="site-check" aria-live="polite">
      {/* A double click must not ask the platform twice. */}
      <button type="button" aria-disabled={isBusy} onClick={({ detail }) => isBusy || detail > 1 || run()}>
        {t(isBusy ? 'checkSiteBusy' : state === 'idle' ? 'checkSite' : 'checkSiteAgain')}
      </button>
      {typeof state === 'object' ? (
        <Findings {...state} />
      ) : (
        <p class="muted small">{t(state === 'failed' ? 'checkSiteFailed' : 'checkSiteHint')}</p>
      )}
    </div>
  );
}
