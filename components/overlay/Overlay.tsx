import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { codeOf, isOpen, pageStateOf } from '../../core/states';
import { t } from '../../locales/translate';
import type { OverlayActions, Scene } from '../../publish/model/overlay';
import { AttemptReport } from '../attempt/AttemptReport';
import { KeptText } from '../attempt/KeptText';
import { stateWords } from '../attempt/state-words';
import { STATE_TONES } from '../Icon';
import { RepeatLine } from './RepeatLine';
import { Sheet } from './Sheet';
import { DuplicateSheet, PreflightSheet } from './StopSheet';
import { Themed } from './Themed';

interface Props {
  platform: string;
  actions: OverlayActions;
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
      side={scene.side}
      tone={attempt.asked ? 'plain' : STATE_TONES[state]}
      heading={attempt.asked ? t('askedHeading') : stateWords(attempt)}
      code={pageStateOf(state) === 'ready' ? undefined : codeOf(state)}
      footnote={repeats > 0 ? t('repeatsStopped', repeats) : undefined}
      corner={isOpen(state) && !attempt.quiet ? resizer : { label: t('close'), press: actions.close }}
      onEscape={resize(true)}
    >
      {!isShrunk && (
        <>
          <AttemptReport
            {...scene}
            platform={platform}
            act={actions.act}
            resend={scene.canResend ? actions.resend : undefined}
          >
            {scene.hasText && (
              <KeptText
                putBack={scene.passive ? undefined : () => actions.act(attempt.id, 'put-back')}
                copy={async () => (await actions.copy?.(attempt.id)) === true}
              />
            )}
          </AttemptReport>
          {attempt.post && stops > 0 && <p class="muted small">{t('secondCopyHint')}</p>}
        </>
      )}
    </Sheet>
  );
}

export function Overlay({ scene, ...props }: Props & { scene: Scene }): JSX.Element {
  return (
    <Themed>
      {scene.kind === 'duplicate' && <DuplicateSheet {...props} {...scene} />}
      {scene.kind === 'preflight' && <PreflightSheet actions={props.actions} {...scene} />}
      {scene.kind === 'line' && <RepeatLine key={scene.attempt.id} scene={scene} act={props.actions.act} />}
      {scene.kind === 'attempt' && <AttemptSheet {...props} key={scene.attempt.id} scene={scene} />}
    </Themed>
  );
}
