import type { JSX } from 'preact';
import type { AttemptState } from '../core/states';

export type Tone = 'ok' | 'busy' | 'warn' | 'bad' | 'plain';

export const STATE_TONES: Record<AttemptState, Tone> = {
  submitting: 'busy',
  submitted: 'busy',
  unconfirmed: 'warn',
  'in-review': 'plain',
  scheduled: 'plain',
  confirmed: 'ok',
  rejected: 'bad',
  failed: 'bad',
  'not-sent': 'plain',
  sent: 'plain',
  released: 'plain',
};

const PATHS: Record<Tone, string> = {
  ok: 'M6 12.5l4 4 8-9',
  busy: 'M12 5a7 7 0 1 1-7 7',
  warn: 'M12 6v7.5M12 17.5v.5',
  bad: 'M7.5 7.5l9 9M16.5 7.5l-9 9',
  plain: 'M12 11v7M12 6.5v.5',
};

export function Icon({ tone }: { tone: Tone }): JSX.Element {
  return (
    <svg class={`icon ${tone}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[tone]} />
    </svg>
  );
}
