/*
 * The page's side of a press, for one editor.
 *
 * idle ─press, with a permit→ passed ─its attempt is past submitting→ idle
 *   └─press, without→ held ─permit→ passed, or press-again where we may not click for the user
 *                       └─lock, duplicate, preflight or fault→ stopped ─the user wants it after all→ held
 *
 * - While a press is held, further ones are only counted.
 * - A held press is sent on once, or never.
 */
import type { Attempt } from '../../core/model';
import { isRefused } from './replies';
import type { Verdict } from './view';

export interface PressState {
  name: 'idle' | 'held' | 'passed' | 'stopped' | 'press-again';
  /** Presses that came while one was held. */
  repeats: number;
  /** Presses stopped since the user last closed the overlay. */
  stops: number;
}

/** What the latest verdict means for a press. `update` needs no permit, and makes no attempt. */
export type Clearance = 'permit' | 'update' | 'wait' | 'stop';

export type PressInput =
  | { type: 'press'; clearance: Clearance }
  | { type: 'verdict'; clearance: Clearance; mayReplay: boolean }
  | { type: 'request-stopped' }
  | { type: 'wanted' }
  | { type: 'settled' }
  | { type: 'closed' };

export interface PressOutput {
  state: PressState;
  /** `pass` lets the user's own events through; `replay` sends the held ones on; `ask` asks for a verdict. */
  action?: 'pass' | 'hold' | 'swallow' | 'replay' | 'ask';
  /** How many stopped presses to put on record. */
  stopped?: number;
}

export const IDLE: PressState = { name: 'idle', repeats: 0, stops: 0 };

export interface PressFacts {
  verdict?: Verdict;
  /** The guard cannot work. */
  isDown: boolean;
  /** The page has seen the reply to the attempt that locks it. */
  isAnswered?: boolean;
  /** The page has made a press or a write that the verdict does not know of yet. */
  isBehind?: boolean;
  /** Fingerprints of the form and of the pressed control. */
  inputs?: string;
  control?: string;
}

/** A quick correction can come before its refusal has been recorded and read back. */
function isAboutToLift({ state, reply, request }: Attempt, isAnswered = false): boolean {
  if (state === 'unconfirmed') return false;
  return reply ? isRefused(reply) && !request?.further : isAnswered;
}

export function clearanceOf({ verdict, isDown, isAnswered, isBehind, inputs, control }: PressFacts): Clearance {
  if (verdict?.kind === 'update') return 'update';
  if (isDown) return 'stop';
  if (!verdict || verdict.kind === 'checking') return 'wait';
  if (verdict.kind === 'locked' && isAboutToLift(verdict.attempt, isAnswered)) return 'wait';
  if (verdict.kind !== 'ready') return 'stop';
  // The same form by the same button is no correction, whatever the site has said of it.
  const { answers } = verdict;
  if (answers?.asked === 'correction' && answers.inputs === inputs && answers.control === control) return 'stop';
  return verdict.permit && !isBehind ? 'permit' : 'wait';
}

function decide(state: PressState, clearance: Clearance, mayReplay: boolean): PressOutput {
  const { repeats, stops } = state;
  if (clearance === 'wait') return { state, action: 'ask' };
  if (clearance === 'stop') return { state: { name: 'stopped', repeats: 0, stops: stops + 1 }, stopped: repeats + 1 };
  if (!mayReplay) return { state: { ...IDLE, name: 'press-again' }, stopped: repeats };
  return { state: { ...IDLE, name: 'passed' }, action: 'replay', stopped: repeats };
}

export function nextPress(state: PressState, input: PressInput): PressOutput {
  const { name } = state;
  switch (input.type) {
    case 'press':
      if (name === 'held') return { state: { ...state, repeats: state.repeats + 1 }, action: 'swallow' };
      if (input.clearance === 'permit') return { state: { ...IDLE, name: 'passed' }, action: 'pass' };
      return input.clearance === 'update' ? { state } : { state: { ...state, name: 'held' }, action: 'hold' };
    case 'verdict':
      return name === 'held' ? decide(state, input.clearance, input.mayReplay) : { state };
    case 'request-stopped':
      return { state: { ...state, stops: state.stops + 1 } };
    case 'wanted':
      return { state: { ...state, name: name === 'stopped' ? 'held' : name, stops: 0 } };
    case 'settled':
      return { state: name === 'passed' ? { ...state, name: 'idle' } : state };
    case 'closed':
      return { state: { ...state, name: name === 'stopped' ? 'idle' : name, stops: 0 } };
  }
}
