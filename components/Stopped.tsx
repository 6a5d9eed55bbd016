import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { codeOf, pageStateOf } from '../core/states';
import { keyFor, t } from '../locales/translate';
import { db } from '../runtime/database';
import { AttemptReport } from './attempt/AttemptReport';
import { act } from './attempt/act';
import { reachOf } from './attempt/reach';
import { StoredText } from './attempt/StoredText';
import { Icon, STATE_TONES } from './Icon';
import { useAttempt } from './use-attempt';
import { useLive } from './use-live';
import './stopped.css';

/** The editor lies behind the form's reply. Going back to it, unlike loading it, brings the text back too. */
function returnToEditor(event: Event): void {
  if (history.length < 3) return;
  event.preventDefault();
  history.go(-2);
}

/** Takes the place of the browser's error page when a posted form was kept from being sent again. */
export function Stopped({ attemptId }: { attemptId: string }): JSX.Element {
  const attempt = useAttempt(attemptId);
  const text = useLive(async () => attempt && db.texts.get(attempt.editorId), [attempt?.editorId]);
  useEffect(() => {
    if (!attempt) return;
    const contract = { publishOnceCode: codeOf(attempt.state), publishOnce: pageStateOf(attempt.state) };
    Object.assign(document.documentElement.dataset, contract);
  }, [attempt]);
  return (
    <main class="stopped">
      <h1>{t('stoppedHeading')}</h1>
      <p class="muted">{t('stoppedBody')}</p>
      {attempt && (
        <section>
          <div class="entry">
            <Icon tone={STATE_TONES[attempt.state]} />
            <h2>{t(keyFor('state', attempt.state))}</h2>
          </div>
          <AttemptReport attempt={attempt} {...reachOf(attempt)} stops={1} act={act}>
            {text && <StoredText attempt={attempt} text={text} />}
          </AttemptReport>
          {!attempt.post && /^https?:/.test(attempt.editorUrl) && (
            <a href={attempt.editorUrl} onClick={returnToEditor}>
              {t('backToEditor')}
            </a>
          )}
        </section>
      )}
    </main>
  );
}
