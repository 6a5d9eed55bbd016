import browser from 'webextension-polyfill';
// A bad message is answered in zod's words.
import '../core/issues';
import { reopenIfFailed } from './database';
import { type Handlers, type Sender, serve } from './messaging';
import { forgetCachedReads } from './read-cache';

export function isOwnPage({ url }: Sender): boolean {
  return url?.startsWith(browser.runtime.getURL('/')) ?? false;
}

/** Like `serve`, for handlers that need the database. */
export function serveInBackground(handlers: Handlers, admits: (sender: Sender) => boolean): void {
  serve(handlers, (sender) => {
    reopenIfFailed();
    return admits(sender);
  });
}

/** A command is a message that only the extension's own pages may send. */
export function serveCommands(commands: Handlers): void {
  serveInBackground(commands, (sender) => {
    // The page may just have written what it asks about.
    forgetCachedReads();
    return isOwnPage(sender);
  });
}
