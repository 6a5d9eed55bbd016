import { keyFor, type MessageKey, t } from '../../locales/translate';
import type { OverlayActions, Scene } from '../model/overlay';
import { writeContract } from './contract';
import { createIndicator, type Indication } from './indicator';
import { indicationFor, pageStateFor, type Status, sceneFor } from './status';
import { attach, createSurface } from './surface';

/** Read ahead, because a script that has lost its extension can no longer translate. */
const FAULT_KEYS = [
  'fault_disk_full',
  'fault_bad_message',
  'fault_disconnected',
  'fault_internal',
  'faultAfterPress',
  'faultQuestion',
  'publishUnguarded',
  'goBack',
] as const satisfies MessageKey[];

export type ShowOverlay = (
  root: ShadowRoot,
  scene: Scene | undefined,
  platform: string,
  actions: OverlayActions,
) => void;

export interface Display {
  show(status: Status | undefined): void;
  /** Cheap enough to run inside the click, so that a script never reads `ready` after its own press. */
  showPressed(): void;
  owns(event: Event): boolean;
  /** The attempt whose card or line shows. */
  attemptId(): string | undefined;
  /** Translates a fault, even after the extension is gone. */
  words: Record<(typeof FAULT_KEYS)[number], string>;
}

export function createDisplay(
  showOverlay: ShowOverlay,
  actions: OverlayActions & { publishUnguarded(): void },
): Display {
  const words = Object.fromEntries(FAULT_KEYS.map((key) => [key, t(key)])) as Display['words'];
  const indicate = createIndicator();
  const overlay = createSurface();
  let latest: Status | undefined;
  let drawn: string | undefined;
  let attemptId: string | undefined;

  const faultIndication = ({ fault, unrecorded, stops }: Status): Indication | undefined => {
    if (!fault) return undefined;
    const text = [words[keyFor('fault', fault)], unrecorded && words.faultAfterPress, stops > 0 && words.faultQuestion];
    const choices: Indication['choices'] = [
      [words.goBack, actions.close],
      [words.publishUnguarded, actions.publishUnguarded],
    ];
    return { tone: 'bad', text: text.filter(Boolean).join(' '), choices: stops > 0 ? choices : [] };
  };

  const draw = (scene: Scene | undefined, platform: string): void => {
    if (scene) attach(overlay);
    const text = JSON.stringify(scene);
    if (text !== drawn) showOverlay(overlay, scene, platform, actions);
    drawn = text;
    attemptId = scene && 'attempt' in scene ? scene.attempt.id : undefined;
    if (!scene) overlay.host.remove();
  };

  const show = (given: Status | undefined): void => {
    latest = given;
    const isAtFault = given?.fault && given.arming !== 'not-editor';
    const status = isAtFault || (given && !given.fault && (!given.idle || given.short?.state)) ? given : undefined;
    indicate(status && (faultIndication(status) ?? indicationFor(status)));
    if (!status?.midPress) draw(status && sceneFor(status), status?.setup.name ?? '');
    writeContract(status?.setup.contract ? pageStateFor(status) : undefined);
  };

  const showPressed = (): void => {
    if (latest?.setup.contract && !latest.fault) writeContract('submitting');
  };

  return { show, showPressed, words, attemptId: () => attemptId, owns: ({ target }) => target === overlay.host };
}
