/* Runs in the page's own world, on added sites only. It decides nothing: it asks the guard about each write. */
import { OFFER_EVENT, READY_EVENT } from '../model/channel';
import { watchFetch } from './fetch';
import { createLink, wrap } from './link';
import { watchSockets } from './socket';
import { watchXhr } from './xhr';

export function startWatcher(): void {
  const accept = (offer: Event): void => {
    const channel = (offer as MouseEvent).relatedTarget;
    if (!channel) return;
    // A script that was injected twice must wrap once.
    offer.stopImmediatePropagation();
    offer.preventDefault();
    const link = createLink(channel);
    watchFetch(link);
    watchXhr(link);
    watchSockets(link);
    // Unlike every other way to send a form, this one raises no event that can be cancelled.
    wrap(HTMLFormElement.prototype, 'submit', (call, form: HTMLFormElement, args: unknown[]) =>
      !(form instanceof HTMLFormElement) || link.maySubmit(form) ? call(args) : undefined,
    );
  };
  addEventListener(OFFER_EVENT, accept, { once: true, capture: true });
  // The browsers do not say which of the two scripts runs first.
  dispatchEvent(new Event(READY_EVENT));
}
