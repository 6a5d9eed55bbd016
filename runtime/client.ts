import browser from 'webextension-polyfill';
import { keyFor, t } from '../locales/translate';
import type { Answer, AttemptAction, Command } from '../publish/model/messages';

/** How the extension's own pages reach the background. A failure is thrown in the user's language. */
export async function ask<Value = void>(message: Command): Promise<Value> {
  const answer: Answer<Value> = await browser.runtime.sendMessage(message);
  if (!answer.ok) throw new Error(t(keyFor('fault', answer.fault)), { cause: answer.detail });
  return answer.value;
}

/** Resolves to a message for the user where the action could not be carried out. */
export function act(attemptId: string, action: AttemptAction): Promise<string | undefined> {
  return ask({ type: 'act', attemptId, action }).then(
    () => undefined,
    (error: Error) => error.message,
  );
}
