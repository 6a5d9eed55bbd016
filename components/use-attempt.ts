import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { Attempt } from '../core/model';
import { storedPrivateSession } from '../publish/background/private-session';
import { db } from '../runtime/database';
import { useLive } from './use-live';

/** An attempt, kept current. A private window's is not in the database, and goes when that window does. */
export function useAttempt(id: string): Attempt | undefined {
  const stored = useLive(() => db.attempts.get(id), [id]);
  const [unstored, setUnstored] = useState<Attempt>();
  useEffect(() => {
    const read = (): void =>
      void storedPrivateSession().then(({ attempts }) => setUnstored(attempts.find((attempt) => attempt.id === id)));
    read();
    browser.storage.session.onChanged.addListener(read);
    return () => browser.storage.session.onChanged.removeListener(read);
  }, [id]);
  return stored ?? unstored;
}
