/* For how long the browser's reports of requests are needed. */
import { isOpen } from '../../core/states';
import type { Turn } from './turn';

/** A page that is being written in says so well within this. */
export const WATCH_MS = 600_000;

/** The id of a platform that the user has granted holds its address. */
export const isAddedPlatform = (id: string): boolean => id.includes('://');

export function isWatching(turn: Turn): boolean {
  const { state, now } = turn;
  const isRecent = (at = -Infinity): boolean => Math.abs(now - at) < WATCH_MS;
  const isAdded = (attemptId: string): boolean => isAddedPlatform(turn.attempt(attemptId)?.platform ?? '');
  const isLive = ({ attemptId }: { attemptId: string }): boolean => {
    const attempt = turn.attempt(attemptId);
    return (
      isAdded(attemptId) && (isRecent(attempt?.changedAt) || (isOpen(attempt?.state ?? 'sent') && !attempt?.reply))
    );
  };
  return (
    state.frames.some(
      ({ platform, editors, wroteAt }) => isAddedPlatform(platform.id) && (editors.length > 0 || isRecent(wroteAt)),
    ) ||
    state.presses.some(isLive) ||
    state.blocks.some(({ attemptId }) => isAdded(attemptId))
  );
}
