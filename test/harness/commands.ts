import type { Session } from './browser';

/** Sends a command as the extension's own pages do, and resolves to its value. A fault is thrown. */
export async function command(session: Session, type: string, data?: unknown) {
  const message = { id: 0, type, data, timestamp: Date.now() };
  const { res: answer } = await session.evaluate((sent) => chrome.runtime.sendMessage(sent), message);
  if (!answer.ok) throw new Error(`${type}: ${answer.fault}: ${answer.detail}`);
  return answer.value;
}
