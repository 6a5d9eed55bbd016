import type { JSX } from 'preact';

/** The popup's line for each running series. */
export function TodayCard(): JSX.Element | null {
  return null;
}
