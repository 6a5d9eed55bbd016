import { keyFor, t } from '../locales/translate';
import { type DataOf, sendingTo, type ValueOf } from './messaging';

/** Every command, by type. Each part and feature adds its own beside their handlers. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by declaration merging.
export interface Commands {}

const send = sendingTo<Commands>();

/** How the extension's own pages reach the background. A failure is thrown in the user's language. */
export async function ask<Type extends keyof Commands>(
  type: Type,
  data: DataOf<Commands[Type]>,
): Promise<ValueOf<Commands[Type]>> {
  const answer = await send(type, data);
  if (!answer.ok) throw new Error(t(keyFor('fault', answer.fault)), { cause: answer.detail });
  return answer.value;
}
