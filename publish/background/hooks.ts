/* What features plug into the guard. The guard calls the functions below, and knows no feature. */

import type { Owner } from '../../core/identity';
import type { Attempt, Draft } from '../../core/model';
import type { BodyTexts, Measures, PreflightFailure, Scan } from '../../core/preflight';

export interface Candidate {
  draft: Draft & Owner;
  measures: Measures;
  tabId: number;
}

export interface GuardHooks {
  /** The one look at a body before its text is dropped. What it finds is kept in the measures. */
  scan?(body: BodyTexts): Promise<Scan>;
  /** The rules that a draft fails. It is asked for each verdict, so it must stay a few lookups. */
  check?(candidate: Candidate): Promise<PreflightFailure[]>;
  /** Sees what every check found, and gives the failures that stand. */
  review?(candidate: Candidate, failures: PreflightFailure[]): Promise<PreflightFailure[]>;
  /** Where the user has chosen to publish this draft again: the time until which its earlier copies do not count. */
  excusedUntil?(draft: Draft & Owner): Promise<number | undefined>;
  /** Hides what must not be stored or sent on. */
  mask?(text: string): Promise<string>;
  /** Follows a recorded press. The worker may die first, so a feature must be able to catch up from the attempts. */
  afterPress?(attempt: Attempt, tabId: number): Promise<void>;
}

const plugged: GuardHooks[] = [];

export function addGuardHooks(hooks: GuardHooks): void {
  plugged.push(hooks);
}

export async function scanBody(body: BodyTexts): Promise<Scan> {
  const scans = await Promise.all(plugged.flatMap(({ scan }) => scan?.(body) ?? []));
  return { hits: scans.flatMap(({ hits }) => hits), digest: scans.map(({ digest }) => digest).join() };
}

/** It rejects where a check does: a draft that could not be checked has not passed. */
export async function preflightFailures(
  draft: Draft & Owner,
  measures: Measures,
  tabId: number,
): Promise<PreflightFailure[]> {
  const candidate = { draft, measures, tabId };
  let failures = (await Promise.all(plugged.map(({ check }) => check?.(candidate) ?? []))).flat();
  for (const { review } of plugged) if (review) failures = await review(candidate, failures);
  return failures;
}

export async function excusedUntil(draft: Draft & Owner): Promise<number> {
  const times = await Promise.all(plugged.map((hooks) => hooks.excusedUntil?.(draft)));
  return Math.max(...times.map((time) => time ?? -Infinity));
}

/** A title, or any other words, as they may enter the audit or an alert. */
export async function maskText(text: string): Promise<string> {
  let masked = text;
  for (const { mask } of plugged) if (mask) masked = await mask(masked);
  return masked;
}

/** Call it once the press is committed, and outside its transaction. It neither waits nor throws. */
export function afterPress(attempt: Attempt, tabId: number): void {
  for (const hooks of plugged) (async () => hooks.afterPress?.(attempt, tabId))().catch(console.error);
}
