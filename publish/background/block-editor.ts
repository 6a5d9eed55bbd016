interface Store {
  getEditedPostContent(): string;
  getEditedPostAttribute(name: string): string | { footnotes?: string } | undefined;
  getCurrentPost(): { id?: number; status?: string };
  hasNonPostEntityChanges(): boolean;
}

interface Call {
  path?: string;
  method?: string;
  data?: { status?: string };
}

interface WordPress {
  data?: {
    select(name: string): Store | undefined;
    dispatch(name: string): { savePost(): unknown };
    subscribe(listener: () => void): unknown;
  };
  apiFetch?: { use(middleware: (call: Call, next: (call: Call) => unknown) => unknown): void };
}

/**
 * Runs in the page's own world, so it can use nothing outside itself. It gives the texts that will be sent, body first.
 *
 * A shortcut or a change of status can publish with no button. So the first time, it makes each save that would do so
 * wait for a click on a hidden element, which the guard judges as it does any press. Without the guard, the click passes.
 */
export function enterBlockEditor(limit: number, signalName: string): string[] {
  const { data, apiFetch } = (window as { wp?: WordPress }).wp ?? {};
  const store = data?.select('core/editor');
  if (!data || !store) return [];

  if (apiFetch && !document.querySelector(signalName)) {
    const signal = document.body.appendChild(Object.assign(document.createElement(signalName), { hidden: true }));
    const showStatus = (): void => {
      const { status = '' } = store.getCurrentPost();
      if (signal.dataset.status !== status) signal.dataset.status = status;
      signal.toggleAttribute('data-others', store.hasNonPostEntityChanges());
    };
    showStatus();
    data.subscribe(showStatus);

    // A click that comes this far has passed the guard, and its save needs no second press.
    let clearedUntil = 0;
    const clear = (): void => {
      clearedUntil = performance.now() + 10_000;
    };
    const onClick = ({ target }: Event): void => {
      const button = (target as Element).closest?.('.editor-post-publish-button:not([aria-disabled="true"])');
      if (button && !store.hasNonPostEntityChanges()) clear();
    };
    document.addEventListener('click', onClick, true);

    apiFetch.use((call, next) => {
      const { id, status: saved = '' } = store.getCurrentPost();
      const status = call.data?.status ?? saved;
      const out = ['publish', 'private', 'future'];
      const isOwn = /^(?:PUT|POST)$/.test(call.method ?? '') && call.path?.split('?')[0]?.endsWith(`/${id}`);
      if (!isOwn || status === saved || out.includes(saved) || ![...out, 'pending'].includes(status)) return next(call);
      if (performance.now() < clearedUntil) {
        clearedUntil = 0;
        return next(call);
      }
      return new Promise((resolve, reject) => {
        signal.onclick = () => resolve(next(call));
        signal.oncancel = () => {
          reject({ code: 'stopped', message: '' });
          // The user may yet choose to publish, and the click then comes after all.
          signal.onclick = () => {
            clear();
            data.dispatch('core/editor').savePost();
          };
        };
        signal.click();
      });
    });
  }

  const meta = store.getEditedPostAttribute('meta');
  const texts = [
    store.getEditedPostContent(),
    store.getEditedPostAttribute('excerpt'),
    typeof meta === 'object' && meta?.footnotes,
  ];
  return texts.map((text) => (typeof text === 'string' ? text.slice(0, limit) : ''));
}
