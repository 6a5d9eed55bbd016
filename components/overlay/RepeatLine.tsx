import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../locales/translate';
import type { OverlayActions, Scene } from '../../publish/model/overlay';
import { Confirmation } from '../Confirmation';

const HEIGHT = 34;

/** The one line that a short post's stopped repeat gets. It stands above the box, clear of the buttons below it. */
export function RepeatLine({
  scene,
  act,
}: {
  scene: Extract<Scene, { kind: 'line' }>;
  act: OverlayActions['act'];
}): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const { id, state, reply } = scene.attempt;
  const left = Math.max(8, Math.min(scene.at.left, innerWidth - 380));
  const top = Math.max(8, Math.min(scene.at.top - HEIGHT, innerHeight - 160));
  const allow = (): void => {
    setAsking(false);
    void act(id, 'not-published');
  };
  const isFree = state === 'released' || state === 'failed';
  return (
    <div class={isAsking ? 'line asking' : 'line'} lang={t('language')} style={{ left: `${left}px`, top: `${top}px` }}>
      {isAsking ? (
        <Confirmation
          question={t('sendAgainQuestion')}
          confirm={t('sendAgainConfirm')}
          onConfirm={allow}
          onCancel={() => setAsking(false)}
        />
      ) : (
        <>
          <span role="status">{t(isFree ? 'lineFree' : reply ? 'lineSent' : 'lineSending')}</span>
          {!isFree && (
            <button type="button" class="link" onClick={() => setAsking(true)}>
              {t('sendAgain')}
            </button>
          )}
        </>
      )}
    </div>
  );
}
