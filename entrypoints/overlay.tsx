import { render } from 'preact';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Overlay } from '../components/overlay/Overlay';
import { scriptScope } from '../core/overlay';

// Loaded into a page only when there is something to show.
export default defineUnlistedScript(() => {
  if (!scriptScope.publishOnce) return;
  const containers = new WeakMap<ShadowRoot, Element>();
  scriptScope.publishOnce.showOverlay ??= (root, scene, platform, actions) => {
    const container = containers.get(root) ?? root.appendChild(document.createElement('div'));
    containers.set(root, container);
    render(scene ? <Overlay scene={scene} platform={platform} actions={actions} /> : null, container);
  };
});
