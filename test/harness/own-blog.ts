// Test files run side by side, each in a process of its own, and two must never share a blog.
import { readFileSync, writeFileSync } from 'node:fs';
import { inject } from 'vitest';
import type { WordPressAddress } from './wordpress-server';

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Each claim is a file that can be made only once. The next turn is free when this one's process has ended. */
function claim({ dbSocket }: WordPressAddress) {
  for (let turn = 0; ; turn++) {
    const path = `${dbSocket}.turn-${turn}`;
    try {
      writeFileSync(path, String(process.pid), { flag: 'wx' });
      return true;
    } catch {
      const owner = Number(readFileSync(path, 'utf8'));
      if (!owner || isAlive(owner)) return false;
    }
  }
}

let own: WordPressAddress | undefined;

export function ownWordPress(): WordPressAddress {
  own ??= inject('blogs').find(claim);
  if (!own) throw new Error('Every blog is in use.');
  return own;
}
