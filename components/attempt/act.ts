import type { AttemptAction } from '../../publish/model/messages';
import { ask } from '../../runtime/client';

/** Resolves to a message for the user where the action could not be carried out. */
export function act(attemptId: string, action: AttemptAction): Promise<string | undefined> {
  return ask('act', { attemptId, action }).then(
    () => undefined,
    (error: Error) => error.message,
  );
}
