import { vi } from 'vitest';

/** Node 20 has no Web Locks. Calling it again frees every lock, as a worker's death does. */
export function stubLocks() {
  const last = new Map<string, Promise<unknown>>();
  const request = (name: string, work: () => unknown) => {
    const turn = (last.get(name) ?? Promise.resolve()).then(() => work());
    const over = turn.catch(() => {}).then(() => last.get(name) === over && last.delete(name));
    last.set(name, over);
    return turn;
  };
  vi.stubGlobal('navigator', { locks: { request } });
}
