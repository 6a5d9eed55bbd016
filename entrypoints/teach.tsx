import { render } from 'preact';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { TeachPanel } from '../components/teach/TeachPanel';
import { keyFor, t } from '../locales/translate';
import { send } from '../publish/page/link';
import { describeSite, partAt, proposeParts } from '../publish/page/pointing';
import { attach, createSurface } from '../publish/page/surface';

const scope = globalThis as { closeTeachPanel?: () => void };

// Loaded into a page only when the user asks to point at its parts.
export default defineUnlistedScript(async () => {
  const answer = await send({ type: 'teaching' });
  const teaching = answer.ok && answer.value.teaching;
  if (!teaching) return;
  const surface = createSurface();
  const container = surface.appendChild(document.createElement('div'));
  // A modal dialog makes all else inert, and may hold the button that publishes.
  const following = setInterval(() => {
    const parent = document.querySelector('dialog:modal') ?? document.documentElement;
    if (surface.host.parentElement !== parent) parent.append(surface.host);
  }, 200);
  const close = (): void => {
    clearInterval(following);
    render(null, container);
    surface.host.remove();
  };
  scope.closeTeachPanel?.();
  scope.closeTeachPanel = close;
  attach(surface);
  render(
    <TeachPanel
      proposal={proposeParts(teaching)}
      listUrl={teaching.page.isGeneric ? (teaching.site?.listUrl ?? '') : undefined}
      partAt={(part, x, y) => partAt(part, x, y, surface.host)}
      preview={async (url) => {
        const read = await send({ type: 'preview-list', url });
        return read.ok ? read.value.list : undefined;
      }}
      close={close}
      save={async (parts, listUrl, isUpdate) => {
        const saved = await send({ type: 'taught', site: describeSite(parts, listUrl, isUpdate) });
        if (saved.ok) close();
        return saved.ok ? undefined : t(keyFor('fault', saved.fault));
      }}
    />,
    container,
  );
});
