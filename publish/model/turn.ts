import type { Attempt } from '../../core/model';
import { type AttemptEvent, advance, begin, type NewAttempt } from './attempt';
import type { Effect, Facts } from './events';
import type { GuardState } from './state';

/** The working copy of one call of the guard's function. Its attempts move on with the effects that it gathers. */
export class Turn {
  readonly state: GuardState;
  readonly effects: Effect[] = [];
  readonly now: number;
  readonly #attempts: Map<string, Attempt>;

  constructor(
    state: GuardState,
    readonly facts: Facts,
  ) {
    this.state = structuredClone(state);
    this.now = facts.now;
    this.#attempts = new Map(facts.attempts.map((attempt) => [attempt.id, attempt]));
  }

  get attempts(): Attempt[] {
    return [...this.#attempts.values()];
  }

  attempt(id: string | undefined): Attempt | undefined {
    return this.#attempts.get(id ?? '');
  }

  newId(): string {
    return `${this.facts.nonce}-${++this.state.serial}`;
  }

  emit(effect: Effect): void {
    this.effects.push(effect);
  }

  begin(press: NewAttempt, tabId: number): Attempt {
    const { attempt } = begin(press);
    this.#attempts.set(attempt.id, attempt);
    this.emit({ type: 'begin', press, tabId });
    return attempt;
  }

  advance(attemptId: string, event: AttemptEvent): void {
    const before = this.attempt(attemptId);
    if (!before) return;
    const { attempt } = advance(before, event, this.now);
    this.#attempts.set(attemptId, attempt);
    if (attempt !== before) this.emit({ type: 'advance', attemptId, event });
  }
}
