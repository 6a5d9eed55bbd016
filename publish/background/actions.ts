import { describedPlatform } from '../../history/platforms';
import type { AttemptAction } from '../model/messages';
import { attemptById, dispatch } from './attempts';
import { putTextBack } from './kept-text';
import { openFor } from './opening';
import { readBack } from './read-back';

/** What a person can do about an attempt, from the overlay or from the extension's own pages. */
export async function actOnAttempt(attemptId: string, action: AttemptAction, tabId?: number): Promise<void> {
  const attempt = await attemptById(attemptId);
  if (!attempt) return;
  switch (action) {
    case 'check':
      return readBack(attempt);
    case 'retry':
      return readBack(attempt, 'retry');
    case 'published':
    case 'not-published':
      await dispatch(attemptId, { type: 'decided', published: action === 'published' });
      return;
    case 'acknowledge':
      await dispatch(attemptId, { type: 'acknowledged' });
      return;
    case 'put-back':
      return putTextBack(attempt, tabId);
    case 'open-posts': {
      const url = (await describedPlatform(attempt.platform))?.postsUrl(attempt.account);
      if (url) await openFor(attempt, url, tabId);
    }
  }
}
