import { render } from 'preact';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Overlay } from '../components/overlay/Overlay';
import { startGuard } from '../publish/page/start';

// Not a WXT content script, whose wrapper announces the extension's id to the page.
export default defineUnlistedScript(() => {
  let container: HTMLElement | undefined;
  startGuard((root, scene, platform, actions) => {
    container ??= root.appendChild(document.createElement('div'));
    render(scene ? <Overlay scene={scene} platform={platform} actions={actions} /> : null, container);
  });
});
