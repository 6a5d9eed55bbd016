/*
 * What a page runs until it needs the guard. It takes the guard's place ahead of the page's listeners, and sends
 * nothing until it has a reason to load it.
 */
import { browser } from 'wxt/browser';
import { LOAD_GUARD } from '../model/channel';
import { listenFirst } from '../page/events';
import { isConnected, type Loader, scriptScope } from '../page/scope';

/** Whatever waits for the guard goes on without it after this. */
const LOAD_MS = 3_000;

/** Gives nothing where the frame has a loader or the guard already. */
export function startLoader(listener: Loader['listener']): Loader | undefined {
  if (scriptScope.publishOnce?.isAlive() || scriptScope.publishOnceLoader?.isAlive()) return undefined;
  let loading: Promise<void> | undefined;
  const ask = async (): Promise<void> => {
    const send = (): Promise<unknown> => browser.runtime.sendMessage(LOAD_GUARD);
    // A worker that is stopped in the middle of a message drops it, and the next one starts a new worker.
    if (!scriptScope.publishOnce) await send().catch(send);
    await scriptScope.publishOnce?.wake();
  };
  const loader: Loader = {
    listener,
    isLate: document.readyState !== 'loading',
    isAlive: isConnected,
    load() {
      loader.isAsked = true;
      loading ??= new Promise<void>((resolve) => {
        setTimeout(resolve, LOAD_MS);
        ask().then(resolve, () => resolve());
      }).then(() => {
        loading = undefined;
        // A guard that comes later must not take these for new.
        loader.missed?.splice(0);
      });
      return loading;
    },
  };
  listenFirst(window, (event) => loader.listener(event));
  scriptScope.publishOnceLoader = loader;
  return loader;
}
