import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Post } from '../../core/model';
import type { OverlayActions, Scene } from '../../core/overlay';
import { codeOf, isOpen, pageStateOf } from '../../core/states';
import { keyFor, t } from '../../locales/translate';
import { AttemptReport } from '../attempt/AttemptReport';
import { Confirmation } from '../Confirmation';
import { formatDateTime } from '../format';
import { STATE_TONES } from '../Icon';
import { PostLink } from '../PostLink';
import theme from '../theme.css?inline';
import styles from './overlay.css?inline';
import { Sheet } from './Sheet';

interface Props {
  platform: string;
  actions: OverlayActions;
}

function DuplicateSheet({ post, platform, actions }: Props & { post: Post }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const heading = t(post.state === 'live' ? 'duplicateHeading' : 'duplicateInReviewHeading');
  return (
    <Sheet modal tone="warn" heading={heading} code={5} onEscape={actions.close}>
      <p>{t('duplicateBody', platform)}</p>
      <div class="post">
        <PostLink title={post.title} url={post.url} />
        <span class="muted small">{formatDateTime(post.at)}</span>
      </div>
      {isAsking ? (
        <Confirmation
          question={t('publishAgainQuestion')}
          confirm={t('publishAgainConfirm')}
          onConfirm={actions.publishAgain}
          onCancel={() => setAsking(false)}
        />
      ) : (
        <div class="actions">
          <button type="button" class="primary" onClick={actions.close}>
            {t('goBack')}
          </button>
          <button type="button" onClick={() => setAsking(true)}>
            {t('publishAgain')}
          </button>
        </div>
      )}
    </Sheet>
  );
}

function AttemptSheet({
  scene,
  platform,
  actions,
}: Props & { scene: Extract<Scene, { kind: 'attempt' }> }): JSX.Element {
  const { attempt, covers, makeRoom, stops } = scene;
  const { state, repeats } = attempt;
  // Remembered by the count of stopped presses, so that the next one brings the overlay back.
  const [choice, setChoice] = useState<{ shrunk: boolean; stops: number }>();
  const isShrunk = isOpen(state) && (choice?.stops === stops ? choice.shrunk : makeRoom);
  const resize = (shrunk: boolean) => () => setChoice({ shrunk, stops });
  const resizer = { label: t(isShrunk ? 'expand' : 'shrink'), press: resize(!isShrunk) };
  return (
    <Sheet
      modal={covers && !isShrunk && !makeRoom}
      tone={STATE_TONES[state]}
      heading={t(keyFor('state', state))}
      code={pageStateOf(state) === 'ready' ? undefined : codeOf(state)}
      footnote={repeats > 0 ? t('repeatsStopped', repeats) : undefined}
      corner={isOpen(state) ? resizer : { label: t('close'), press: actions.close }}
      onEscape={resize(true)}
    >
      {!isShrunk && (
        <>
          <AttemptReport {...scene} platform={platform} act={actions.act} />
          {attempt.post && stops > 0 && <p class="muted small">{t('secondCopyHint')}</p>}
        </>
      )}
    </Sheet>
  );
}

export function Overlay({ scene, ...props }: Props & { scene: Scene }): JSX.Element {
  return (
    <div class="theme">
      <style>{theme + styles}</style>
      {scene.kind === 'duplicate' ? (
        <DuplicateSheet {...props} post={scene.post} />
      ) : (
        <AttemptSheet {...props} key={scene.attempt.id} scene={scene} />
      )}
    </div>
  );
}
