/** What the mocked modules need from the world, and which gate is broken on purpose. */
export const outside: {
  platform?: unknown;
  sendMessage?: (tabId: number, notice) => Promise<unknown>;
  broken?: 'always allow' | 'unknown is empty' | 'confirm on 200' | 'unseen is unsent';
} = {};
